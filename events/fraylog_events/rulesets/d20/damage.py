"""Damage and its types, temporary hit points, healing, and life at 0 hit points."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from ...rules import Relieve, Remember, Save, Term, Wound, give_named, private, total
from ...rules.health import MAX_AMOUNT, heal_within, wound_within
from .checks import D20, luck, makes_save
from .conditions import CONCENTRATING, DEAD, DYING, PRONE, STABLE
from .figures import D20Fighter, D20Play, DamageType

# Slots. The second holds DEAD, STABLE, or the successes and failures of one who is dying.
TEMPORARY, AT_ZERO = "temporary hit points", "at zero"
# It is set from a blow that stops regeneration until the next turn.
SEARED = "seared"
# What dealt the damage, besides the kinds of weapon.
SPELL, OTHER = "spell", "other"

Defence: TypeAlias = (
    DamageType
    | Literal[
        "nonmagical weapons",
        "nonmagical weapons, unless silvered",
        "nonmagical weapons, unless adamantine",
        "spells",
    ]
)
_PHYSICAL = ("bludgeoning", "piercing", "slashing", "")
# The sources that each of these defences is good against.
_BY_SOURCE = {
    "nonmagical weapons": ("ordinary", "silvered", "adamantine"),
    "nonmagical weapons, unless silvered": ("ordinary", "adamantine"),
    "nonmagical weapons, unless adamantine": ("ordinary", "silvered"),
}


def hit_points(fighter: D20Fighter) -> int:
    return max(0, fighter.sheet.hp - fighter.damage)


def state_at_zero(fighter: D20Fighter) -> str:
    noted = fighter.slots.get(AT_ZERO)
    if noted is None:
        return DYING if _makes_death_saves(fighter) else DEAD
    return noted if isinstance(noted, str) else DYING


def death_saves(fighter: D20Fighter) -> tuple[int, int]:
    """Successes and failures."""
    noted = fighter.slots.get(AT_ZERO)
    return (noted[0], noted[1]) if isinstance(noted, list) else (0, 0)


def hurt(
    play: D20Play,
    target: D20Fighter,
    parts: Sequence[tuple[int, str]],
    source: str = OTHER,
    *,
    critical: bool = False,
) -> str:
    """Deals amounts of some types as one blow, and returns words for what got through."""
    target, amount, words, felt = play.current(target), 0, [], set()
    for rolled, kind in parts:
        taken, why = _after_defences(target, rolled, kind, source)
        amount += taken
        felt |= {kind} if taken else set()
        words.append(f"{taken} {kind or 'damage'}{why}")
    told = " and ".join(words)
    if not amount:
        return told
    if not felt.isdisjoint(target.sheet.regeneration_stopped_by):
        play.apply(Remember(target.id, SEARED, True))
    if temporary := target.slots.get(TEMPORARY, 0):
        play.apply(Remember(target.id, TEMPORARY, max(0, temporary - amount) or None))
        told += f", {min(temporary, amount)} of it off temporary hit points"
    left, through = hit_points(target), min(amount - temporary, MAX_AMOUNT)
    if not left:
        return told + _hurt_at_zero(play, target, through, critical)
    if through >= left and not critical and "radiant" not in felt and _will_not_fall(play, target, amount):
        through, told = left - 1, f"{told}, and it stays up with 1 hit point"
    if through <= 0:
        play.apply(*[Relieve(target.id, each.name) for each in target.conditions if each.ends_when_harmed])
    else:
        wound_within(play, target, Wound(through, parts[0][1] or "wound"), left)
        if through >= left:
            _drop(play, target, through - left)
            return told
    if target.conditions and target.has(CONCENTRATING):
        _keep_concentrating(play, target, amount)
    return told


def heal(play: D20Play, target: D20Fighter, amount: int) -> int:
    target = play.current(target)
    if amount and AT_ZERO in target.slots:
        play.apply(Remember(target.id, AT_ZERO))
    return heal_within(play, target, amount, target.sheet.hp)


def give_temporary(play: D20Play, target: D20Fighter, amount: int) -> str:
    """They do not add up: the larger number stays."""
    had = target.slots.get(TEMPORARY, 0)
    play.apply(Remember(target.id, TEMPORARY, max(had, amount) or None))
    return f"{amount} temporary hit points" if amount >= had else f"keeps {had} temporary hit points"


def regenerate(play: D20Play, fighter: D20Fighter) -> None:
    if SEARED in fighter.slots:
        play.apply(Remember(fighter.id, SEARED))
        play.report(fighter, " does not regenerate in this turn.", form="secret")
    elif healed := heal(play, fighter, fighter.sheet.regeneration):
        play.report(fighter, " mends", private(f": {healed} healed", fighter), ".", target=fighter)


def roll_death_save(play: D20Play, fighter: D20Fighter) -> None:
    terms = [*play.modifiers(fighter, "save"), *luck(play, fighter, "death save")]
    face = play.roll(D20, fighter, "death save")
    passed = face == 20 or (face > 1 and face + total(terms) >= 10)
    play.check(
        "death save",
        terms,
        [Term("DC", 10)],
        total=face + total(terms),
        verdict="success" if passed else "failure",
    )
    successes, failures = death_saves(fighter)
    successes, failures = (successes + 1, failures) if passed else (successes, failures + 1 + (face == 1))
    if face == 20:
        heal(play, fighter, 1)
        words = " comes round, with one hit point."
    else:
        state = DEAD if failures >= 3 else STABLE if successes >= 3 else [successes, failures]
        play.apply(Remember(fighter.id, AT_ZERO, state))
        ending = " and dies" if state == DEAD else " and is stable" if state == STABLE else ""
        words = (
            f" {'makes' if passed else 'fails'} a death save{', which counts twice,' * (face == 1)}{ending}".rstrip(
                ","
            )
            + "."
        )
    play.report(fighter, words, result="success" if passed else "failure", target=fighter)


def _will_not_fall(play: D20Play, target: D20Fighter, amount: int) -> bool:
    return "undead fortitude" in target.sheet.features and makes_save(
        play, target, Save("Con", 5 + amount, target.id), "save to stay up"
    )


def _makes_death_saves(fighter: D20Fighter) -> bool:
    return fighter.is_hero if fighter.sheet.at_zero == "usual" else fighter.sheet.at_zero == "death saves"


def _after_defences(target: D20Fighter, amount: int, kind: str, source: str) -> tuple[int, str]:
    sheet, why = target.sheet, ""
    is_stone = bool(target.conditions) and target.has("Petrified")
    if _covers(sheet.immunities, kind, source) or (is_stone and kind == "poison"):
        return 0, " (immune)"
    if is_stone or _covers(sheet.resistances, kind, source):
        amount, why = amount // 2, " (resisted)"
    if _covers(sheet.vulnerabilities, kind, source):
        amount, why = amount * 2, f"{why} (vulnerable)"
    return amount, why


def _covers(defences: Sequence[str], kind: str, source: str) -> bool:
    return bool(defences) and any(
        each == kind
        or (kind in _PHYSICAL and source in _BY_SOURCE.get(each, ()))
        or (each, source) == ("spells", SPELL)
        for each in defences
    )


def _drop(play: D20Play, target: D20Fighter, beyond: int) -> None:
    lives = _makes_death_saves(target) and beyond < target.sheet.hp
    play.apply(Remember(target.id, AT_ZERO, [0, 0] if lives else DEAD))
    if lives:
        give_named(play, target, PRONE)


def _hurt_at_zero(play: D20Play, target: D20Fighter, amount: int, critical: bool) -> str:
    if amount <= 0 or state_at_zero(target) == DEAD:
        return ""
    successes, failures = death_saves(target)
    failures += 1 + critical
    dies = failures >= 3 or amount >= target.sheet.hp
    play.apply(Remember(target.id, AT_ZERO, DEAD if dies else [successes, failures]))
    return (
        ", which is fatal"
        if dies
        else ", and two death saves failed"
        if critical
        else ", and a death save failed"
    )


def _keep_concentrating(play: D20Play, target: D20Fighter, amount: int) -> None:
    if not makes_save(play, target, Save("Con", max(10, amount // 2), target.id), "concentration"):
        play.apply(Relieve(target.id, CONCENTRATING))
