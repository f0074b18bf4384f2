"""What is kept from the public, which is everyone but the GM and the side of a player's own combatant.

With sight, the public sees what any side does.
"""

from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from ..model.board import Board, uncovers
from ..model.ground import Ground, KnownGround, has_more, includes, is_fogged, middles
from ..model.memo import ByIdentity
from ..model.state import Combatant, Fight
from ..model.values import Point

# The bits of an exposure: what the public gets to know of a combatant.
PRESENCE, TRUE_NAME, SHEET = 1, 2, 4
# On a board without sight, the walls that players know are kept under this name, which no side can have.
EVERYONE = ""
# Of more combatants than this, the first to have joined look.
MAX_LOOKERS = 64

_JUST_INSIDE = 0.01


def has_cover(fight: Fight) -> bool:
    """Whether a token can be out of sight because of where it stands."""
    board = fight.board
    return bool(board.fog or board.sight or board.fine_fog)


def is_covered(board: Board, x: float, y: float) -> bool:
    """By painted fog. A point beyond the board's edge is also covered if the nearest one on the board is."""
    if is_fogged(board.fog, x, y):
        return True
    if not board.includes(x, y):
        x, y = min(max(x, 0), board.columns - _JUST_INSIDE), min(max(y, 0), board.rows - _JUST_INSIDE)
        if is_fogged(board.fog, x, y):
            return True
    return bool(board.fine_fog) and includes(board.fine_fog, x, y)


def is_in_sight(board: Board, sides: Iterable[str], x: float, y: float) -> bool:
    """Of one of `sides`. On a board without sight, all is that no fog covers."""
    if board.sight and not any(includes(board.seen[side].in_sight, x, y) for side in sides):
        return False
    return not is_covered(board, x, y)


def is_known(board: Board, sides: Iterable[str], x: float, y: float) -> bool:
    """Whether one of `sides` has explored the point, and no fog covers it."""
    if board.sight and not any(includes(board.seen[side].explored, x, y) for side in sides):
        return False
    return not is_covered(board, x, y)


def known_ground(board: Board, side: str) -> KnownGround:
    seen = board.seen.get(side)
    return KnownGround((seen.explored if seen else {}) if board.sight else None, board.fog, board.fine_fog)


def lookers(fight: Fight, is_played: Callable[[str], bool]) -> dict[str, list[Combatant]]:
    """By side, those on the board whom a player runs, or could take because the GM does not conceal them."""
    found = [
        each
        for id, each in fight.combatants.items()
        if each.at is not None and ((each.playable and not is_hiding(fight, each)) or is_played(id))
    ]
    sides: dict[str, list[Combatant]] = {}
    for each in found[:MAX_LOOKERS]:
        sides.setdefault(each.side, []).append(each)
    return sides


def is_hiding(fight: Fight, combatant: Combatant) -> bool:
    """Whether the GM conceals the combatant: it is hidden, or the middle of its token is under painted fog."""
    if combatant.hidden:
        return True
    at, board = combatant.at, fight.board
    if at is None or not (board.fog or board.fine_fog):
        return False
    return is_covered(board, at[0] + combatant.size / 2, at[1] + combatant.size / 2)


def is_flushed_out(fight: Fight, mover: Combatant, to: Point) -> bool:
    """Whether closing in to this corner would bring an ambusher out of the painted fog that has kept it secret."""
    is_ambusher = not fight.has_begun or mover.involvement != "overt"
    return is_ambusher and is_hiding(fight, mover) and not is_hiding(fight, replace(mover, at=to))


def is_concealed(fight: Fight, combatant: Combatant, sides: Collection[str] | None = None) -> bool:
    """Whether the combatant is hiding, or out of the sight of `sides`, by default of all. A playable one never is."""
    if is_hiding(fight, combatant):
        return True
    board, at = fight.board, combatant.at
    if not board.sight or combatant.playable or at is None:
        return False
    for side in board.seen if sides is None else sides:
        if _tokens_on(board.seen[side].in_sight)[at, combatant.size]:
            return False
    return True


class _Tokens(dict[tuple[Point, float], bool]):
    """By its corner and size, whether a token shows on some ground."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground

    def __missing__(self, token: tuple[Point, float]) -> bool:
        (x, y), size = token
        points = middles(x + size / 2, y + size / 2, size)
        shows = self[token] = any(includes(self._ground, *each) for each in points)
        return shows


# One command asks about each combatant dozens of times, which would be a tenth of all play in a dungeon.
_tokens_on = ByIdentity(_Tokens, 64)


def exposure(fight: Fight, combatant: Combatant) -> int:
    return 0 if is_concealed(fight, combatant) else _exposure_in_sight(combatant)


def no_secret(fight: Fight, combatant: Combatant) -> int:
    """The exposure, or for someone whom the players have only lost from sight, what they have had of it."""
    if not fight.board.sight or is_hiding(fight, combatant):
        return exposure(fight, combatant)
    return exposure(fight, combatant) | (
        fight.once_exposed.get(combatant.id, 0) & _exposure_in_sight(combatant)
    )


def _exposure_in_sight(combatant: Combatant) -> int:
    return PRESENCE | (0 if combatant.alias else TRUE_NAME) | (SHEET if combatant.open else 0)


def uncovers_ground(before: Fight, after: Fight) -> bool:
    """Whether `after` shows a part of a map, of a drawing or of the walls that may have been covered in `before`."""
    old, new = before.board, after.board
    if new.map is None and not new.drawings and not new.has_walls:
        return False
    if uncovers(old.fog, new.fog) or (new.fine_fog != old.fine_fog and not _only_adds_fog(old, new)):
        return True
    if any(door.secret and id in new.doors and not new.doors[id].secret for id, door in old.doors.items()):
        return True
    if not old.sight or not new.sight:
        return old.sight
    return any(
        side not in old.seen or has_more(seen.explored, old.seen[side].explored)
        for side, seen in new.seen.items()
    )


def _only_adds_fog(old: Board, new: Board) -> bool:
    """Fine fog gives way to whole cells when the lifting of a room is undone."""
    return uncovers(new.fog, old.fog) or not has_more(old.fine_fog, new.fine_fog)
