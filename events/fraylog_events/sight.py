"""Keeps what each side sees, has explored and knows of the walls up to date. It runs after every command."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import dist

from msgspec.structs import replace

from .draft import Draft
from .geometry.layout import changed_box
from .geometry.measure import Eye, Way, along, between, length_of
from .knowledge import EVERYONE, is_hiding, is_in_sight, known_ground, lookers
from .model import commands as c
from .model import events as e
from .model.board import Board, Seen
from .model.ground import BLOCK_CELLS, Ground, block_changes, block_name, block_place, with_blocks
from .model.state import Combatant, Fight
from .model.walls import MAX_RANGE, Door, Light

# On its way, a token looks about at each cell, or at this many places if there are more, and this far.
_MAX_GLANCES = 24
_GLANCE_REACH = 12
_NOTHING = Seen()


def look(draft: Draft, command: c.Look) -> None:
    """All that this command does follows every command."""


def forget(draft: Draft, command: c.Forget) -> None:
    if command.keeping is None:
        forget_all(draft)
        return
    from .geometry.arrays.sight import cut_to

    update_sight(draft)
    for side, keeping in command.keeping.items():
        if seen := draft.fight.board.seen.get(side):
            _emit(draft, {side: Seen(seen.eyes, cut_to(seen, keeping))})
            _update_walls(draft, side, [name for name in keeping if name in seen.explored])


def forgetting(before: Fight, after: Fight, now: Fight, later_moves: Sequence[e.Moved]) -> c.Forget | None:
    """Forgets what was explored between `before` and `after`, except what others have seen of it since.

    `later_moves` are theirs, the latest first.
    """
    if not (now.board.sight and now.has_begun):
        return None
    from .geometry.arrays.sight import ground_seen, kept_without

    keeping = {}
    for side, seen in now.board.seen.items():
        was, became = (each.board.seen.get(side, _NOTHING).explored for each in (before, after))
        places = (
            replace(now.combatants[move.combatant], at=at)
            for move in later_moves
            if move.combatant in seen.eyes
            for at in (move.to, *move.via)
        )
        eyes = [
            _eye_at(each, each.centre, _GLANCE_REACH) for each in islice(places, _MAX_GLANCES) if each.centre
        ]
        if was != became:
            keeping[side] = kept_without(was, became, seen.explored, ground_seen(now.board, eyes, ()))
    return c.Forget(keeping) if keeping else None


def forget_all(draft: Draft) -> None:
    if sides := draft.fight.board.seen:
        draft.emit(e.SightChanged(dict.fromkeys(sides)))


def update_sight(draft: Draft, walked: tuple[Combatant, Way] | None = None) -> bool:
    """Emits what has changed since the last call, and returns whether there was anything."""
    board, count = draft.fight.board, len(draft.events)
    if board.sight:
        _update_ground(draft, walked)
    elif board.has_walls or board.seen:
        _update_without_sight(draft)
    draft.looked_at = draft.fight
    return len(draft.events) > count


def has_other_eyes(fight: Fight, is_played: Callable[[str], bool]) -> bool:
    """Whether others look now than those for whom the fight's sight was worked out."""
    stored = {side: seen.eyes for side, seen in fight.board.seen.items() if seen.eyes}
    return stored != {
        side: tuple(each.id for each in found) for side, found in lookers(fight, is_played).items()
    }


def _update_ground(draft: Draft, walked: tuple[Combatant, Way] | None) -> None:
    from .geometry.arrays.regions import NOWHERE, load_packed
    from .geometry.arrays.sight import added_to, ground_seen, survey

    before, fight = draft.looked_at, draft.fight
    board, looking, torches = fight.board, lookers(fight, draft.is_played), _torches(draft, fight)
    if (
        board is before.board
        and not has_other_eyes(fight, draft.is_played)
        and all(
            _eye(each) == _eye(before.combatants.get(each.id)) for side in looking.values() for each in side
        )
        and torches == _torches(draft, before)
        and walked is None
    ):
        return
    changes: dict[str, Seen | None] = {}
    for side in {**board.seen, **looking}:
        was, members = board.seen.get(side, _NOTHING), looking.get(side, [])
        if not members and (side == EVERYONE or not fight.has_begun):
            changes[side] = None
            continue
        eyes = [eye for each in members if (eye := _eye(each))]
        lights = _of_others(torches, members)
        walking = walked if walked and walked[0] in members else None
        glances = ground_seen(board, *_glances(*walking, torches)) if walking else NOWHERE
        in_sight, explored = survey(board, eyes, lights, glances, was)
        if not fight.has_begun:
            explored = block_changes(was.explored, in_sight)
        for more in _brought_along(board, members, looking) if fight.has_begun else ():
            explored |= added_to(with_blocks(was.explored, explored), load_packed(more, more))
        changes[side] = Seen(
            tuple(each.id for each in members), explored, block_changes(was.in_sight, in_sight)
        )
    _emit(draft, changes)
    _find_open_secret_doors(draft)
    moved = _where_walls_changed(before.board, draft.fight.board)
    for side, seen in draft.fight.board.seen.items():
        blocks = (
            seen.explored
            if side not in board.seen or not before.board.sight
            else filter(moved, seen.explored)
        )
        _update_walls(draft, side, [*blocks, *(changes[side] or _NOTHING).explored])


