"""What is kept from the public, which is everyone but the GM and the side of a player's own combatant."""

from ..model.board import Board, is_fogged, uncovers
from ..model.state import Combatant, Fight

# The bits of an exposure: what the public gets to know of a combatant.
PRESENCE, TRUE_NAME, SHEET = 1, 2, 4


def has_cover(fight: Fight) -> bool:
    """Whether a token can be out of sight because of where it stands."""
    return bool(fight.board.fog)


def is_covered(board: Board, x: float, y: float) -> bool:
    """A point beyond the board's edge is also covered if the nearest cell on the board is."""
    if is_fogged(board.fog, x, y):
        return True
    if 0 <= x < board.columns and 0 <= y < board.rows:
        return False
    return is_fogged(board.fog, min(max(x, 0), board.columns - 1), min(max(y, 0), board.rows - 1))


def is_concealed(fight: Fight, combatant: Combatant) -> bool:
    """Whether the combatant is hidden, or the middle of its token is covered."""
    if combatant.hidden:
        return True
    at = combatant.at
    if at is None or not fight.board.fog:
        return False
    return is_covered(fight.board, at[0] + combatant.size / 2, at[1] + combatant.size / 2)


def exposure(fight: Fight, combatant: Combatant) -> int:
    if is_concealed(fight, combatant):
        return 0
    return PRESENCE | (0 if combatant.alias else TRUE_NAME) | (SHEET if combatant.open else 0)


def uncovers_ground(before: Fight, after: Fight) -> bool:
    """Whether `after` shows a part of a map or of a drawing that may have been covered in `before`."""
    board = after.board
    return (board.map is not None or bool(board.drawings)) and uncovers(before.board.fog, board.fog)
