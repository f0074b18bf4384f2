"""Prepares a view for the encoders of `model/pieces.py`."""

from ..model.pieces import in_pieces

# The parts of a view that can hold megabytes.
_LARGE = ("combatants", "drawings", "walls")


def with_view_in_pieces(value: object) -> object:
    """The value may be or hold a view or a patch."""
    if type(value) is not dict:
        return value
    inner = {key: with_view_in_pieces(value[key]) for key in ("view", "board") if key in value}
    many = {key: in_pieces(value[key]) for key in _LARGE if type(value.get(key)) is dict}
    return value | inner | many
