"""The allowlist for what the rules report."""

from collections.abc import Sequence

from ..knowledge import Knowledge, is_hiding
from ..model.outcomes import Check, Harm, Heal, Outcome, Phrase, Private, Rolled, Term, Who
from ..model.state import Combatant
from .shapes import BlowView, CheckView, RollView, TermView


class Witness:
    """An audience during one entry. It sees someone only if it does both before and after, where they exist."""

    def __init__(self, before: Knowledge, after: Knowledge, in_sight: Sequence[str] = ()) -> None:
        """`in_sight` are those whom a player could see at the moment that is told of."""
        self._in_sight = in_sight
        self.before = before
        self.after = after
        self.gm, self.sees_all = after.audience.gm, after.audience.sees_all
        # Each term and word of a card asks again about the same few, which would be half of its cost.
        self._found: dict[str, Combatant | None] = {}
        self._known: dict[str, bool] = {}

    def find(self, id: str) -> Combatant | None:
        if id not in self._found:
            self._found[id] = self._find(id)
        return self._found[id]

    def _find(self, id: str) -> Combatant | None:
        if id in self._in_sight and (leaving := self._leaving(id)):
            return leaving
        found = None
        for knowledge in (self.before, self.after):
            if (
                id in knowledge.fight.combatants
                and (found := knowledge.find(id)) is None
                and not self._arrives(id)
            ):
                return None
        return found

    def _leaving(self, id: str) -> Combatant | None:
        """Someone who was seen, and whom only walls or darkness keep from sight afterwards."""
        after = self.after.fight
        now = after.combatants.get(id)
        return self.before.find(id) if now and not is_hiding(after, now) and not self.after.find(id) else None

    def _arrives(self, id: str) -> bool:
        """Whether someone comes into sight whom only walls or darkness kept from it, as one who closes in does."""
        before = self.before.fight
        was = before.combatants.get(id)
        return bool(before.board.sight and was and not is_hiding(before, was) and self.after.find(id))

    def knows(self, id: str | None) -> bool:
        if id is None or self.gm:
            return True
        if id not in self._known:
            states = [each for each in (self.before, self.after) if id in each.fight.combatants]
            self._known[id] = bool(states) and all(each.knows(id) for each in states)
        return self._known[id]

    def name(self, id: str) -> str:
        combatant = self.find(id)
        return "someone unseen" if combatant is None else self.after.name(combatant)

    def reads(self, phrase: Phrase) -> str:
        return "".join([self._word(word) for word in phrase])

    def _word(self, word: str | Who | Private) -> str:
        if isinstance(word, Private):
            is_told = all(map(self.knows, word.owners)) and not (word.unless and self.knows(word.unless))
            return word.text if is_told else word.otherwise
        return word if isinstance(word, str) else self.name(word.combatant)


def show_check(witness: Witness, check: Check) -> CheckView:
    terms, against = _show_terms(witness, check.terms), _show_terms(witness, check.against)
    rolls = [_show_fight_roll(witness, each) for each in check.rolls if _may_see(witness, each)]
    secret_terms = len(terms) < len(check.terms) or len(rolls) < len(check.rolls)
    secret_against = len(against) < len(check.against)
    shown: CheckView = {
        "name": check.name,
        # Terms of 0 are dropped only here: if a rule left them out, the lack of a secret would give it away.
        "terms": _that_count(terms),
        "against": _that_count(against),
        "rolls": rolls,
        "secret_terms": secret_terms,
        "secret_against": secret_against,
        "total": "" if secret_terms or secret_against else check.total,
        "verdict": check.verdict,
    }
    if check.note:
        shown["note"] = check.note
    return shown


def show_roll(rolled: Rolled) -> RollView:
    return {"notation": rolled.notation, "faces": list(rolled.faces), "entered": rolled.entered}


def _show_fight_roll(witness: Witness, rolled: Rolled) -> RollView:
    shown = show_roll(rolled)
    return {**shown, "id": rolled.key.id, "roller": rolled.key.roller} if witness.gm else shown


def show_blows(witness: Witness, outcome: Outcome) -> list[BlowView]:
    return [
        {
            "target": effect.target,
            "kind": "harm" if isinstance(effect, Harm) else "heal",
            "amount": (effect.wound.amount if isinstance(effect, Harm) else effect.amount)
            if witness.knows(effect.target)
            else None,
        }
        for effect in outcome.effects
        if isinstance(effect, Harm | Heal) and witness.find(effect.target)
    ]


def _that_count(terms: list[TermView]) -> list[TermView]:
    """The first stays even at 0, as it says what the check is made on."""
    return terms[:1] + [term for term in terms[1:] if term["value"]]


def _show_terms(witness: Witness, terms: tuple[Term, ...]) -> list[TermView]:
    return [{"label": term.label, "value": term.value} for term in terms if witness.knows(term.owner)]


def _may_see(witness: Witness, rolled: Rolled) -> bool:
    roller = rolled.key.roller
    return witness.knows(roller) if rolled.secret else witness.sees_all or witness.find(roller) is not None
