"""Turns commands into entries, one after another, for the caller to store as a batch."""

from collections.abc import Callable, Hashable, Sequence
from functools import reduce
from typing import NamedTuple

from msgspec import MsgspecError
from msgspec.structs import astuple, replace

from ..authorise import as_stored, authorise
from ..decide import decide, only_places
from ..decide.table import decide_table
from ..dice.entered import EnteredFaces
from ..dice.keyed import KeyedDice
from ..dice.logged import LoggedRolls
from ..draft import Draft, Mint
from ..errors import Rejected
from ..evolve import evolve, evolve_table
from ..knowledge import Viewer, audience_of, is_concealed
from ..model import commands as c
from ..model import events as e
from ..model.entry import CORE_REVISION, FORMAT, Entry, Kind, decode_entry, encode_entry, encode_large_entry
from ..model.state import GM_SEAT, Fight, Position, Table
from ..model.values import Value
from ..real_dice import queued_faces
from ..rules.rulebook import open_rulebook
from ..sight import has_other_eyes
from ..views.cards import cards_of
from ..views.shapes import Card
from .abandoned import UnreadRolls, lines_through
from .caches import add_caches
from .encounter import Encounter, is_step
from .reader import Passage
from .witnesses import Jump, SeenBy, witnesses_of_step

SEED_BYTES = 32


class Sources(NamedTuple):
    """The clock and the randomness, which this package does not have itself."""

    now_ms: Callable[[], int]
    entry_id: Callable[[], str]
    random_bytes: Callable[[int], bytes]


class Written(Value, frozen=True):
    """An entry that the table is to be told of, with the encounter on either side of it."""

    entry: Entry
    before: Encounter
    after: Encounter

    def cards(self, viewer: Viewer) -> list[Card]:
        return cards_of(self.entry, self.before.table, self.before.fight, self.after.fight, viewer)

    def readership(self, viewer: Viewer) -> Hashable:
        """It is equal only for viewers who get the same `cards`."""
        if self.entry.kind != "fight":
            return viewer
        return tuple(
            [audience_of(viewer, self.before.table, each.fight) for each in (self.before, self.after)]
        )


class Decision(Value, frozen=True):
    """A fight entry that has no place in the log yet, and the state that it leads to."""

    author: str
    command: c.StoredCommand
    position: Position
    events: tuple[e.Event, ...]
    revision: int
    minted: tuple[str, ...]
    fight: Fight
    reverts: int = 0
    control: dict[str, str] | None = None
    core_revision: int = CORE_REVISION


def decision_on(
    table: Table,
    fight: Fight,
    command: c.FightCommand | c.Look,
    author: str,
    mint: Mint,
    dice: KeyedDice | None = None,
    entered: EnteredFaces | None = None,
) -> Decision:
    """Decides a stored command; by default with the table's seed and the faces in the command. Raises Rejected."""
    rulebook, queued = open_rulebook(table.ruleset), queued_faces(command)
    dice, entered = dice or KeyedDice(table.seed_at), entered or EnteredFaces(queued)
    draft = Draft(fight, rulebook, dice, mint, table.is_played, entered)
    for roller in queued:
        draft.combatant(roller)
    decide(draft, command)
    events, minted = tuple(draft.events), tuple(mint.minted)
    return Decision(author, command, fight.position, events, rulebook.ruleset.revision, minted, draft.fight)


