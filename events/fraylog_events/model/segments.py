"""Segments of wall by block, and how a board's many thousands are read without holding up other threads.

Each past state and entry that is read has all its walls. To decode, compare or free them in one call takes up to
30 ms. So a stored block is decoded apart from the others, and equal blocks are one object for as long as any is in use.
"""

from typing import TYPE_CHECKING, TypeAlias
from weakref import WeakValueDictionary

from msgspec import Raw, msgpack

from .ground import BlockName
from .values import Coordinate

# For each block of the board that has any, the x1, y1, x2 and y2 of one segment after another.
Segments: TypeAlias = dict[BlockName, list[Coordinate]]

# The same in a field whose struct calls `share_blocks` in its `__post_init__`. msgspec leaves the blocks encoded.
if TYPE_CHECKING:
    SharedSegments: TypeAlias = Segments
else:
    SharedSegments = dict[BlockName, Raw]


class _Block(list[Coordinate]):
    __slots__ = ("__weakref__",)


_in_use = WeakValueDictionary[bytes, _Block]()
_decode = msgpack.Decoder(list[Coordinate]).decode


def share_blocks(blocks: Segments) -> None:
    """Puts the shared list in the place of each block. Raises ValidationError for one that could not be stored."""
    for name, block in blocks.items():
        if type(block) in (list, Raw):
            encoded = msgpack.encode(block)
            blocks[name] = _in_use.get(encoded) or _in_use.setdefault(encoded, _Block(_decode(encoded)))
