"""Whose turn it is, and what each has used, in a fight that is played turn by turn."""

from typing import TypeAlias

from .values import Value

# Movement is counted in cells under this name, beside the kinds of action that a ruleset has.
MOVE = "move"

Used: TypeAlias = dict[str, dict[str, float]]


class Turns(Value, frozen=True):
    # The one for whom the table waits.
    holder: str = ""
    # Those whom no player could see when their place came. Nobody waits for them, and each turn stays open until
    # the GM ends it or its place comes again.
    aside: tuple[str, ...] = ()
    # Those whose turn has begun, and will go on later in the round.
    delayed: tuple[str, ...] = ()
    # By combatant and kind, since its latest turn began. What it has gained counts as less than 0.
    used: Used = {}

    @property
    def open(self) -> tuple[str, ...]:
        return (*self.aside, self.holder) if self.holder else self.aside

    def is_open(self, id: str) -> bool:
        return id == self.holder or id in self.aside

    def is_untouched(self, id: str) -> bool:
        return not any(self.used.get(id, {}).values())

    def used_by(self, id: str, kind: str) -> float:
        return self.used[id].get(kind, 0) if id in self.used else 0

    def after_using(self, id: str, kind: str, amount: float) -> "Turns":
        own = self.used.get(id, {})
        used = self.used | {id: own | {kind: own.get(kind, 0) + amount}}
        return Turns(self.holder, self.aside, self.delayed, used)
