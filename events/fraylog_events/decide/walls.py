"""Setting and editing walls, doors and lights, and opening doors."""

from collections.abc import Iterable
from math import dist

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from ..draft import Draft
from ..errors import Invalid, Rejected
from ..geometry import layout
from ..geometry.lines import can_touch
from ..model import commands as c
from ..model import events as e
from ..model.ground import block_changes, with_blocks
from ..model.segments import Segments
from ..model.values import given
from ..model.walls import Door, Light, Polyline


def no_such_door() -> Rejected:
    """The one answer for an id that is unknown and for a door that is unexplored or secret."""
    return Rejected("not_found", "There is no such door.")


def set_walls(draft: Draft, command: c.SetBoard) -> None:
    """Each list that is given replaces the board's own."""
    board = draft.fight.board
    walls, doors, lights = walls_given(command), command.doors, command.lights
    _emit(
        draft,
        {} if walls is UNSET else block_changes(board.walls.blocks, layout.filed(layout.segments_of(walls))),
        {} if doors is UNSET else dict.fromkeys(board.doors) | _doors(doors),
        {} if lights is UNSET else dict.fromkeys(board.lights) | _lights(lights),
    )


def walls_given(command: c.SetBoard) -> Iterable[Polyline] | UnsetType:
    is_packed = command.walls is UNSET and command.packed_walls is not UNSET
    return layout.unpacked(command.packed_walls or ()) if is_packed else command.walls


def edit_walls(draft: Draft, command: c.EditWalls) -> None:
    board = draft.fight.board
    if any(id not in board.doors and id not in board.lights for id in command.remove):
        raise Rejected("not_found", "There is no such door or light.")
    doors = _doors(command.doors)
    added = layout.filed(layout.segments_of(command.walls))
    blocks = board.walls.blocks
    blocks = with_blocks(blocks, layout.erased(blocks, list(layout.segments_of(command.erase))))
    blocks = with_blocks(blocks, {name: blocks.get(name, []) + more for name, more in added.items()})
    blocks = with_blocks(blocks, layout.erased(blocks, [door.ends for door in doors.values()]))
    _emit(
        draft,
        block_changes(board.walls.blocks, blocks),
        {id: None for id in command.remove if id in board.doors} | doors,
        {id: None for id in command.remove if id in board.lights} | _lights(command.lights),
    )


def set_door(draft: Draft, command: c.SetDoor) -> None:
    fight = draft.fight
    door = fight.board.doors.get(command.door)
    if door is None or (command.by is not None and door.secret):
        raise no_such_door()
    if command.by is not None:
        hands = [each for id in command.by if (each := fight.combatants.get(id)) and not each.out]
        if not any(each.centre and can_touch(fight.board, each.centre, each.size, door) for each in hands):
            raise Rejected("forbidden", "You have to stand beside a door to open or close it.")
        if door.locked and command.open and not door.open:
            raise Rejected("forbidden", "It is locked.")
    changes = {name: value for name, value in given(command, but="door").items() if name != "by"}
    draft.emit(e.WallsEdited(doors={command.door: replace(door, **changes)}))


def _doors(doors: Iterable[Door]) -> dict[str, Door]:
    tidied = [replace(door, ends=tuple(map(layout.tidy, door.ends))) for door in doors]
    if any(door.ends[0] == door.ends[1] for door in tidied):
        raise Invalid("doors", "the two ends of a door must differ.")
    return {layout.id_of(door): door for door in tidied}


def _lights(lights: Iterable[Light]) -> dict[str, Light]:
    return {layout.id_of(light): replace(light, at=layout.tidy(light.at)) for light in lights}


def _emit(
    draft: Draft, walls: Segments, doors: dict[str, Door | None], lights: dict[str, Light | None]
) -> None:
    board = draft.fight.board
    doors = {id: door for id, door in doors.items() if board.doors.get(id) != door}
    lights = {id: light for id, light in lights.items() if board.lights.get(id) != light}
    if not (walls or doors or lights):
        return
    draft.emit(e.WallsEdited(walls, doors, lights))
    board = draft.fight.board
    lengths = [
        dist(*segment) for numbers in board.walls.blocks.values() for segment in layout.listed(numbers)
    ]
    total = sum(lengths) + sum(dist(*door.ends) for door in board.doors.values())
    layout.check_size(len(lengths), total, len(board.doors), len(board.lights))
