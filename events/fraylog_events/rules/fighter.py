"""A combatant as a rule sees it."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import msgspec

from ..model.conditions import Spent, condition_key
from ..model.outcomes import Condition, Initiative, Term, Wound
from .feat import Feat

S = TypeVar("S")


class Fighter(msgspec.Struct, Generic[S], frozen=True, gc=False):
    """It has no name, so that no rule can leak one: pass the fighter itself to `Play.report`."""

    id: str
    side: str
    sheet: S
    wounds: tuple[Wound, ...] = ()
    conditions: tuple[Condition, ...] = ()
    slots: Mapping[str, Any] = {}
    # What `Ruleset.assess` last returned. Inside `assess` itself it is out of date.
    stats: Mapping[str, Any] = {}
    # Why the fighter is out; empty while it stands.
    out: str = ""
    # The middle of the token in cells, its width, and degrees clockwise from the top of the board.
    centre: tuple[float, float] | None = None
    size: float = 1.0
    facing: int | None = None
    concealed: bool = False
    feat: Feat | None = None
    last_feat: Feat | None = None
    # While initiative is being rolled, this is the one from the round before.
    initiative: Initiative | None = None
    spent: tuple[Spent, ...] = ()
    # In cells above the floor.
    elevation: float = 0.0
    # A player runs it, or could take it.
    is_hero: bool = False

    @property
    def damage(self) -> int:
        """The amounts of all wounds, added up."""
        return sum([wound.amount for wound in self.wounds])

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and condition_key(condition) in [
            condition_key(each.name) for each in self.conditions
        ]

    @property
    def defenceless(self) -> bool:
        """Whether a condition keeps the fighter from parrying, dodging and the like."""
        return any(each.defenceless for each in self.conditions)

    @property
    def can_act(self) -> bool:
        return not any(each.cannot_act for each in self.conditions)

    def term(self, label: str, value: int) -> Term:
        """A term that comes from this fighter's sheet, and is as secret as the sheet."""
        return Term(label, value, self.id)
