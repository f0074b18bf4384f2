"""Who won a fight, and what each combatant did in it. It is counted from frames, so it tells no more than they do."""

from typing import Literal

from ..views.shapes import Card, CombatantSummary, FightSummary, View
from ..views.standing import result_of
from .telling import Frame


class Summaries:
    """Takes a telling's frames in order. A board can see several fights, and each gets a summary."""

    def __init__(self) -> None:
        self._ended: list[FightSummary] = []
        # These are of the fight that is under way.
        self._combatants: dict[str, CombatantSummary] = {}
        self._rounds: set[int] = set()
        self._last: View | None = None

    def add(self, frame: Frame) -> None:
        _, _, before, after = frame.passage
        if not (before.is_under_way or after.is_under_way):
            return
        seen = frame.view["combatants"]
        for id in frame.patch.get("combatants", ()) if self._last else seen:
            # Those who fell in an earlier fight take no part in this one.
            if id in seen and (
                id in self._combatants or (seen[id].get("in_fight", True) and not seen[id]["out"])
            ):
                each = self._combatants.setdefault(id, _nothing_yet())
                each["name"], each["side"] = seen[id]["name"], seen[id]["side"]
                each["state"], each["out"] = seen[id]["status"] or seen[id]["health"], seen[id]["out"]
        for card in frame.cards:
            self._count(card)
        # The view after the end may no longer say who has won.
        self._last = frame.view if after.is_under_way else self._last or frame.view
        if not after.is_under_way:
            self._ended.append(self._summary(self._last, ended=True))
            self._combatants, self._rounds, self._last = {}, set(), None

    def all(self) -> list[FightSummary]:
        return [*self._ended, *([self._summary(self._last, ended=False)] if self._last else [])]

    def _summary(self, last: View, *, ended: bool) -> FightSummary:
        sides = list(dict.fromkeys(each["side"] for each in self._combatants.values()))
        return {
            "result": result_of(last, ended=ended),
            "rounds": len(self._rounds),
            "combatants": sorted(self._combatants.values(), key=lambda each: sides.index(each["side"])),
        }

    def _count(self, card: Card) -> None:
        if card["kind"] in ("feat", "initiative", "fall"):
            self._rounds.add(card["round"])
        actor = self._combatants.get(card.get("actor", ""))
        # A line, such as a rider's, only says more about a blow that has been counted.
        if actor and card["kind"] == "feat" and not card.get("line"):
            actor["hits"] += card.get("result") == "hit"
            actor["misses"] += card.get("result") == "miss"
        for blow in card.get("blows", ()):
            target = self._combatants.get(blow["target"])
            _add(target, "taken" if blow["kind"] == "harm" else "healed", blow["amount"])
            if blow["kind"] == "harm" and actor is not target:
                _add(actor, "dealt", blow["amount"])


def _nothing_yet() -> CombatantSummary:
    return CombatantSummary(
        name="", side="", state="", out=False, hits=0, misses=0, dealt=0, taken=0, healed=0
    )


def _add(
    summary: CombatantSummary | None, column: Literal["dealt", "taken", "healed"], amount: int | None
) -> None:
    """A total with a secret part is secret."""
    if summary:
        total = summary[column]
        summary[column] = None if total is None or amount is None else total + amount