class Writer:
    """`records` and `caches` are to be stored together, and only if the log's tail is still that of `base`.

    A command that raises leaves the writer as it was.
    """

    def __init__(self, base: Encounter, sources: Sources) -> None:
        self.base = base
        self.encounter = base
        self.sources = sources
        self.records: list[bytes] = []
        self.caches: dict[str, bytes] = {}
        # By round, the rolls on abandoned lines that have been read.
        self.abandoned: dict[int, list[LoggedRolls]] = {}

    def create(self, table: Table, fight: Fight) -> Written:
        """The first entry; see `staging.py`. The table gets a fresh seed, whatever it had."""
        fresh = e.TableOpened(
            Table(
                table.name, table.ruleset, self._seed(), (), table.seats, table.control, False, table.settings
            )
        )
        revision = open_rulebook(table.ruleset).ruleset.revision
        events = (fresh, e.FightStaged(fight))
        return self.add_fight(
            Decision(GM_SEAT, c.Create(), fight.position, events, revision, (), fight), 0, ""
        )

    def join(self, name: str, command_id: str = "") -> Written:
        """Seats a player. The entry's author is the new seat."""
        return self._on_table(c.Join(name), "", command_id)

    def reseed(self) -> Written:
        """The rerolls stay, since they say which of the logged rolls still count."""
        reseeded = e.Reseeded(self._seed(), self.encounter.table.rerolls)
        return self.add("table", GM_SEAT, "", c.Reseed(), (reseeded,))

    def submit(
        self, command: c.FightCommand | c.TableCommand, author: str | None, command_id: str
    ) -> Written:
        """Raises Rejected, or UnreadRolls. That, like a head move, needs the log: use `History.submit`."""
        author, now = self.admit(command, author), self.encounter
        if type(command) is c.Move and only_places(now.fight, command):
            return self._place(command, author, command_id)
        command = as_stored(now.table, now.fight, author, command)
        if isinstance(command, c.OnTable):
            return self._on_table(command, author, command_id)
        return self.act(command, author, command_id)

    def admit(self, command: c.Command, author: str | None) -> str:
        now = self.encounter
        if (
            command.turn is not None
            and author in now.table.seats
            and command.turn != now.turn_for(Viewer.at(now.table, author))
        ):
            raise Rejected("stale", "The fight has moved on since you did that. Have a look, and try again.")
        authorise(now.table, now.fight, author, command)
        assert author is not None
        return author

    def act(self, command: c.FightCommand, author: str, command_id: str, reverts: int = 0) -> Written:
        now = self.encounter
        dice = KeyedDice(now.table.seed_at, logged=self._abandoned_in)
        decision = decision_on(now.table, now.fight, command, author, Mint(now.table.seed, now.seq), dice)
        return self.add_fight(
            replace(decision, reverts=reverts) if reverts else decision, now.head, command_id
        )

    def add_fight(
        self,
        decision: Decision,
        parent: int,
        command_id: str = "",
        *,
        before: Fight | None = None,
        retells: int = 0,
    ) -> Written:
        """With `before`, the state at `parent`, the entry is part of an amend's branch and the head stays."""
        now, sources, is_head = self.encounter, self.sources, before is None
        author, command, position, events, revision, minted, fight, reverts, control, core = astuple(decision)
        seq = now.seq + 1
        entry = Entry(
            FORMAT, seq, sources.entry_id(), sources.now_ms(), author, command_id, "fight", parent,
            seq if is_head else now.head, position, command, events, revision, minted, reverts, control, core,
            retells=retells,
        )  # fmt: skip
        if parent and is_step(events):
            passage = Passage(entry, entry.as_played(now.table), before or now.fight, fight)
            entry = replace(entry, seen_by=witnesses_of_step(passage))
        return self._append(entry, _readable(entry), before or now.fight, fight if is_head else now.fight)

    def add(
        self,
        kind: Kind,
        author: str,
        command_id: str,
        command: c.StoredCommand,
        events: Sequence[e.Event],
        minted: Sequence[str] = (),
        to: tuple[int, Fight] | None = None,
        seen_by: SeenBy = None,
    ) -> Written:
        """A table entry, or a head move `to` a seq and its state."""
        now, sources = self.encounter, self.sources
        head, fight = to or (now.head, now.fight)
        table = reduce(evolve_table, events, now.table)
        may_lag = to or fight.board.sight or table.played() != now.table.played()
        if may_lag and (look := _look(table, fight)):
            # The head reaches the new sight with this entry, so no state in between is ever shown.
            look_seq = self.add_fight(look, head, before=fight).entry.seq
            head, fight, now = look_seq, look.fight, self.encounter
        entry = Entry(
            FORMAT, now.seq + 1, sources.entry_id(), sources.now_ms(), author, command_id, kind, now.head,
            head, now.fight.position, command, tuple(events), 0, tuple(minted), 0, None, CORE_REVISION, seen_by,
        )  # fmt: skip
        return self._append(entry, _readable(entry), now.fight, fight)

    def _place(self, command: c.Move, author: str, command_id: str) -> Written:
        """A shortcut: most commands are such moves, and the same entry by way of `act` would add 20% to their cost."""
        now, sources, id, to = self.encounter, self.sources, command.combatant, command.to
        seq, fight, moved = now.seq + 1, now.fight, e.Moved(id, to)
        entry = Entry(
            FORMAT, seq, sources.entry_id(), sources.now_ms(), author, command_id, "fight", now.head, seq,
            fight.position, c.Move(id, to, now.table.seats[author].role != "gm"), (moved,),
            open_rulebook(now.table.ruleset).ruleset.revision, (), 0, None, CORE_REVISION,
        )  # fmt: skip
        # It holds nothing with bounds but the command's own fields, which were checked when that was decoded.
        return self._append(entry, encode_entry(entry), fight, evolve(fight, moved))

    def _abandoned_in(self, round: int) -> list[LoggedRolls]:
        if round not in self.abandoned:
            if lines_through(self.encounter, round):
                raise UnreadRolls(round)
            self.abandoned[round] = []
        return self.abandoned[round]

    def _on_table(self, command: c.TableCommand | c.Join, author: str, command_id: str) -> Written:
        now = self.encounter
        if isinstance(command, c.NameBranch) and all(run.first != command.branch for run in now.tree.runs):
            raise Rejected("not_found", "There is no such branch.")
        mint = Mint(now.table.seed, now.seq)
        events = decide_table(now.table, now.fight, command, author, now.seq + 1, mint)
        return self.add("table", author or mint.minted[0], command_id, command, events, mint.minted)

    def _append(self, entry: Entry, record: bytes, parent_fight: Fight, head_fight: Fight) -> Written:
        before = self.encounter
        self.encounter = after = before.after(entry, head_fight)
        self.records.append(record)
        add_caches(self.caches, entry, parent_fight, after)
        return Written(entry, before, after)

    def _seed(self) -> bytes:
        return self.sources.random_bytes(SEED_BYTES)


