"""What a replay file holds. Its frames count from 1, and every `seq` in it is the number of a frame."""

from typing import Any, NotRequired, TypedDict

from ..views.shapes import Card, FightSummary, Mark

# JSON has no empty byte string, so this deletes a key in a frame's patch.
DELETED = {"$deleted": True}


class RecordedFrame(TypedDict):
    # The first is a whole view.
    patch: dict[str, Any]
    label: str
    cards: NotRequired[list[Card]]


class RareRoll(TypedDict):
    seq: int
    # Such as "Maren's attack: 8 8 7 2".
    text: str
    lucky: bool
    # The exact chance of a roll at least as lucky, or as unlucky, such as "1/64".
    chance: str


class PlayerLuck(TypedDict):
    name: str
    rolls: int
    # The share of all possible rolls that theirs beat, on average, with ties as halves. Chance alone gives 0.5.
    beat: float


class ChancePoint(TypedDict):
    seq: int
    fight: int
    # In the order of `Chances.sides`.
    wins: list[float]


class Chances(TypedDict):
    """Each side's chance to win, from at least `fights` forecast fights at each point."""

    sides: list[str]
    fights: int
    points: list[ChancePoint]


class RecordedMap(TypedDict):
    """The tiles of a map as they were seen up to the frame `until`."""

    image: str
    until: int
    # Tiles finer than this level are left out.
    level: int
    # By "LEVEL/X/Y", a place in `Recording.images`. A tile that is all covered is missing.
    tiles: dict[str, int]


class Recording(TypedDict):
    name: str
    rules: str
    credit: str
    harm_unit: str
    tells_all: bool
    frames: list[RecordedFrame]
    marks: list[Mark]
    summaries: list[FightSummary]
    rare_rolls: list[RareRoll]
    luck: list[PlayerLuck]
    # It is null where a sheet is secret, or where not enough fights could be forecast in time.
    chances: Chances | None
    maps: list[RecordedMap]
    # By a token's picture, a place in `images`, which are `data:` addresses.
    pictures: dict[str, int]
    images: list[str]
