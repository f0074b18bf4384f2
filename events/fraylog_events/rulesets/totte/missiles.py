"""Range bands, loading and shooting."""

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import ClassVar, Literal, NamedTuple, Self, TypeAlias

from ...rules import Blow, Feat, Invalid, Remember, private
from .abilities import Damage, owned
from .checks import breaks_through
from .damage import miss, strike
from .hands import Wielded, take_up
from .options import TotteOptions, share
from .sheet import TotteFighter, TottePlay, TotteSheet, kit
from .weapons import Engine

# The weight of an engine's shot, against the one in the table.
Shot: TypeAlias = Literal["usual", "half", "double", "triple"]

_LOADING = "loading"
_STEPS_HEAVIER = {"half": -1, "usual": 0, "double": 1, "triple": 2}


class Band(NamedTuple):
    name: str
    ends: Fraction
    attack_penalty: int
    damage_penalty: int


_UNMEASURED = Band("range", Fraction(), 0, 0)


class Load(Feat, frozen=True, kw_only=True):
    """Spend the round loading. An attack with an unloaded weapon does the same."""

    wields: ClassVar[Wielded] = "missile weapon"

    @classmethod
    def is_of_use(cls, play: TottePlay, actor: TotteFighter) -> bool:
        return loading(actor, play.options) > 0

    def checked(self, actor: TotteFighter, options: TotteOptions) -> Self:
        if kit(actor.sheet).missile is None:
            raise Invalid("type", "there is nothing to load: put a missile weapon on the sheet first.")
        return self

    def resolve(self, play: TottePlay, actor: TotteFighter) -> None:
        weapon = take_up(play, actor, self.wields)
        left = loading(actor, play.options)
        if not left:
            play.report(actor, " has nothing to load.", result="aborted")
            return
        set_loading(play, actor, left - 1)
        progress = f"{left - 1} more to go" if left > 1 else "it is ready"
        play.report(
            actor, " spends the round loading", private(f" {weapon.in_words}: {progress}", actor), "."
        )


@lru_cache(maxsize=256)
def bands(long_range: int, options: TotteOptions) -> tuple[Band, ...]:
    short, medium = share(options.short_range), share(options.medium_range)
    return (
        Band("short range", long_range * short, options.short_attack_penalty, options.short_damage_penalty),
        Band("medium range", long_range * medium, 2, 1),
        Band("long range", Fraction(long_range), 3, 2),
        Band(
            "extreme range",
            Fraction(3 * long_range, 2),
            options.extreme_attack_penalty,
            options.extreme_damage_penalty,
        ),
    )


def band_at(metres: Fraction | int | None, long_range: int, options: TotteOptions) -> Band | None:
    """None is out of range. With no distance or no range to go by, there is no penalty."""
    if metres is None or not long_range:
        return _UNMEASURED
    return next((band for band in bands(long_range, options) if metres <= band.ends), None)


def rounds_to_load(sheet: TotteSheet, options: TotteOptions) -> int:
    weapon = kit(sheet).missile
    if not isinstance(weapon, Engine):
        return weapon.rate - 1 if weapon else 0
    rate = options.slow_rate if weapon.slow else weapon.rate
    short_handed = max(Fraction(weapon.crew, sheet.crew), Fraction(1)) if sheet.crew else 1
    return ceil(rate * short_handed) - 1


def loading(fighter: TotteFighter, options: TotteOptions) -> int:
    """Rounds of loading before the next shot. A change of weapon leaves no more than the new one takes."""
    left: int = fighter.slots.get(_LOADING, 0)
    return left and min(left, rounds_to_load(fighter.sheet, options))


def set_loading(play: TottePlay, fighter: TotteFighter, rounds: int) -> None:
    if rounds != fighter.slots.get(_LOADING, 0):
        play.apply(Remember(fighter.id, _LOADING, rounds or None))


def shoot(
    play: TottePlay, actor: TotteFighter, blow: Blow, damage: Damage, metres: int | None, shot: Shot
) -> None:
    target, attack = blow.target, blow.attack
    if not attack and kit(actor.sheet).missile is None:
        play.report(actor, " has nothing to shoot with.", result="aborted")
        return
    if not attack and loading(actor, play.options):
        Load().resolve(play, actor)
        return
    weapon = attack.weapon if attack else take_up(play, actor, "missile weapon")
    options, heavier = play.options, _STEPS_HEAVIER[shot] if isinstance(weapon, Engine) else 0
    long_range = weapon.range * (100 - heavier * options.shot_range_percent) // 100
    band = band_at(play.distance(actor, target) if metres is None else metres, long_range, options)
    if band is None:
        play.report(actor, " holds fire: ", target, " is out of range.", result="aborted", target=target)
        return
    if not attack:
        set_loading(play, actor, rounds_to_load(actor.sheet, play.options))
    if breaks_through(
        play,
        actor,
        target,
        weapon,
        "missile",
        (*blow.bonus(actor), actor.term(band.name, -band.attack_penalty)),
    ):
        edge = owned(
            actor.id, (band.name, -band.damage_penalty), (f"{shot} shot", heavier * options.shot_damage)
        )
        strike(play, actor, target, weapon, damage, edge)
    else:
        miss(play, actor, target, weapon)
