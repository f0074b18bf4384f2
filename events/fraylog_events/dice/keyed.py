"""The server's dice. A roll has a key, and its faces are those entered or logged for that key, or else a keyed hash."""

import hmac
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from ..model.outcomes import DiceKey, Rolled, Sides
from ..model.state import Fight, Position
from ..prompts import Prompts
from .entered import EnteredFaces, read_face
from .logged import LoggedRolls
from .rolls import Roll, faces_of

T = TypeVar("T", bound=Hashable)


def keyed_face(seed: bytes, key: DiceKey, sides: Sides, index: int) -> int:
    message = f"{key.round}|{key.shared.roller}|{key.purpose}|{key.opponent}|{key.occurrence}|{sides}|{index}"
    faces = faces_of(sides)
    return faces[int.from_bytes(hmac.digest(seed, message.encode(), "sha256")) % len(faces)]


def throw_keyed(roll: Roll[T], seed: bytes, key: DiceKey) -> tuple[T, Rolled]:
    """A roll outside the fight, such as one in chat."""
    throw = _Throw(seed, key, key.purpose)
    return roll.throw(throw.draw), throw.as_rolled(roll)


class KeyedDice:
    """`recorded` holds the rolls of an entry that is decided again. `logged` gives a round's others, best first."""

    def __init__(
        self,
        seed_at: Callable[[Position], bytes],
        recorded: LoggedRolls | None = None,
        logged: Callable[[int], Sequence[LoggedRolls]] = lambda _: (),
    ) -> None:
        self.seed_at = seed_at
        self.recorded = [recorded] if recorded else []
        self.logged = logged

    def roller(self, fight: Fight, prompts: Prompts | None = None) -> "KeyedRoller":
        return KeyedRoller(self, fight, prompts or Prompts())


class KeyedRoller:
    """Makes the rolls against one state of the fight."""

    def __init__(self, dice: KeyedDice, fight: Fight, prompts: Prompts) -> None:
        self._dice = dice
        self._fight = fight
        self._prompts = prompts
        self._taken: set[DiceKey] = set()

    @cached_property
    def _seed(self) -> bytes:
        return self._dice.seed_at(self._fight.position)

    @cached_property
    def _sources(self) -> tuple[list[LoggedRolls], list[LoggedRolls], list[LoggedRolls]]:
        """The logged rolls of the pause; those with the entry's own; and all. Empty ones are left out."""
        dice, prompts = self._dice, self._prompts
        pinned = [prompts.made, prompts.requested]
        binding = [prompts.made, *dice.recorded, prompts.requested]
        return _filled(pinned), _filled(binding), _filled([*binding, *dice.logged(self._fight.round)])

    def roll(
        self,
        roll: Roll[T],
        roller: str,
        purpose: str,
        opponent: str,
        secret: bool,
        matters: Callable[[T], Hashable] | None,
        name: str,
    ) -> tuple[T, Rolled | None]:
        fight, prompts = self._fight, self._prompts
        interview = prompts.interview
        if interview and not interview.reaches(roller, purpose):
            return interview.guess(roll), None
        pinned, binding, sources = self._sources
        found = self._key(DiceKey(fight.position.round, roller, purpose, opponent, 0), sources)
        self._taken.add(found.shared)
        key = found if found.roller == roller else replace(found, roller=roller)

        asker = interview if interview and interview.wants(key, opponent, name) else None
        earlier = _under(found, binding if asker and asker.asked.anew else sources)
        if asker and earlier:
            # A request that is open stays so, even if another line holds the rest of its faces.
            earlier = [earlier[0] if _under(found, binding) else _most_complete(earlier)]
        throw = _Throw(self._seed, key, name, earlier, stops=asker is not None)
        if pinned or prompts.entered.has_any(key):
            throw.enter(prompts.entered, _under(key, pinned))
        try:
            value = roll.throw(throw.draw)
        except _OutOfFaces as stop:
            assert asker
            asker.request(throw.as_rolled(roll, secret, prompts.occasion), name, stop.sides, opponent)
            return asker.guess(roll), None
        rolled = throw.as_rolled(roll, secret, prompts.occasion)
        if interview:
            interview.thrown[key] = rolled
        # A roll of format 1 comes out as it was stored.
        return value, replace(rolled, occasion=None) if earlier and earlier[0].occasion is None else rolled

    def _key(self, wanted: DiceKey, sources: Sequence[LoggedRolls]) -> DiceKey:
        """That of the logged roll which this one repeats, or else one that no other roll has."""
        for source in sources:
            if key := source.find(wanted, self._prompts.occasion, self._is_used):
                return key
        key = wanted
        while self._is_used(key) or (sources and _under(key, sources)):
            key = replace(key, occurrence=key.occurrence + 1)
        return key

    def _is_used(self, key: DiceKey) -> bool:
        interview = self._prompts.interview
        is_reserved = interview is not None and key.shared in interview.reserved
        return key.shared in self._taken or is_reserved or self._fight.has_rolled(key)


