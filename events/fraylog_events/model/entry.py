"""One record of the log, and its bytes."""

from typing import Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from .commands import Batch, StoredCommand
from .events import Event, FightStaged, WallsEdited
from .pieces import Piece, encode, fight_in_pieces, in_pieces
from .state import Position, Table
from .values import Value

FORMAT = 2
# Raise it with every change outside the rulesets that can alter an entry's events.
CORE_REVISION = 2

Kind: TypeAlias = Literal["fight", "head", "table"]


class Entry(Value, frozen=True, array_like=True):
    """A MessagePack array in this order. The format version stays first in every version."""

    format: int
    # Counts from 1 with no gaps.
    seq: int
    # Unique even where a log has shrunk and its seqs are used again.
    id: str
    time_ms: int
    # A seat.
    author: str
    # The sender's id for the command. Of an amend's entries, only the head move has it.
    command_id: str
    kind: Kind
    # The fight entry that this one follows on from; for the other kinds, the head before it.
    parent: int
    head: int
    # Where the fight stood when the command was made.
    position: Position
    command: StoredCommand
    events: tuple[Event, ...]
    # The revision of the ruleset that decided the events.
    revision: int
    minted: tuple[str, ...] = ()
    # The entry that a player takes back with this one.
    reverts: int = 0
    # In an amend's branch: who ran whom when this was first played, if that has changed since.
    control: dict[str, str] | None = None
    # The revision of the core that decided the events.
    core_revision: int = 1
    # For a step or a head move of which spectators could see nothing: the players' seats that could.
    seen_by: tuple[str, ...] | None = None
    # In an amend's branch: the entry at which this action was first played, or 0 if the amend added it.
    retells: int = 0

    @property
    def first_telling(self) -> int:
        """The same for an action and for all its retellings."""
        return self.retells or self.seq

    @property
    def moment(self) -> int:
        """The fight entry whose state is meant by "just after this entry"."""
        return self.seq if self.kind == "fight" else self.head

    def as_played(self, table: Table) -> Table:
        """The table that says who could see this entry, given the one at its place in the log."""
        return table if self.control is None else table.played_by(self.control)


def encode_large_entry(entry: Entry) -> bytes:
    """The same bytes as `encode_entry` gives, made in pieces."""
    command = entry.command
    if isinstance(command, Batch):
        command = replace(command, commands=list(map(Piece, command.commands)))
    return encode(replace(entry, command=command, events=[Piece(_in_pieces(each)) for each in entry.events]))


def _in_pieces(event: Event) -> Event:
    if type(event) is WallsEdited:
        return replace(event, walls=in_pieces(event.walls))
    return FightStaged(fight_in_pieces(event.fight)) if type(event) is FightStaged else event


encode_entry = msgspec.msgpack.Encoder().encode
# Raises msgspec.DecodeError on bytes that are not an entry, and RecursionError on absurd nesting.
decode_entry = msgspec.msgpack.Decoder(Entry).decode
