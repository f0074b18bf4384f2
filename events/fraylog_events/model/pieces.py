"""Encodes megabytes without holding up other threads.

Threads take turns only where Python code runs. These encoders run some at each `Piece`, and give the bytes that the
value would have without any.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import json, msgpack
from msgspec.structs import replace

from .state import Fight

_ITEMS_AT_ONCE = 64


class Piece:
    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value


def _unwrap(piece: Piece) -> object:
    return piece.value


encode = msgpack.Encoder(enc_hook=_unwrap).encode
encode_json = json.Encoder(enc_hook=_unwrap).encode
encode_sorted_json = json.Encoder(enc_hook=_unwrap, order="deterministic").encode


def in_pieces(items: Mapping[str, object]) -> Mapping[str, Any]:
    return items if len(items) <= _ITEMS_AT_ONCE else {key: Piece(item) for key, item in items.items()}


def fight_in_pieces(fight: Fight) -> Fight:
    """It is fit only for `encode`."""
    board = fight.board
    walls = {"blocks": in_pieces(board.walls.blocks)} if board.walls.blocks else board.walls
    board = replace(board, drawings=in_pieces(board.drawings), walls=walls)
    return replace(fight, board=board, combatants=in_pieces(fight.combatants))


def encode_fight(fight: Fight) -> bytes:
    return encode(fight_in_pieces(fight))
