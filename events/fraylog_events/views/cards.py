"""The log: what an entry tells each viewer."""

from collections.abc import Iterator
from typing import Any

from ..knowledge import Knowledge, Viewer
from ..model import commands as c
from ..model import events as e
from ..model.entry import Entry
from ..model.outcomes import Check, Outcome
from ..model.state import GM_SEAT, Fight, Table
from .outcomes import Witness, show_blows, show_check, show_roll
from .shapes import Card, CardKind

_SILENT = frozenset({e.Moved, e.Faced, e.FeatDeclared, e.Drawn, e.FogPainted, e.BoardSet, e.Assigned})
_JUMPS = {
    "undo": "The GM undid a step.",
    "redo": "The GM redid a step.",
    "rewind": "The GM took the fight to {where}{dice}.",
    "amend": "The GM corrected the past.",
    "unamend": "The GM undid a correction.",
    "reamend": "The GM redid a correction.",
}


def has_cards(entry: Entry) -> bool:
    """False where no viewer gets a card, as for a move. It is much cheaper than `cards_of`."""
    for event in entry.events:
        if type(event) not in _SILENT:
            return True
    return isinstance(entry.command, c.AnswerRequest)


def whisperers(entry: Entry, table: Table) -> set[str] | None:
    """The only seats that get this entry's card, if it is a whisper. One to the GM reaches every GM."""
    to = entry.command.to if isinstance(entry.command, c.Say) else None
    if to is None:
        return None
    gms = [id for id, seat in table.seats.items() if seat.role == "gm"] if to == GM_SEAT else []
    return {entry.author, to, *gms}


def cards_of(entry: Entry, table: Table, before: Fight, after: Fight, viewer: Viewer) -> list[Card]:
    """`table` is as it was before the entry. The two fights matter only to a fight entry."""
    if not has_cards(entry):
        return []
    if entry.kind != "fight":
        return list(_table_cards(entry, table, viewer))
    # The set-up is no part of a player's history, so an ambusher placed and then hidden leaves no trace.
    if not viewer.gm and after.phase == "setup":
        return []
    witness = Witness(Knowledge.of(viewer, table, before), Knowledge.of(viewer, table, after))
    return list(_Teller(entry, witness).cards())


def _card(entry: Entry, round: int, kind: CardKind, text: str, **more: Any) -> Card:
    card: Card = {"seq": entry.seq, "time_ms": entry.time_ms, "round": round, "kind": kind, "text": text}
    card.update({key: value for key, value in more.items() if value})  # type: ignore[typeddict-item]
    return card


def _table_cards(entry: Entry, table: Table, viewer: Viewer) -> Iterator[Card]:
    round = entry.position.round
    for event in entry.events:
        match event:
            case e.Said():
                listeners = whisperers(entry, table)
                if listeners is None or viewer.seat in listeners:
                    yield _chat_card(entry, event, table)
            case e.HeadMoved():
                where = f"round {event.round}" if event.round else "the set-up"
                text = _JUMPS[event.how].format(where=where, dice=", with fresh dice" * event.reroll)
                yield _card(entry, event.round, "history", text)
            case e.SeatSet(id, seat) if seat is not None:
                news = (
                    "joined the table"
                    if id not in table.seats
                    else f"is now a {seat.role.replace('gm', 'GM')}"
                )
                yield _card(entry, round, "table", f"{seat.name} {news}.")
            case e.SeatSet(id):
                yield _card(entry, round, "table", f"{_seat_name(table, id)} left the table.")
            case e.PauseSet(paused):
                yield _card(entry, round, "table", "The game is paused." if paused else "The game goes on.")


def _seat_name(table: Table, id: str) -> str:
    return table.seats[id].name if id in table.seats else "Someone"


def _chat_card(entry: Entry, said: e.Said, table: Table) -> Card:
    card = _card(entry, entry.position.round, "chat", said.text, speaker=_seat_name(table, entry.author))
    if said.to is not None:
        card["whisper_to"] = _seat_name(table, said.to)
    if said.rolled is not None:
        card["text"] = f"rolls {said.rolled.notation}: {said.total}"
        nobody = Knowledge.of(Viewer(), table, Fight())
        check = show_check(Witness(nobody, nobody), Check("roll", total=str(said.total)))
        card["checks"] = [{**check, "rolls": [show_roll(said.rolled)]}]
    return card


