"""Files of MessagePack records, each after its length, which can be read without holding the whole file."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from io import BufferedIOBase
from pathlib import Path

import msgspec

from fraylog.settings.limits import MB

# Enough of any file to tell what kind it is.
HEAD_BYTES = 256
MAX_RECORD_BYTES = 64 * MB
_LENGTH_BYTES = 4


def frame(record: object) -> bytes:
    encoded = msgspec.msgpack.encode(record)
    return len(encoded).to_bytes(_LENGTH_BYTES) + encoded


def read_frames(file: BufferedIOBase) -> Iterator[bytes]:
    """Each record, still encoded. Raises EOFError if the file stops inside one, ValueError if one is too long."""
    while prefix := file.read(_LENGTH_BYTES):
        length = int.from_bytes(prefix)
        if length > MAX_RECORD_BYTES:
            raise ValueError("a record is too long")
        encoded = file.read(length)
        if len(prefix) < _LENGTH_BYTES or len(encoded) < length:
            raise EOFError
        yield encoded


async def read_back(path: Path) -> AsyncIterator[bytes]:
    """The records that a worker has left in a file, still encoded."""
    with path.open("rb") as file:
        frames = read_frames(file)
        while (encoded := await asyncio.to_thread(next, frames, None)) is not None:
            yield encoded
