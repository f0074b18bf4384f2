"""Formations, their flanks, and how many attackers can get at one defender."""

from collections.abc import Sequence
from math import atan2, degrees, dist, isclose
from typing import Annotated, Literal, TypeAlias

from ...rules import Afflict, Condition, Feat, Relieve, Remember, about
from .options import TotteOptions
from .sheet import TotteFighter, TottePlay

Approach: TypeAlias = Literal["auto", "front", "flank", "rear"]

IN_FORMATION = "in formation"
NARROW_PLACE = "narrow place"
BACK_COVERED = "back covered"
ROOM_FOR_MORE = "room for more attackers"
CONDITIONS = (IN_FORMATION, NARROW_PLACE, BACK_COVERED, ROOM_FOR_MORE)

FORMATION_ROOM = 3

# The slot that holds whom the fighter last attacked in the flank or rear, and where both stood.
_OUTFLANKS = "outflanks"
# Wide enough to take in the diagonal cells of a square grid and the three forward cells of a hex grid.
_FRONT_DEGREES = 65
# In cells. `Play.around` allows for half the width of other tokens, and `_beside` for a quarter more.
_WIDEST_TOKEN = 20
# How far from the line of a formation an enemy can stand and still be at its end.
_FLANK_DEGREES = 25


class FormUp(Feat, frozen=True, kw_only=True):
    """Take a place in a formation. It holds while at least two of a side stand in it."""

    leave: Annotated[bool, about("Step out of the formation instead.")] = False

    def resolve(self, play: TottePlay, actor: TotteFighter) -> None:
        play.apply(
            Relieve(actor.id, IN_FORMATION) if self.leave else Afflict(actor.id, Condition(IN_FORMATION))
        )
        play.report(actor, " leaves the formation." if self.leave else " forms up.")


def is_formation_fight(
    play: TottePlay, actor: TotteFighter, target: TotteFighter, approach: Approach
) -> bool:
    """A formation on either side makes it one, but a formation fights only forward."""
    if approach in ("flank", "rear") or not (_may_have_a_front(actor) or _may_have_a_front(target)):
        return False
    fronts = [
        approach == "front" or _faces(one, line, other)
        for one, other in ((target, actor), (actor, target))
        if (line := _comrades(play, one)) or (one.conditions and one.has(NARROW_PLACE))
    ]
    return bool(fronts) and all(fronts)


def remember_approach(play: TottePlay, actor: TotteFighter, target: TotteFighter, approach: Approach) -> None:
    """An attacker stays in the flank or rear until its next attack, or until one of the two moves."""
    if approach in ("flank", "rear"):
        play.apply(Remember(actor.id, _OUTFLANKS, _places(actor, target)))
    elif _OUTFLANKS in actor.slots:
        play.apply(Remember(actor.id, _OUTFLANKS))


def has_outflanked(attacker: TotteFighter, defender: TotteFighter) -> bool:
    return _OUTFLANKS in attacker.slots and attacker.slots[_OUTFLANKS] == _places(attacker, defender)


def _places(attacker: TotteFighter, defender: TotteFighter) -> list[object]:
    return [defender.id, *(attacker.centre or ()), *(defender.centre or ())]


def room_around(target: TotteFighter, attacker: TotteFighter, options: TotteOptions) -> int:
    """How many of the attacker's size can get at the target hand to hand in one round."""
    room = 6 + options.room_per_size * max(0, target.sheet.size - attacker.sheet.size)
    return 2 * room // 3 if target.has(BACK_COVERED) else room


def stand_opposite(play: TottePlay, actor: TotteFighter, target: TotteFighter) -> bool:
    """In a formation, only the one opposite an enemy and the two beside them can fight that enemy."""
    if not _can_engage(actor, _line_of(play, actor), target):
        return False
    # Someone who has not yet come up to a line can still choose where to meet it.
    line = _line_of(play, target)
    return not any(_beside(actor, each) for each in line) or _can_engage(target, line, actor)