class _Teller:
    """The cards of one fight entry."""

    def __init__(self, entry: Entry, witness: Witness) -> None:
        self.entry = entry
        self.witness = witness
        self.round = entry.position.round

    def cards(self) -> Iterator[Card]:
        command = self.entry.command
        if isinstance(command, c.AnswerRequest):
            ruling = "may change feat" if command.allow else "must keep to the declared feat"
            yield from self._about(command.combatant, "override", f"The GM rules that {{}} {ruling}.")
        for event in self.entry.events:
            yield from self._of_event(event)

    def _of_event(self, event: e.Event) -> Iterator[Card]:
        match event:
            case e.FeatResolved():
                yield from self._of_outcomes(event.outcomes, "feat")
            case e.RulesApplied():
                yield from self._of_outcomes(event.outcomes, "override" if event.by_gm else "feat")
            case e.InitiativeRolled():
                yield from self._of_initiative(event)
            case e.RoundOpened():
                self.round = event.round
                yield self._card("round", f"Round {event.round}")
            case e.FightEnded():
                yield self._card("round", "The fight is over.")
            case e.Fell():
                news = {"out": "is out", "fled": "flees", "surrendered": "surrenders"}.get(event.status)
                yield from self._about(event.combatant, "fall", "{} {}.", news or f"is {event.status}")
            case e.CombatantAdded():
                yield from self._about(event.combatant.id, "roster", "{} joins the fight.")
            case e.CombatantRemoved():
                yield from self._about(event.combatant, "roster", "{} leaves the fight.")
            case e.CombatantUpdated():
                yield from self._of_update(event.combatant)
            case e.StatusSet() if self._stands(event.combatant):
                yield from self._about(event.combatant, "override", "The GM keeps {} in the fight.")
            case e.InitiativeSet():
                yield from self._about(event.combatant, "override", "The GM changes the initiative of {}.")
            case e.WoundsSet() if self.witness.knows(event.combatant):
                yield from self._about(event.combatant, "override", "The GM changes the wounds of {}.")
            case e.ModifiersSet() if self.witness.knows(event.combatant):
                held = ", ".join([f"{m.value:+} to the next {m.check}" for m in event.modifiers])
                yield from self._about(
                    event.combatant, "override", "The GM gives {} {}.", held or "no modifier"
                )
            case e.OptionsSet():
                yield self._card("override", "The GM changes the options of the rules.")

    def _card(self, kind: CardKind, text: str, **more: Any) -> Card:
        return _card(self.entry, self.round, kind, text, **more)

    def _about(self, id: str, kind: CardKind, template: str, *more: str) -> Iterator[Card]:
        if self.witness.find(id):
            yield self._card(kind, template.format(self.witness.name(id), *more), actor=id)

    def _stands(self, id: str) -> bool:
        combatant = self.witness.find(id)
        return combatant is not None and not combatant.out

    def _of_update(self, id: str) -> Iterator[Card]:
        before, after = self.witness.before, self.witness.after
        was, now = before.fight.combatants.get(id), after.find(id)
        if was is None or now is None:
            return
        if was.hidden and not now.hidden:
            yield self._card("roster", f"{after.name(now)} appears.", actor=id)
        elif was.sheet != now.sheet and self.witness.knows(id):
            changed = [key.replace("_", " ") for key in now.sheet if now.sheet[key] != was.sheet.get(key)]
            yield from self._about(id, "override", "The sheet of {} changes: {}.", ", ".join(changed))

    def _of_initiative(self, event: e.InitiativeRolled) -> Iterator[Card]:
        witness = self.witness
        seen = sorted(filter(witness.find, event.ranks), key=event.ranks.__getitem__)
        names = []
        for id in seen:
            initiative = event.initiatives[id]
            value = f" ({initiative.label or initiative.value})" if witness.knows(id) else ""
            names.append(witness.name(id) + value)
        # Dice that no sentence claims belong to this card, a check for each roller.
        checks = [
            show_check(witness, Check(witness.name(rolled.key.roller), rolls=(rolled,)))
            for outcome in event.outcomes
            if not outcome.says
            for check in outcome.checks
            for rolled in check.rolls
            if witness.knows(rolled.key.roller)
        ]
        if names:
            yield self._card("initiative", f"Initiative: {', '.join(names)}.", checks=checks)
        yield from self._of_outcomes(event.outcomes, "initiative")

    def _of_outcomes(self, outcomes: tuple[Outcome, ...], kind: CardKind) -> Iterator[Card]:
        witness = self.witness
        seen_aiming = {each.actor for each in outcomes if each.says and witness.find(each.target or "")}
        for outcome in outcomes:
            blows = show_blows(witness, outcome)
            at_unseen = outcome.target is not None and not witness.gm and not witness.find(outcome.target)
            # Where a feat has targets in sight, a card for each of the others would count them.
            if not outcome.says or (at_unseen and not blows and outcome.actor in seen_aiming):
                continue
            if witness.find(outcome.actor):
                yield self._card(
                    kind,
                    witness.reads(outcome.says),
                    actor=outcome.actor,
                    target=outcome.target if witness.find(outcome.target or "") else None,
                    result=outcome.result,
                    checks=[show_check(witness, check) for check in outcome.checks],
                    blows=blows,
                )
                continue
            # Nothing that an unseen actor's rules wrote gets out; only what its victims feel.
            for blow in blows:
                felt = "is struck" if blow["kind"] == "harm" else "is healed"
                text = f"{witness.name(blow['target'])} {felt} by something unseen."
                yield self._card(kind, text, target=blow["target"], blows=[blow])
