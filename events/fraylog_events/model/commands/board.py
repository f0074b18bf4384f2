"""Commands about tokens, the map, walls, sight, fog and drawings."""

from typing import Annotated, TypeAlias

from msgspec import UNSET, Meta, UnsetType

from ..board import Drawing, Extent, Grid, Map, Rectangle, Scale, Unit
from ..ground import Ground
from ..values import UNSHOWN, Facing, Id, Point
from ..walls import MAX_DOORS, MAX_LIGHTS, MAX_SEGMENTS, Door, Light, Polyline
from .base import Ids, OnCombatant, OnFight, Traits


class Move(OnCombatant, frozen=True):
    traits = Traits("move {who}", "owner", insert_as="Move", taken_back_as="move", moves=True)

    # Null takes the token off the board.
    to: Point | None
    # The server sets this. A player's move needs a way, and explores along it.
    by_player: Annotated[bool, UNSHOWN] = False

    def needs_a_way(self) -> bool:
        return self.by_player


class Face(OnCombatant, frozen=True):
    traits = Traits("turn {who}", "owner", insert_as="Turn a token", taken_back_as="move", moves=True)

    facing: Annotated[Facing | None, Meta(description="Degrees clockwise from the top of the board.")]


class SetBoard(OnFight, frozen=True):
    traits = Traits("change the board", insert_as="Change the board")

    grid: Grid | UnsetType = UNSET
    columns: Extent | UnsetType = UNSET
    rows: Extent | UnsetType = UNSET
    scale: Scale | UnsetType = UNSET
    unit: Unit | UnsetType = UNSET
    map: Map | UnsetType | None = UNSET
    # Each of these three replaces all that the board has of its kind.
    walls: Annotated[tuple[Polyline, ...], Meta(max_length=2 * MAX_SEGMENTS)] | UnsetType = UNSET
    doors: Annotated[tuple[Door, ...], Meta(max_length=MAX_DOORS)] | UnsetType = UNSET
    lights: Annotated[tuple[Light, ...], Meta(max_length=MAX_LIGHTS)] | UnsetType = UNSET
    sight: bool | UnsetType = UNSET
    dark: bool | UnsetType = UNSET
    reach: bool | UnsetType = UNSET
    even_diagonals: bool | UnsetType = UNSET
    # Ignored. The answer to a map's upload has it, and that can be passed whole.
    left_out: Annotated[int, UNSHOWN] = 0
    # The server moves a long list of `walls` here; see `geometry.layout.packed`.
    packed_walls: Annotated[tuple[str, ...] | UnsetType, UNSHOWN] = UNSET

    def words(self) -> str:
        if self.map or self.sight is UNSET:
            return "set the map" if self.map else self.traits.words
        return "switch sight on" if self.sight else "switch sight off"


Stroke: TypeAlias = Annotated[Polyline, Meta(min_length=2, max_length=500)]


class EditWalls(OnFight, frozen=True):
    """Erases, and then adds. A new door takes the place of the wall that it lies on."""

    traits = Traits("change the walls")

    walls: Annotated[tuple[Stroke, ...], Meta(max_length=100)] = ()
    doors: Annotated[tuple[Door, ...], Meta(max_length=100)] = ()
    lights: Annotated[tuple[Light, ...], Meta(max_length=100)] = ()
    # The walls that lie along these lines.
    erase: Annotated[tuple[Stroke, ...], Meta(max_length=500)] = ()
    # Doors and lights.
    remove: Ids = ()


class SetDoor(OnFight, frozen=True):
    traits = Traits("change a door", "seat", insert_as="Change a door")

    door: Id
    open: bool | UnsetType = UNSET
    locked: bool | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    window: bool | UnsetType = UNSET
    # The server sets this. For a player, it lists the combatants of whom one must stand beside the door.
    by: Annotated[Ids | None, UNSHOWN] = None

    def words(self) -> str:
        return self.traits.words if self.open is UNSET else "open a door" if self.open else "close a door"


class LiftRoom(OnFight, frozen=True):
    """Lifts the painted fog from the room round a point, as far as its walls and doors."""

    traits = Traits("lift a room's fog")

    at: Point


class Forget(OnFight, frozen=True):
    """The players keep only the ground that is in sight."""

    traits = Traits("make the players forget")

    # For a move that is taken back: by side, the only blocks that change, each with the ground that it keeps besides.
    keeping: Annotated[dict[str, Ground] | None, UNSHOWN] = None


class Look(OnFight, frozen=True):
    """The server adds this when a table entry or a head move changes who looks. Undo and redo pass over it."""

    traits = Traits("change who looks")


class PaintFog(OnFight, frozen=True):
    traits = Traits("cover with fog", insert_as="Paint or lift fog")

    rectangles: Annotated[tuple[Rectangle, ...], Meta(min_length=1, max_length=2000)]
    cover: Annotated[bool, Meta(title="Cover with fog", description="Otherwise the fog is lifted.")]

    def words(self) -> str:
        return self.traits.words if self.cover else "lift the fog"


class Draw(OnFight, frozen=True):
    traits = Traits("draw on the board", "seat")

    drawing: Drawing


class MoveDrawing(OnFight, frozen=True):
    traits = Traits("move a drawing", "seat")

    drawing: Id
    by: Annotated[Point, Meta(title="Cells to the right, and down")]


class Erase(OnFight, frozen=True):
    traits = Traits("erase a drawing", "seat", insert_as="Erase a drawing")

    drawing: Id
