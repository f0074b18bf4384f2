"""Checks that each entry can follow those before it, so that nothing which reads the log can go astray."""

from typing import get_args

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.model import commands as c
from fraylog_events.model import events as e
from fraylog_events.model.entry import FORMAT, Entry, decode_entry
from fraylog_events.model.state import GM_SEAT

from .format import damaged, newer

_COMMANDS = {"fight": c.OnFight, "table": c.OnTable, "head": c.OnHead}
_FIGHT_EVENTS = frozenset(get_args(e.FightEvent)) - {e.FightStaged}
_TABLE_EVENTS = frozenset(get_args(e.TableEvent)) - {e.TableOpened, e.HeadMoved}


class _Versioned(msgspec.Struct, array_like=True):
    format: int


class Chain:
    def __init__(self, holder: str = "export") -> None:
        """`holder` is what the messages call the thing that the log is in."""
        self._holder = holder
        self._ids: set[str] = set()
        # By seq. The first entry follows on from 0, but no other does.
        self._is_fight = bytearray([False])
        self._head = 0

    @property
    def next_seq(self) -> int:
        return len(self._is_fight)

    def decode(self, record: bytes, seq: int | None = None) -> Entry:
        """Raises Rejected, naming the entry, which by default is the next one."""
        return _decode(record, seq or self.next_seq, self._holder)

    def add(self, entry: Entry) -> None:
        """Raises Rejected, naming the entry."""
        seq = self.next_seq
        if entry.format > FORMAT:
            raise newer(f"entry {seq}", entry.format, FORMAT, self._holder)
        if fault := self._fault(entry, seq):
            raise damaged(f"entry {seq} {fault}", self._holder)
        self._ids.add(entry.id)
        self._is_fight.append(entry.kind == "fight")
        self._head = entry.head

    def _fault(self, entry: Entry, seq: int) -> str:
        if entry.seq != seq:
            return f"is missing, and entry {entry.seq} stands in its place"
        if not entry.id or entry.id in self._ids:
            return "has no id of its own"
        if seq == 1:
            return "" if _opens_a_log(entry) else "does not open an encounter"
        if not isinstance(entry.command, _COMMANDS[entry.kind]) or not _has_fitting_events(entry):
            return f"is not a {entry.kind} entry, as it claims"
        if not self._is_placed(entry) or (entry.reverts and not self._names_a_fight(entry.reverts)):
            return "does not follow on from the entries before it"
        return ""

    def _is_placed(self, entry: Entry) -> bool:
        if entry.kind == "fight" and entry.head == self._head:
            # An amend's branch, which leaves the head where it is.
            return self._names_a_fight(entry.parent)
        if entry.kind == "head":
            return entry.parent == self._head and self._names_a_fight(entry.head)
        # A table entry that changes who looks takes the head to the new sight, which is stored just before it.
        looks = entry.kind == "table" and entry.head == entry.seq - 1 and self._is_fight[entry.head]
        return entry.parent == self._head and bool(
            looks or entry.head == (entry.seq if entry.kind == "fight" else self._head)
        )

    def _names_a_fight(self, seq: int) -> bool:
        return 0 < seq < len(self._is_fight) and bool(self._is_fight[seq])


def _decode(record: bytes, seq: int, holder: str) -> Entry:
    try:
        version = msgspec.msgpack.decode(record, type=_Versioned).format
        if version > FORMAT:
            raise newer(f"entry {seq}", version, FORMAT, holder)
        return decode_entry(record)
    except msgspec.ValidationError as error:
        # A release may add fields and commands without a new format.
        raise Rejected(
            "invalid",
            f"This {holder} is from a newer Fraylog, or damaged: entry {seq} cannot be read ({str(error)[:200]}).",
        ) from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise damaged(f"entry {seq} cannot be read", holder) from None


def _opens_a_log(entry: Entry) -> bool:
    match entry:
        case Entry(kind="fight", parent=0, head=1, command=c.Create()):
            match entry.events:
                case (e.TableOpened(table), e.FightStaged()):
                    return GM_SEAT in table.seats and table.seats[GM_SEAT].role == "gm"
    return False


def _has_fitting_events(entry: Entry) -> bool:
    kinds = {type(event) for event in entry.events}
    if entry.kind == "head":
        return e.HeadMoved in kinds and kinds <= {e.HeadMoved, e.Reseeded}
    return kinds <= (_FIGHT_EVENTS if entry.kind == "fight" else _TABLE_EVENTS)
