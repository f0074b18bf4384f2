"""Wounds and their penalties, the Death Test and the Consciousness Test."""

from collections import Counter
from functools import lru_cache

from ...rules import Afflict, Condition, Harm, Record, Wound, read_table
from .dice import is_certain, meets
from .ladder import rung
from .options import FudgeOptions
from .sheet import FudgeFighter, FudgePlay, trait

UNCONSCIOUS = "unconscious"
TREATED = "treated"


class Severity(Record, frozen=True):
    name: str
    damage: int
    death_test: str = ""


class _Table(Record, frozen=True):
    severities: tuple[Severity, ...]


_SEVERITIES = read_table(__package__, "wounds.toml", _Table).severities
SCRATCH, HURT, VERY_HURT, CRITICAL, MORTAL = _SEVERITIES
_IN_WORDS = {SCRATCH: "a Scratch", CRITICAL: "a Critical wound", MORTAL: "a Mortal wound"}
_RANK_BY_DAMAGE = [
    sum(damage >= each.damage for each in _SEVERITIES) - 1 for damage in range(MORTAL.damage + 1)
]


def severity(damage: int) -> Severity:
    return _SEVERITIES[_rank(damage)]


def recorded(damage: int) -> int:
    """Nothing is lighter than a Scratch or worse than Mortal."""
    return min(max(damage, SCRATCH.damage), MORTAL.damage)


@lru_cache(maxsize=1024)
def _ranks(wounds: tuple[Wound, ...]) -> dict[int, int]:
    """How many there are of each severity. Keeping this saves 7% of a forecast in which scratches pile up."""
    return Counter([_rank(wound.amount) for wound in wounds])


def penalty(fighter: FudgeFighter, options: FudgeOptions) -> int:
    if not fighter.wounds:
        return 0
    costs = (
        0,
        options.hurt_penalty,
        options.very_hurt_penalty,
        options.critical_penalty,
        options.critical_penalty,
    )
    ranks = _ranks(fighter.wounds)
    if options.worst_penalty_only:
        return costs[max(ranks)]
    return sum([costs[rank] * count for rank, count in ranks.items()])


def wound_points(fighter: FudgeFighter, options: FudgeOptions) -> int:
    points = (
        0,
        options.hurt_points,
        options.very_hurt_points,
        options.critical_points,
        options.critical_points,
    )
    return sum([points[rank] * count for rank, count in _ranks(fighter.wounds).items()])


def needs_care(wound: Wound) -> bool:
    return wound.amount >= HURT.damage and TREATED not in wound.tags


@lru_cache(maxsize=256)
def describe(wound: Wound) -> str:
    return severity(wound.amount).name + (", treated" if TREATED in wound.tags else "")


def inflict(play: FudgePlay, target: FudgeFighter, damage: int) -> str:
    """Deals a wound, with its Death Test, and says what came of it."""
    wound = severity(damage)
    words = _IN_WORDS.get(wound, wound.name)
    if wound.death_test and not passes_death_test(play, target, wound):
        play.apply(Harm(target.id, Wound(MORTAL.damage)))
        return f"{words}, and a failed Death Test makes it Mortal"
    play.apply(Harm(target.id, Wound(recorded(damage))))
    return words


def passes_death_test(play: FudgePlay, fighter: FudgeFighter, wound: Severity) -> bool:
    capacity = trait(fighter, "Damage Capacity", fighter.sheet.damage_capacity)
    return meets(play, fighter, "Death Test", [capacity], rung(wound.death_test))


def may_pass_out(fighter: FudgeFighter, options: FudgeOptions) -> bool:
    if fighter.out or not any(map(needs_care, fighter.wounds)):
        return False
    stamina, level = rung(fighter.sheet.stamina), _consciousness_level(fighter, options)
    return stamina < level or not is_certain(stamina, level)


def take_consciousness_test(play: FudgePlay, fighter: FudgeFighter) -> None:
    stamina = trait(fighter, "Stamina", fighter.sheet.stamina)
    if meets(play, fighter, "Consciousness Test", [stamina], _consciousness_level(fighter, play.options)):
        play.report(fighter, " fights off the pain and stays conscious.", result="success")
        return
    play.apply(Afflict(fighter.id, Condition(UNCONSCIOUS, play.options.unconscious_rounds or None)))
    play.report(fighter, " sways and passes out.", result="failure")


def _consciousness_level(fighter: FudgeFighter, options: FudgeOptions) -> int:
    return wound_points(fighter, options) - 4


@lru_cache(maxsize=256)
def _rank(damage: int) -> int:
    return _RANK_BY_DAMAGE[recorded(damage)]
