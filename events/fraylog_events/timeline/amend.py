"""Decides a stretch of the past again, with the same dice, after one change to it."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from ..dice.entered import NO_FACES, EnteredFaces, FacesByKey
from ..dice.keyed import KeyedDice
from ..dice.logged import OUT_OF_TURN, LoggedRolls, rolls_in
from ..draft import Mint
from ..errors import Invalid, Rejected
from ..evolve import evolve_all
from ..model import commands as c
from ..model import events as e
from ..model.chapters import round_name
from ..model.entry import Entry
from ..model.state import GM_SEAT, Combatant, Fight, Table
from ..pausing import open_pause
from ..real_dice import without, without_faces
from ..turns import turn_model
from ..turns.chapters import ChapterMatcher
from ..views.labels import label_of
from .encounter import Encounter
from .uncovering import reveals, shows_more
from .writer import Decision, decision_on

_NO_FIGHT = Fight()


def decide_again(
    table: Table,
    fight: Fight,
    entry: Entry,
    dice: KeyedDice | None = None,
    other_faces: FacesByKey = NO_FACES,
) -> Decision:
    """What today's rules make of a recorded fight entry, with its dice and ids, on `fight`. Raises Rejected."""
    meant = _with_labels(entry.command) if entry.core_revision == 1 else entry.command
    command, mint = without_faces(meant), Mint(table.seed, f"again {entry.seq}", entry.minted)
    pause = next((event.pause for event in entry.events if isinstance(event, e.StepPaused)), None)
    entered = EnteredFaces(named=other_faces, recorded_spare=pause.spare if pause else None)
    dice = dice or KeyedDice(table.seed_at, LoggedRolls(entry.events))
    decision = decision_on(table, fight, command, entry.author, mint, dice, entered)
    # The faces that a command was sent with must not outlive their correction.
    outdated = other_faces and any(rolled.key in other_faces for rolled, _ in rolls_in(entry.events))
    return decision if outdated or command is meant else replace(decision, command=meant)


def _with_labels(command: c.StoredCommand) -> c.StoredCommand:
    """Under the first revision of the core every condition was a label, whatever its name."""
    if isinstance(command, c.Batch):
        parts = [
            replace(each, as_label=True) if isinstance(each, c.AddCondition) else each
            for each in command.commands
        ]
        return replace(command, commands=tuple(parts))
    return replace(command, as_label=True) if isinstance(command, c.AddCondition) else command