def _filled(sources: Sequence[LoggedRolls]) -> list[LoggedRolls]:
    return [source for source in sources if source.by_key]


def _under(key: DiceKey, sources: Sequence[LoggedRolls]) -> list[Rolled]:
    return [source.by_key[key] for source in sources if key in source.by_key]


def _most_complete(rolls: Sequence[Rolled]) -> Rolled:
    """The first of them, or if its line was left while it was still asked for, the same roll as another finished it."""
    begun = rolls[0].faces
    return max(
        [each for each in rolls if each.faces[: len(begun)] == begun], key=lambda each: len(each.faces)
    )


class _OutOfFaces(Exception):
    def __init__(self, sides: Sides) -> None:
        self.sides = sides


class _Throw:
    """Finds the faces of one roll, die by die. Those from real dice always come first."""

    def __init__(
        self, seed: bytes, key: DiceKey, name: str, earlier: Sequence[Rolled] = (), *, stops: bool = False
    ) -> None:
        """With `stops`, a face that nobody has given is asked for, and not rolled."""
        self._seed = seed
        self._key = key
        self._earlier = earlier
        self._name = name
        self._stops = stops
        self._given: EnteredFaces | None = None
        self._pinned: Sequence[Rolled] = ()
        self._sides: list[Sides] = []
        self._faces: list[int] = []
        self._real = 0

    def enter(self, given: EnteredFaces, pinned: Sequence[Rolled]) -> None:
        """Lets in real dice, and those that a pause holds."""
        self._given, self._pinned = given, pinned

    def draw(self, sides: Sides) -> int:
        index = len(self._faces)
        found = self._entered(self._given, sides, index) if self._given else None
        if found := found or self._logged(sides, index, self._earlier):
            face = read_face(found[0], sides, self._name)
            self._real += found[1]
        elif self._stops:
            del self._sides[self._real :], self._faces[self._real :]
            raise _OutOfFaces(sides)
        else:
            face = keyed_face(self._seed, self._key, sides, index)
        self._faces.append(face)
        self._sides.append(sides)
        return face

    def as_rolled(self, roll: Roll[T], secret: bool = False, occasion: str | None = None) -> Rolled:
        sides, faces = tuple(self._sides), tuple(self._faces)
        return Rolled(self._key, roll.notation, sides, faces, self._real, secret, occasion)

    def _entered(self, given: EnteredFaces, sides: Sides, index: int) -> tuple[int, bool] | None:
        """Faces for this very roll come first. Those that a pause holds stand, whatever is in the roller's queue."""
        if index > self._real:
            return None
        named = given.named.get(self._key, ())
        if index < len(named):
            return named[index], True
        if found := self._logged(sides, index, self._pinned):
            return found
        queued = given.take(self._key.roller)
        return None if queued is None else (queued, True)

    def _logged(self, sides: Sides, index: int, rolls: Sequence[Rolled]) -> tuple[int, bool] | None:
        for rolled in rolls:
            is_real = index < rolled.entered
            fits = index < len(rolled.faces) and rolled.sides[index : index + 1] == (sides,)
            if fits and not (is_real and index > self._real):
                return rolled.faces[index], is_real
        return None