def _update_without_sight(draft: Draft) -> None:
    """Players know the walls of all that is not under fog. What sides have explored waits until sight is on again."""
    before, board = draft.looked_at.board, draft.fight.board
    if board is before:
        return
    if not board.has_walls:
        _emit(draft, {EVERYONE: None})
        return
    _find_open_secret_doors(draft)
    blocks = [
        block_name(column, row)
        for row in range(-(-board.rows // BLOCK_CELLS))
        for column in range(-(-board.columns // BLOCK_CELLS))
    ]
    if EVERYONE in board.seen:
        blocks = list(filter(_where_walls_changed(before, draft.fight.board), blocks))
    _update_walls(draft, EVERYONE, blocks)


def _emit(draft: Draft, changes: dict[str, Seen | None]) -> None:
    sides = draft.fight.board.seen

    def is_news(side: str, change: Seen | None) -> bool:
        if change is None or side not in sides:
            return (change is None) == (side in sides)
        return change != Seen(sides[side].eyes)

    if news := {side: change for side, change in changes.items() if is_news(side, change)}:
        draft.emit(e.SightChanged(news))


def _eye(combatant: Combatant | None) -> Eye | None:
    if combatant is None or combatant.centre is None:
        return None
    return _eye_at(combatant, combatant.centre, MAX_RANGE)


def _eye_at(combatant: Combatant, centre: tuple[float, float], reach: float) -> Eye:
    """Its own torch counts as darkvision, which spares a second look from the same place."""
    size = combatant.size
    return Eye(centre, size, max(combatant.darkvision, combatant.torch - size / 2), reach)


def _torches(draft: Draft, fight: Fight) -> dict[str, Light]:
    """The light of someone whom the GM conceals would give them away."""
    return {
        id: Light(each.centre, each.torch)
        for id, each in fight.combatants.items()
        if fight.board.dark
        and each.torch
        and each.centre
        and (not is_hiding(fight, each) or draft.is_played(id))
    }


def _glances(walker: Combatant, way: Way, torches: dict[str, Light]) -> tuple[list[Eye], list[Light]]:
    """The eyes along a way, and the others' torches."""
    places = along(way, max(1, length_of(way) / _MAX_GLANCES))
    eyes = [_eye_at(walker, each, _GLANCE_REACH) for each in places if dist(each, way[-1]) > 0.5]
    return eyes, _of_others(torches, [walker])


def _of_others(torches: dict[str, Light], looking: Iterable[Combatant]) -> list[Light]:
    own = {each.id for each in looking}
    return [light for id, light in torches.items() if id not in own]


def _brought_along(board: Board, members: list[Combatant], looking: Iterable[str]) -> Iterator[Ground]:
    """When the last of a side change sides, as when it is renamed, they keep what they have explored."""
    for other, seen in board.seen.items():
        if other not in looking and any(each.id in seen.eyes for each in members):
            yield seen.explored


def _find_open_secret_doors(draft: Draft) -> None:
    board = draft.fight.board
    found = {
        id: replace(door, secret=False)
        for id, door in board.doors.items()
        if door.secret
        and door.open
        and any(is_in_sight(board, board.seen, *place) for place in _thresholds(door))
    }
    if found:
        draft.emit(e.WallsEdited(doors={**found}))


def _thresholds(door: Door) -> list[tuple[float, float]]:
    """Places just before and just behind a door."""
    (x1, y1), (x2, y2) = door.ends
    dx, dy = ((y1 - y2) / dist(*door.ends) / 8, (x2 - x1) / dist(*door.ends) / 8)
    points = [between(*door.ends, share) for share in (0.2, 0.5, 0.8)]
    return [(x + sign * dx, y + sign * dy) for x, y in points for sign in (1, -1)]


def _where_walls_changed(old: Board, new: Board) -> Callable[[str], bool]:
    """Tells the blocks in which other walls or doors may be known, though the same ground is explored."""
    box, fine = changed_box(old, new), block_changes(old.fine_fog, new.fine_fog)
    rows = (
        set() if old.fog is new.fog else {row // BLOCK_CELLS for row, _ in old.fog.items() ^ new.fog.items()}
    )
    if box is None and not rows:
        return fine.__contains__
    left, top, right, bottom = box or (0, 0, -1, -1)

    def has_changed(name: str) -> bool:
        column, row = block_place(name)
        return row in rows or name in fine or (left <= column <= right and top <= row <= bottom)

    return has_changed


def _update_walls(draft: Draft, side: str, blocks: list[str]) -> None:
    from .geometry.arrays.sight import walls_known

    board, blocks = draft.fight.board, list(dict.fromkeys(blocks))
    was = board.seen.get(side, _NOTHING)
    walls, doors = walls_known(board, known_ground(board, side), blocks)
    change = Seen(
        was.eyes,
        walls=block_changes({name: was.walls[name] for name in blocks if name in was.walls}, walls),
        doors=block_changes({name: was.doors[name] for name in blocks if name in was.doors}, doors),
    )
    _emit(draft, {side: change})