def line_has_met(play: TottePlay, actor: TotteFighter, enemy: TotteFighter) -> bool:
    """Whether the enemy is at the front of an unbroken line that the actor stands in."""
    if not _lines_up(actor) or enemy.has(ROOM_FOR_MORE):
        return False
    # A comrade in hiding must not show by keeping the others in their places.
    apart = [each for each in _line_of(play, actor)[1:] if not play.is_hiding(each) and each.centre]
    line = [actor]
    for fighter in line:
        line += [each for each in apart if _beside(fighter, each)]
        apart = [each for each in apart if not _beside(fighter, each)]
    return any(_beside(each, enemy) and _faces(each, line, enemy) for each in line[1:])


def _line_of(play: TottePlay, fighter: TotteFighter) -> list[TotteFighter]:
    """The fighter's whole formation, the fighter included."""
    line = {fighter.id: fighter}
    waiting = [fighter]
    while waiting:
        joined = [each for each in _comrades(play, waiting.pop()) if each.id not in line]
        line |= {each.id: each for each in joined}
        waiting += [each for each in joined if not each.has(IN_FORMATION)]
    return list(line.values())


def _can_engage(fighter: TotteFighter, line: Sequence[TotteFighter], enemy: TotteFighter) -> bool:
    here, there = fighter.centre, enemy.centre
    if here is None or there is None:
        return True
    places = [each.centre for each in line if each.centre]
    nearest = min(dist(place, there) for place in places)
    for opposite in [place for place in places if isclose(dist(place, there), nearest)]:
        same_side = [each for each in places if _side(opposite, there, each) == _side(opposite, there, here)]
        if isclose(dist(here, opposite), min(dist(each, opposite) for each in same_side)):
            return True
    return False


def _side(start: tuple[float, float], end: tuple[float, float], point: tuple[float, float]) -> int:
    """1 or -1 for the two sides of the line from `start` to `end`, and 0 for a point on it."""
    cross = (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
    return (cross > 0) - (cross < 0)


def break_up(play: TottePlay, fallen: Sequence[TotteFighter]) -> None:
    """Ends the formations that these falls leave with fewer than two."""
    sides = {each.side for each in fallen if _lines_up(each)}
    for fighter in play.fighters if sides else ():
        alone = fighter.side in sides and not fighter.out and not _comrades(play, fighter)
        if alone and fighter.has(IN_FORMATION) and not fighter.has(NARROW_PLACE):
            play.apply(Relieve(fighter.id, IN_FORMATION))
            play.report(fighter, " stands alone: the formation is broken.")


def _may_have_a_front(fighter: TotteFighter) -> bool:
    return bool(fighter.conditions) or fighter.sheet.keeps_formation


def _lines_up(fighter: TotteFighter) -> bool:
    return fighter.sheet.keeps_formation or bool(fighter.conditions and fighter.has(IN_FORMATION))


def _comrades(play: TottePlay, fighter: TotteFighter) -> list[TotteFighter]:
    """Those who stand in formation with the fighter. The condition holds wherever the tokens are."""
    if not _lines_up(fighter):
        return []
    others = play.fighters
    if fighter.centre and not fighter.has(IN_FORMATION):
        near = play.around(fighter.centre, 0.75 * fighter.size + _WIDEST_TOKEN / 4, off_board=True)
        others = [each for each in near if _beside(fighter, each)]
    return [f for f in others if f.side == fighter.side and f.id != fighter.id and not f.out and _lines_up(f)]


def _beside(one: TotteFighter, other: TotteFighter) -> bool:
    if one.centre is None or other.centre is None:
        return True
    return dist(one.centre, other.centre) <= 0.75 * (one.size + other.size)


def _faces(fighter: TotteFighter, line: Sequence[TotteFighter], enemy: TotteFighter) -> bool:
    """By the token's facing; without one, only an enemy at the end of the line is on its flank."""
    here, there = fighter.centre, enemy.centre
    if here is None or there is None or here == there:
        return True
    towards = _bearing(here, there)
    if fighter.facing is not None:
        return _between(fighter.facing, towards) <= _FRONT_DEGREES
    beside = [each.centre for each in line if each.centre and each.centre != here and _beside(fighter, each)]
    return not beside or any(_between(_bearing(centre, here), towards) > _FLANK_DEGREES for centre in beside)


def _bearing(start: tuple[float, float], end: tuple[float, float]) -> float:
    return degrees(atan2(end[0] - start[0], start[1] - end[1]))


def _between(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)
