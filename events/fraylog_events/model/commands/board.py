"""Commands about tokens, the map, fog and drawings."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from ..board import Drawing, Extent, Grid, Map, Rectangle, Scale, Unit
from ..values import Facing, Id, Point
from .base import OnCombatant, OnFight, Traits


class Move(OnCombatant, frozen=True):
    traits = Traits("move {who}", "owner", insert_as="Move", taken_back_as="move")

    # Null takes the token off the board.
    to: Point | None


class Face(OnCombatant, frozen=True):
    traits = Traits("turn {who}", "owner", taken_back_as="move")

    facing: Facing | None


class SetBoard(OnFight, frozen=True):
    traits = Traits("change the board")

    grid: Grid | UnsetType = UNSET
    columns: Extent | UnsetType = UNSET
    rows: Extent | UnsetType = UNSET
    scale: Scale | UnsetType = UNSET
    unit: Unit | UnsetType = UNSET
    map: Map | UnsetType | None = UNSET

    def words(self) -> str:
        return "set the map" if self.map else self.traits.words


class PaintFog(OnFight, frozen=True):
    traits = Traits("cover with fog")

    rectangles: Annotated[tuple[Rectangle, ...], Meta(min_length=1, max_length=2000)]
    cover: bool

    def words(self) -> str:
        return self.traits.words if self.cover else "lift the fog"


class Draw(OnFight, frozen=True):
    traits = Traits("draw on the board", "seat")

    drawing: Drawing


class Erase(OnFight, frozen=True):
    traits = Traits("erase a drawing", "seat")

    drawing: Id
