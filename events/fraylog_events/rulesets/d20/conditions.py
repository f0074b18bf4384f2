"""The game's conditions, and what each does to a roll of the d20."""

from ...rules import Condition, StandingModifier, condition_key
from .figures import D20Fighter

PRONE, GRAPPLED, CHARMED, CONCENTRATING = "Prone", "Grappled", "Charmed", "Concentrating"
DODGING, DISENGAGED, READY, HELPED, HIDDEN = "Dodging", "Disengaged", "Ready", "Helped", "Hidden"
BLESSED, BANED = "Blessed", "Baned"
DYING, STABLE, DEAD = "dying", "stable", "dead"

_HELPLESS = "attacks on it have advantage, and it fails STR and DEX saves"
_SENSELESS = f"{_HELPLESS}; a hit from beside it is critical"

STOCK = (
    Condition("Blinded", note="attacks with disadvantage, and attacks on it have advantage"),
    Condition(CHARMED, note="must not attack the charmer"),
    Condition("Deafened", note="cannot hear"),
    Condition("Exhaustion", note="disadvantage on ability checks; the GM applies higher levels"),
    Condition("Frightened", note="disadvantage on attacks and ability checks, and must not come nearer"),
    Condition(GRAPPLED, cannot_move=True),
    Condition("Incapacitated", cannot_act=True),
    Condition("Invisible", note="attacks with advantage, and attacks on it have disadvantage"),
    Condition("Paralysed", cannot_act=True, cannot_move=True, note=_SENSELESS),
    Condition("Petrified", cannot_act=True, cannot_move=True, note=f"{_HELPLESS}; it resists all damage"),
    Condition("Poisoned", note="disadvantage on attacks and ability checks"),
    Condition(
        PRONE, note="crawls, and attacks with disadvantage; easier to hit from beside it, harder from afar"
    ),
    Condition(
        "Restrained",
        cannot_move=True,
        note="disadvantage on attacks and DEX saves; attacks on it have advantage",
    ),
    Condition("Stunned", cannot_act=True, cannot_move=True, note=_HELPLESS),
    Condition("Unconscious", cannot_act=True, cannot_move=True, note=_SENSELESS),
    Condition("Asleep", cannot_act=True, cannot_move=True, ends_when_harmed=True, note=_SENSELESS),
    Condition("Burning", harm="1d4[fire]"),
    Condition("Advantage", note="on attacks, saves and ability checks"),
    Condition("Disadvantage", note="on attacks, saves and ability checks"),
    Condition(BLESSED, note="adds a d4 to attacks and saves"),
    Condition(BANED, note="takes a d4 off attacks and saves"),
    Condition("Shielded", modifiers=(StandingModifier("ac", 5),)),
    Condition("Warded", modifiers=(StandingModifier("ac", 2),)),
    Condition("Blurred", note="attacks on it have disadvantage"),
    Condition("Outlined", note="attacks on it have advantage"),
    Condition("Exposed", note="the next attack on it has advantage"),
    Condition("Rattled", note="its next attack has disadvantage"),
    Condition(DODGING, note="attacks on it have disadvantage, and it has advantage on DEX saves"),
    Condition(DISENGAGED, note="draws no opportunity attacks"),
    Condition(HELPED, note="its next attack has advantage"),
    Condition(HIDDEN, note="its next attack has advantage, and attacks on it have disadvantage"),
    Condition(READY, note="can take one action outside its turn, as a reaction"),
    Condition(CONCENTRATING, note="damage calls for a CON save"),
)
SITUATIONAL = (
    PRONE,
    GRAPPLED,
    DODGING,
    DISENGAGED,
    READY,
    HELPED,
    HIDDEN,
    "Advantage",
    "Disadvantage",
    "Exposed",
    "Rattled",
    "Shielded",
)


def _keys(*names: str) -> frozenset[str]:
    return frozenset(map(condition_key, names))


BOONS = _keys(BLESSED, "Shielded", "Warded", "Blurred", "Invisible", "Advantage", HELPED)
SENSELESS = _keys("Paralysed", "Unconscious", "Asleep")
HELPLESS = SENSELESS | _keys("Petrified", "Stunned")
HELPS_ATTACKS = _keys("Invisible", HIDDEN, HELPED, "Advantage")
HINDERS_ATTACKS = _keys("Blinded", "Frightened", "Poisoned", PRONE, "Restrained", "Rattled", "Disadvantage")
EASY_TO_HIT = HELPLESS | _keys("Blinded", "Restrained", "Outlined", "Exposed")
HARD_TO_HIT = _keys("Invisible", HIDDEN, "Blurred")
HINDERS_CHECKS = _keys("Exhaustion", "Frightened", "Poisoned", "Disadvantage")
# These last for one attack by their bearer, and for one on it.
SPENT_BY_ATTACKING, SPENT_BY_BEING_ATTACKED = _keys(HELPED, HIDDEN, "Rattled"), _keys("Exposed")


def held(fighter: D20Fighter, keys: frozenset[str]) -> list[str]:
    """The names of those of the fighter's conditions that are among `keys`."""
    return [each.name for each in fighter.conditions if condition_key(each.name) in keys]


def is_down(fighter: D20Fighter) -> bool:
    """At 0 hit points, and not dead."""
    return fighter.out in (DYING, STABLE)


def is_dodging(fighter: D20Fighter) -> bool:
    return fighter.has(DODGING) and not any(
        each.cannot_act or each.cannot_move for each in fighter.conditions
    )