class Retelling:
    """Walks the old line and grows the new one beside it.

    Call `insert`, `replace` or `drop` once, or set `other_faces`; then `retell` for each later entry in turn.
    `abandoned` holds the rolls that other lines have in the round of the change.
    """

    def __init__(
        self, now: Encounter, base: Fight, entries: Sequence[Entry], abandoned: Sequence[LoggedRolls] = ()
    ) -> None:
        self.base = self.old = self.new = base
        # The new line. Each decision comes with the seq of the entry that it retells, or 0 if it is new.
        # Their states are left out, because thousands of them would fill the memory.
        self.decisions: list[tuple[Decision, int]] = []
        self.dropped: list[str] = []
        self.notes: list[str] = []
        self.minted: tuple[str, ...] = ()
        self.other_faces: FacesByKey = NO_FACES
        self._now = now
        self._control = entries[0].control if entries else None
        self._shows_more = False
        # Steps can merge, split and change places, so they share their rolls. Those out of turn stay with their entry.
        shared = LoggedRolls()
        for entry in entries:
            for rolled, occasion in rolls_in(entry.events):
                stays = occasion == OUT_OF_TURN or entry.command.traits.keeps_its_rolls
                shared.add(rolled, None if stays else occasion)
        self._logged = [shared, *[each.without(shared) for each in abandoned]]
        self._matcher = ChapterMatcher(self, entries, turn_model(base).matcher(self, entries))

    def insert(self, command: c.FightCommand, author: str, control: dict[str, str] | None) -> None:
        """`control` is who ran whom at this point. Raises Rejected if the command makes no sense there."""
        self._control = control
        self._add(command, author, None)
        self._ask_no_more()
        self._matcher.add(None)
        self._compare()

    def replace(self, entry: Entry, command: c.FightCommand, author: str) -> None:
        self._add(command, author, entry)
        self._pass(entry)
        self._ask_no_more()
        self._matcher.add(entry)
        self._compare()

    def drop(self, entry: Entry) -> None:
        self._matcher.drop(entry, self._pass(entry))
        self._compare()

    def retell(self, entry: Entry) -> None:
        before = self._pass(entry)
        # A request whose answer the correction has dropped is left open.
        reopened = _rollers(self.new) and not _waits_too(before, self.new)
        if isinstance(entry.command, c.Roll) and _rollers(before) & _rollers(self.new):
            self.repeat(entry, before)
        self._matcher.retell(entry, before)
        if not reopened:
            self._ask_no_more()
        self._compare()

    def reveals(self) -> bool:
        """Whether any moment of the new line shows the public something that the old one kept from it."""
        return self._shows_more or reveals(self._now.table, self._now.fight, self.new)

    # The next five are what the turn model calls; see `turns.Replay`.

    def repeat(self, entry: Entry, before: Fight) -> None:
        was = self.new
        now = self._try(was, entry, self.other_faces)
        if _outcome(now) != _outcome(entry) and _outcome(now) == _outcome(self._try(before, entry)):
            # The change does not touch this entry, so today's rules must not either.
            now = Decision(
                entry.author,
                entry.command,
                was.position,
                entry.events,
                entry.revision,
                entry.minted,
                evolve_all(was, entry.events),
                core_revision=entry.core_revision,
            )
        if isinstance(now, Invalid) and now.field == "dice":
            raise now
        if isinstance(now, Rejected):
            self.leave_out(entry, before, now.message.rstrip("."))
            return
        self._take(replace(now, reverts=entry.reverts), entry.seq)
        for command in entry.command.parts():
            if isinstance(command, c.OnCombatant) and command.traits.correction == "override":
                id = command.combatant
                lost = _differences(before, was, id) - _differences(self.old, self.new, id)
                removed = isinstance(command, c.RemoveCombatant)
                if "out" in lost if removed else lost & _differences(was, self.new, id):
                    self.note(
                        before, f'the later override "{label_of(command, before)}" hides the correction'
                    )

    def try_early(self, entry: Entry) -> bool:
        decided = self._try(self.new, entry, self.other_faces)
        if isinstance(decided, Decision):
            self._take(decided)
        return isinstance(decided, Decision)

    def fill(self, command: c.FightCommand) -> None:
        entered = EnteredFaces(named=self.other_faces)
        self._take(decision_on(self._table, self.new, command, GM_SEAT, Mint(b"", ""), self._dice(), entered))

    def leave_out(self, entry: Entry, before: Fight, reason: str) -> None:
        self.dropped.append(f"{round_name(before.round)}: {label_of(entry.command, before)} ({reason}).")

    def note(self, when: Fight, text: str) -> None:
        self.notes.append(f"{round_name(when.round)}: {text}.")

    @property
    def _table(self) -> Table:
        """Today's table, with each combatant run by whoever ran it at this point of the old line."""
        table = self._now.table
        return table if self._control is None else table.played_by(self._control)

    def _add(self, command: c.FightCommand, author: str, replaced: Entry | None) -> None:
        command, ids = self._matcher.fitted(command), replaced.minted if replaced else ()
        mint = Mint(self._table.seed, f"amend {self._now.tree.newest.last}", ids)
        decision = decision_on(self._table, self.new, command, author, mint, self._dice(replaced))
        self._take(decision)
        self.minted = decision.minted

    def _dice(self, entry: Entry | None = None) -> KeyedDice:
        recorded = LoggedRolls(entry.events) if entry else None
        return KeyedDice(self._now.table.seed_at, recorded, lambda _: self._logged)

    def _ask_no_more(self) -> None:
        """Once the old line waits for no dice, the server makes the rolls that only the new one asks for."""
        while self.new.pause and (rollers := _rollers(self.new)) and not _waits_too(self.old, self.new):
            self.fill(c.Roll(rollers=without(self.new.pause.rollers, rollers)))

    def _pass(self, entry: Entry) -> Fight:
        """Moves along the old line, and returns the state before the entry."""
        before, self.old, self._control = self.old, evolve_all(self.old, entry.events), entry.control
        return before

    def _compare(self) -> None:
        if self.new.has_begun and not self._shows_more:
            seen = self.old if self.old.has_begun else self._now.fight
            self._shows_more = shows_more(self._now.table, seen, self.new)

    def _try(self, fight: Fight, entry: Entry, other_faces: FacesByKey = NO_FACES) -> Decision | Rejected:
        try:
            return decide_again(self._table, fight, entry, self._dice(entry), other_faces)
        except Rejected as refusal:
            return refusal

    def _take(self, decision: Decision, source: int = 0) -> None:
        self.decisions.append((replace(decision, fight=_NO_FIGHT, control=self._control), source))
        self.new = decision.fight


def _rollers(fight: Fight) -> set[str]:
    """Who is asked for real dice."""
    pause = open_pause(fight)
    return {request.key.roller for request in pause.requests} if pause else set()


def _waits_too(old: Fight, new: Fight) -> bool:
    """Whether the old line waits for dice as well. A wait for those of whom players had no sign stands for no other."""
    if not (old.pause and new.pause and _rollers(old)):
        return False
    actors = [old.combatants[id] for id in old.pause.actors if id in old.combatants]
    is_secret = bool(actors) and all(each.involvement != "overt" for each in actors)
    return not is_secret or old.pause.actors == new.pause.actors


def _outcome(decided: Decision | Entry | Rejected) -> object:
    """Colours are left out: in a fight that was stored without them, whatever is decided next assigns them."""
    if isinstance(decided, Rejected):
        return decided.message
    return [event for event in decided.events if not isinstance(event, e.SidesColoured)]


def _differences(old: Fight, new: Fight, id: str) -> set[str]:
    """The fields and sheet keys in which a combatant differs between the two lines."""
    if id not in old.combatants or id not in new.combatants:
        return set()
    was, now = _flat(old.combatants[id]), _flat(new.combatants[id])
    return {key for key in was if was[key] != now.get(key)}


def _flat(combatant: Combatant) -> dict[str, object]:
    sheet = {f"sheet.{key}": value for key, value in combatant.sheet.items()}
    return asdict(combatant) | sheet | {"out": bool(combatant.out)}
