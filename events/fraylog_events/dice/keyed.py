"""The server's dice: each face is a keyed hash of the seed and of what the roll is for."""

import hmac
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from ..errors import Invalid
from ..model.outcomes import DiceKey, Rolled, Sides
from ..model.state import Fight, Position, roll_counter
from .rolls import Roll, faces_of

T = TypeVar("T", bound=Hashable)


def keyed_face(seed: bytes, key: DiceKey, sides: Sides, index: int) -> int:
    message = f"{key.round}|{key.roller}|{key.purpose}|{key.opponent}|{key.occurrence}|{sides}|{index}"
    faces = faces_of(sides)
    return faces[int.from_bytes(hmac.digest(seed, message.encode(), "sha256")) % len(faces)]


class KeyedDice:
    """The dice of one command. A face is the first of: pinned by a pause, entered, `recorded`, hashed."""

    def __init__(
        self,
        seed_at: Callable[[Position], bytes],
        entered: Mapping[str, Sequence[int]] | None = None,
        recorded: Mapping[DiceKey, Rolled] | None = None,
    ) -> None:
        self.thrown: list[Rolled] = []
        self._seed_at = seed_at
        self._entered = (
            {roller: list(reversed(faces)) for roller, faces in entered.items()} if entered else {}
        )
        self._recorded = recorded or {}

    def roller(self, fight: Fight, pinned: Iterable[Rolled] = ()) -> "KeyedRoller":
        return KeyedRoller(self, fight, {rolled.key: rolled for rolled in pinned})

    def finish(self) -> None:
        """Raises Invalid if entered faces are left over."""
        left = [str(face) for faces in self._entered.values() for face in reversed(faces)]
        if left:
            raise Invalid("dice", f"no roll called for these faces: {', '.join(left[:20])}.")

    def throw(
        self,
        roll: Roll[T],
        key: DiceKey,
        position: Position,
        *,
        secret: bool = False,
        pinned: Rolled | None = None,
    ) -> tuple[T, Rolled]:
        seed = self._seed_at(position)
        queue = self._entered.get(key.roller)
        earlier = pinned or (None if queue else self._recorded.get(key))
        drawn: list[Sides] = []
        faces: list[int] = []
        entered = 0

        def draw(sides: Sides) -> int:
            nonlocal entered
            index = len(faces)
            if earlier and index < len(earlier.faces) and earlier.sides[index] == sides:
                face = earlier.faces[index]
                entered += index < earlier.entered
            elif queue:
                face = queue.pop()
                entered += 1
            else:
                face = keyed_face(seed, key, sides, index)
            if face not in faces_of(sides):
                raise Invalid("dice", f"a d{sides} cannot show {face}.")
            drawn.append(sides)
            faces.append(face)
            return face

        value = roll.throw(draw)
        rolled = Rolled(key, roll.notation, tuple(drawn), tuple(faces), entered, secret)
        self.thrown.append(rolled)
        return value, rolled


class KeyedRoller:
    """Names each roll made against one state of the fight."""

    def __init__(self, dice: KeyedDice, fight: Fight, pinned: Mapping[DiceKey, Rolled]) -> None:
        self._dice = dice
        self._fight = fight
        self._pinned = pinned
        self._counts: dict[str, int] = {}

    def roll(
        self,
        roll: Roll[T],
        roller: str,
        purpose: str,
        opponent: str,
        secret: bool,
        matters: Callable[[T], Hashable] | None,
    ) -> tuple[T, Rolled]:
        counter = roll_counter(roller, purpose, opponent)
        occurrence = self._counts.get(counter) or self._fight.rolled.get(counter, 0)
        self._counts[counter] = occurrence + 1
        key = DiceKey(self._fight.round, roller, purpose, opponent, occurrence)
        return self._dice.throw(roll, key, self._fight.position, secret=secret, pinned=self._pinned.get(key))
