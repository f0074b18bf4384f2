"""The log: what an entry tells each viewer. Any entry that decodes must have cards, as an import does not try them."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from ..knowledge import Knowledge, Viewer, is_concealed
from ..model import commands as c
from ..model import events as e
from ..model.chapters import round_name
from ..model.entry import Entry
from ..model.outcomes import Check, Outcome
from ..model.state import Fight, Table
from .outcomes import Witness, show_blows, show_check
from .shapes import Card, CardKind
from .table_cards import TABLE_CARDS, new_card


def has_cards(entry: Entry) -> bool:
    """False where no viewer gets a card, as for a move. It is much cheaper than `cards_of`."""
    told = _FIGHT_CARDS if entry.kind == "fight" else TABLE_CARDS
    for event in entry.events:
        if type(event) in told:
            return True
    return isinstance(entry.command, c.AnswerRequest)


def cards_of(entry: Entry, table: Table, before: Fight, after: Fight, viewer: Viewer) -> list[Card]:
    """`table` is as it was before the entry. The two fights matter only to a fight entry."""
    if not has_cards(entry):
        return []
    if entry.kind != "fight":
        told = [event for event in entry.events if type(event) in TABLE_CARDS]
        return [card for event in told for card in TABLE_CARDS[type(event)](entry, event, table, viewer)]
    # The set-up is no part of a player's history, so an ambusher placed and then hidden leaves no trace.
    if not viewer.gm and not after.has_begun:
        return []
    witness = Witness(Knowledge.of(viewer, table, before), Knowledge.of(viewer, table, after))
    return list(_Teller(entry, witness).cards())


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
            if self.witness.before.fight.turns:
                ruling = "may do as asked" if command.allow else "must do something else"
            yield from self._about(command.combatant, "override", f"The GM rules that {{}} {ruling}.")
        for event in self.entry.events:
            if tell := _FIGHT_CARDS.get(type(event)):
                yield from tell(self, event)

    def feat_resolved(self, event: e.FeatResolved | e.FeatTaken) -> Iterator[Card]:
        return self._of_outcomes(event.outcomes, "feat")

    def feat_taken(self, event: e.FeatTaken) -> Iterator[Card]:
        teller = _Teller(self.entry, Witness(self.witness.before, self.witness.after, event.in_sight))
        teller.round = self.round
        return teller.feat_resolved(event)

    def rules_applied(self, event: e.RulesApplied) -> Iterator[Card]:
        return self._of_outcomes(event.outcomes, "override" if event.by_gm else "feat")

    def round_opened(self, event: e.RoundOpened) -> Iterator[Card]:
        self.round = event.round
        yield self._card("round", round_name(event.round))

    def fight_ended(self, event: e.FightEnded) -> Iterator[Card]:
        yield self._card("round", "The fight is over.")

    def exploring_begun(self, event: e.ExploringBegun) -> Iterator[Card]:
        self.round = event.round
        yield self._card("round", "Exploring")

    def rested(self, event: e.Rested) -> Iterator[Card]:
        for id in event.combatants:
            yield from self._about(id, "override", "{} rests, and is fresh again.")

    def fell(self, event: e.Fell) -> Iterator[Card]:
        news = {"out": "is out", "fled": "flees", "surrendered": "surrenders"}.get(event.status)
        return self._about(event.combatant, "fall", "{} {}.", news or f"is {event.status}")

    def added(self, event: e.CombatantAdded) -> Iterator[Card]:
        is_calm = self.witness.after.fight.is_between_fights
        return self._about(event.combatant.id, "roster", "{} arrives." if is_calm else "{} joins the fight.")

    def removed(self, event: e.CombatantRemoved) -> Iterator[Card]:
        is_calm = self.witness.after.fight.is_between_fights
        return self._about(event.combatant, "roster", "{} is gone." if is_calm else "{} leaves the fight.")

    def status_set(self, event: e.StatusSet) -> Iterator[Card]:
        combatant = self.witness.find(event.combatant)
        if combatant is not None and not combatant.out:
            yield from self._about(event.combatant, "override", "The GM keeps {} in the fight.")

    def initiative_set(self, event: e.InitiativeSet) -> Iterator[Card]:
        id, place = event.combatant, event.initiative
        value = f" to {place.label or place.value}" if self.witness.knows(id) else ""
        return self._about(id, "override", "The GM changes the initiative of {}{}.", value)

    def wounds_set(self, event: e.WoundsSet) -> Iterator[Card]:
        if self.witness.knows(event.combatant):
            yield from self._about(event.combatant, "override", "The GM changes the wounds of {}.")

    def modifiers_set(self, event: e.ModifiersSet) -> Iterator[Card]:
        if self.witness.knows(event.combatant):
            held = ", ".join([f"{m.value:+} to the next {m.check}" for m in event.modifiers])
            yield from self._about(event.combatant, "override", "The GM gives {} {}.", held or "no modifier")

    def options_set(self, event: e.OptionsSet) -> Iterator[Card]:
        yield self._card("override", "The GM changes the options of the rules.")

    def updated(self, event: e.CombatantUpdated) -> Iterator[Card]:
        id = event.combatant
        before, after = self.witness.before, self.witness.after
        was, now = before.fight.combatants.get(id), after.find(id)
        if was is None or now is None:
            return
        if was.hidden and not now.hidden and (after.fight.has_begun or not is_concealed(after.fight, now)):
            yield self._card("roster", f"{after.name(now)} appears.", actor=id)
        elif was.sheet != now.sheet and self.witness.knows(id):
            # A sheet that was stored before a field existed gains it, empty, with its first change.
            keys = [
                key
                for key, value in now.sheet.items()
                if (value != was.sheet[key] if key in was.sheet else value)
            ]
            changed = [key.replace("_", " ") for key in keys]
            yield from self._about(id, "override", "The sheet of {} changes: {}.", ", ".join(changed))

    def initiative_rolled(self, event: e.InitiativeRolled) -> Iterator[Card]:
        witness = self.witness
        seen = [id for id in event.ranks if id in event.initiatives and witness.find(id)]
        names = []
        for id in sorted(seen, key=event.ranks.__getitem__):
            initiative = event.initiatives[id]
            value = f" ({initiative.label or initiative.value})" if witness.knows(id) else ""
            names.append(witness.name(id) + value)
        # Sums and dice that no sentence claims belong to this card, under the names of their owners.
        checks = [
            show_check(witness, replace(part, name=witness.name(owner)))
            for outcome in event.outcomes
            if not outcome.says
            for check in outcome.checks
            for owner, part in _by_owner(outcome.actor, check)
            if witness.knows(owner)
        ]
        if names:
            yield self._card("initiative", f"Initiative: {', '.join(names)}.", checks=checks)
        yield from self._of_outcomes(event.outcomes, "initiative")

    def _card(self, kind: CardKind, text: str, **more: Any) -> Card:
        return new_card(self.entry, self.round, kind, text, **more)

    def _about(self, id: str, kind: CardKind, template: str, *more: str) -> Iterator[Card]:
        if self.witness.find(id):
            yield self._card(kind, template.format(self.witness.name(id), *more), actor=id)

    def _of_outcomes(self, outcomes: tuple[Outcome, ...], kind: CardKind) -> Iterator[Card]:
        witness = self.witness
        seen_aiming = {each.actor for each in outcomes if each.says and witness.find(each.target or "")}
        follows = False
        for outcome in outcomes:
            blows = show_blows(witness, outcome)
            at_unseen = (
                outcome.target is not None and not witness.sees_all and not witness.find(outcome.target)
            )
            # Where a feat has targets in sight, a card for each of the others would count them.
            if not outcome.says or (at_unseen and not blows and outcome.actor in seen_aiming):
                continue
            is_line = outcome.form == "line"
            if (is_line and at_unseen) or (outcome.form == "secret" and not witness.knows(outcome.actor)):
                continue
            # A line names only its target, so it is told even if the card before it is not.
            if is_line or witness.find(outcome.actor):
                yield self._card(
                    kind,
                    witness.reads(outcome.says),
                    actor=outcome.actor if witness.find(outcome.actor) else None,
                    target=outcome.target if witness.find(outcome.target or "") else None,
                    result=outcome.result,
                    checks=[show_check(witness, check) for check in outcome.checks],
                    blows=blows,
                    line=is_line and follows,
                )
                follows = True
                continue
            # Nothing that an unseen actor's rules wrote gets out; only what its victims feel.
            for blow in blows:
                felt = "is struck" if blow["kind"] == "harm" else "is healed"
                text = f"{witness.name(blow['target'])} {felt} by something unseen."
                yield self._card(kind, text, target=blow["target"], blows=[blow])


def _by_owner(actor: str, check: Check) -> list[tuple[str, Check]]:
    if actor and check.terms:
        return [(actor, check)]
    return [(rolled.key.roller, Check("", rolls=(rolled,))) for rolled in check.rolls]


# An event that is not here has no card.
_FIGHT_CARDS: dict[type[e.Event], Callable[[_Teller, Any], Iterator[Card]]] = {
    e.FeatResolved: _Teller.feat_resolved,
    e.FeatTaken: _Teller.feat_taken,
    e.RulesApplied: _Teller.rules_applied,
    e.InitiativeRolled: _Teller.initiative_rolled,
    e.RoundOpened: _Teller.round_opened,
    e.FightEnded: _Teller.fight_ended,
    e.ExploringBegun: _Teller.exploring_begun,
    e.Rested: _Teller.rested,
    e.Fell: _Teller.fell,
    e.CombatantAdded: _Teller.added,
    e.CombatantRemoved: _Teller.removed,
    e.CombatantUpdated: _Teller.updated,
    e.StatusSet: _Teller.status_set,
    e.InitiativeSet: _Teller.initiative_set,
    e.WoundsSet: _Teller.wounds_set,
    e.ModifiersSet: _Teller.modifiers_set,
    e.OptionsSet: _Teller.options_set,
}
