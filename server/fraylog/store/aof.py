"""Reads the commands in Redis's append-only file, and finds what can be saved of a damaged one.

A command is `*COUNT` and then, for each word, `$LENGTH` and its bytes, all on lines of their own.
A write is one command, or all from a MULTI to its EXEC.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from .encoding import is_intact, seq_in

Command: TypeAlias = list[bytes]

_MULTI = b"*1\r\n$5\r\nMULTI\r\n"
_COUNT = re.compile(rb"\*([1-9]\d{0,8})\r\n")
_LENGTH = re.compile(rb"\$(\d{1,10})\r\n")
# A word as it lies in the file, whatever its length claims.
_WORD = re.compile(rb"\$([^\r\n]{0,20})\r\n(.*?)\r\n(?=[$*][^\r\n]{0,20}\r\n|\Z)", re.DOTALL)


class Salvaged(NamedTuple):
    # The file up to the damage, which Redis can load.
    sound: bytes
    lost: bytes
    # The commands after the damage. Those that depend on what is lost must be left out.
    later: list[Command]


class _Unreadable(Exception):
    def __init__(self, offset: int, *, at_end: bool = False) -> None:
        self.offset = offset
        # Whether the file ended too soon, as opposed to holding something else.
        self.at_end = at_end


def last_write_is_torn(tail: bytes) -> bool:
    """After a power cut, an entry in the last write can have zeros in it, which Redis does not notice."""
    try:
        return not _entries_are_intact([each for _, each in _commands(tail, tail.rindex(_MULTI))])
    except (ValueError, _Unreadable):
        return False


def salvage(data: bytes) -> Salvaged | None:
    """None for a file that is sound."""
    start = end = 0
    last: list[Command] = []
    try:
        for next_end, last in _writes(data, 0):  # noqa: B007
            start, end = end, next_end
    except _Unreadable as error:
        if mended := _with_length_mended(data, end, error.offset):
            return Salvaged(mended, b"", [])
        # In a write that was cut short, whatever looks like a command is part of someone's text.
        resume, later = (len(data), []) if error.at_end else _commands_after(data, end + 1)
        return Salvaged(data[:end], data[end:resume], later)
    return None if _entries_are_intact(last) else Salvaged(data[:start], data[start:], [])


def _entries_are_intact(write: list[Command]) -> bool:
    return all(
        is_intact(each[-3], seq_in(each[-3]), each[-1])
        for each in write
        if each[0] == b"XADD" and len(each) > 3
    )


def _with_length_mended(data: bytes, start: int, failed_at: int) -> bytes | None:
    """The file with the first wrong length in the write at `start` put right, if that is all that is wrong."""
    for word in _WORD.finditer(data, start):
        if word.start() > failed_at:
            break
        if word[1] != (length := b"%d" % len(word[2])):
            mended = data[: word.start(1)] + length + data[word.end(1) :]
            try:
                (_, write), *_ = _writes(mended, start)
            except _Unreadable:
                break
            return mended if _entries_are_intact(write) else None
    return None


def _commands_after(data: bytes, start: int) -> tuple[int, list[Command]]:
    """The first whole write from which the file can be read to its end, and all the commands from there."""
    while found := _COUNT.search(data, start):
        try:
            rest = list(_commands(data, found.start()))
        except _Unreadable as error:
            start = max(error.offset, found.end())
            continue
        resume = found.start()
        for index, (end, command) in enumerate(rest):
            if command[0] in (b"MULTI", b"EXEC"):
                if command[0] == b"EXEC":
                    resume, rest = end, rest[index + 1 :]
                break
        return resume, [command for _, command in rest]
    return len(data), []


def _writes(data: bytes, start: int) -> Iterator[tuple[int, list[Command]]]:
    """Each write, after the offset at which it ends."""
    write: list[Command] = []
    for end, command in _commands(data, start):
        write.append(command)
        if write[0][0] != b"MULTI" or command[0] == b"EXEC":
            yield end, write
            write = []
    if write:
        raise _Unreadable(len(data), at_end=True)


def _commands(data: bytes, offset: int) -> Iterator[tuple[int, Command]]:
    """Each command, after the offset at which it ends."""
    while offset < len(data):
        count, command = _COUNT.match(data, offset), []
        if count is None:
            raise _Unreadable(offset)
        offset = count.end()
        for _ in range(int(count[1])):
            if (length := _LENGTH.match(data, offset)) is None:
                raise _Unreadable(offset)
            end = length.end() + int(length[1])
            if data[end : end + 2] != b"\r\n":
                raise _Unreadable(offset, at_end=end + 2 > len(data))
            command.append(data[length.end() : end])
            offset = end + 2
        if not command[0].isalpha():
            raise _Unreadable(offset)
        yield offset, command