def _look(table: Table, fight: Fight) -> Decision | None:
    """What follows if players run other combatants at this table than they did when `fight` came about.

    That decides who sees what, who is in the fight and who can be asked. If it waited for the next action, then even
    a secret one would show.
    """
    has_new_eyes = fight.board.sight and has_other_eyes(fight, table.is_played)
    if not (has_new_eyes or fight.pause or _has_concealed(fight)):
        return None
    look = decision_on(table, fight, c.Look(), GM_SEAT, Mint(b"", ""))
    return replace(look, control=table.played()) if has_new_eyes or _shows(table, fight, look) else None


def _shows(table: Table, before: Fight, look: Decision) -> bool:
    """Colours do not count: in a fight that was stored without them, whatever is decided next assigns them."""
    kinds = set(map(type, look.events)) - {e.SidesColoured}
    return bool(kinds) and (e.PauseEnded in kinds or Jump(table, before, look.fight).seen_by() != ())


def _has_concealed(fight: Fight) -> bool:
    return fight.has_begun and any(is_concealed(fight, each) for each in fight.combatants.values())


def looked_at(table: Table, fight: Fight) -> Fight:
    """With the sight of those who look at this table."""
    look = _look(table, fight)
    return look.fight if look else fight


def _readable(entry: Entry) -> bytes:
    """The entry's bytes. Bounds are checked only on reading, and one bad entry would close the log for good."""
    try:
        record = encode_large_entry(entry)
        decode_entry(record)
    except (MsgspecError, TypeError, ValueError, OverflowError, RecursionError) as error:
        problem = str(error)[:200].replace("`", "")
        raise Rejected(
            "invalid", f"Nothing was done, because the result cannot be stored: {problem}."
        ) from None
    return record
