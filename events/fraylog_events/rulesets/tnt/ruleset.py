"""The ruleset: its feats, its initiative and the end of its rounds."""

from collections.abc import Mapping, Sequence

from ...rules import (
    Act,
    Feat,
    Initiative,
    Luck,
    Remember,
    Ruleset,
    Save,
    Vitals,
    Wait,
    is_distant,
    read_examples,
    total,
)
from .attack import Attack, Defend, SetGuard
from .rolls import DARO
from .saves import Improvise, Stunt, saves
from .scores import GUARD, assess, missile_of
from .sheet import TntFighter, TntOptions, TntPlay, TntSheet, validated

_EXAMPLES, _PRESETS = read_examples(__package__)


class TunnelsAndTrolls(Ruleset[TntSheet, TntOptions]):
    id = "tnt"
    name = "Tunnels & Trolls"
    description = "Fistfuls of dice against Defense Scores. Share them between attack and guard; sixes sting."
    credit = "Defense Score variant by Nicholas Torbin Bergquist; Tunnels & Trolls is its owner's trademark"
    revision = 2

    sheet_type = TntSheet
    options_type = TntOptions
    feats = (Attack, Defend, Stunt, Act, Improvise, Wait, SetGuard)
    health_stat = "health"
    checks = ("attack", "defense", "save", "initiative")
    saves = ("lk", "con", "dex", "str", "int", "spd", "cha")
    save_difficulty = "The level of the saving roll. Left empty, 1."
    hindrance = 5
    burning = "1d6"
    examples = _EXAMPLES
    presets = _PRESETS

    def validate_sheet(self, sheet: TntSheet, options: TntOptions) -> TntSheet:
        return validated(sheet)

    def assess(self, fighter: TntFighter, options: TntOptions) -> Vitals:
        return assess(fighter, options)

    def initiative(self, play: TntPlay, fighters: Sequence[TntFighter]) -> Mapping[str, Initiative]:
        return {fighter.id: _place(play, fighter, _speed(play, fighter)) for fighter in fighters}

    def reorder(self, play: TntPlay, fighter: TntFighter, place: Initiative) -> Initiative:
        return _place(play, fighter, place.value)

    def attack_on(self, play: TntPlay, actor: TntFighter, foe: TntFighter) -> Feat:
        shoots = missile_of(actor.sheet) and is_distant(play, actor, foe)
        return Attack(target=foe.id, mode="missile" if shoots else "hand")

    def save(self, play: TntPlay, fighter: TntFighter, save: Save) -> bool:
        return saves(play, fighter, save.on, save.difficulty_or(1), save.term)

    def luck_in(self, purpose: str, notation: str) -> Luck | None:
        return Luck(DARO) if notation == DARO.notation else super().luck_in(purpose, notation)

    def end_round(self, play: TntPlay) -> None:
        play.apply(*[Remember(fighter.id, GUARD) for fighter in play.fighters if GUARD in fighter.slots])


def _place(play: TntPlay, fighter: TntFighter, value: int) -> Initiative:
    feat = fighter.feat
    casts = isinstance(feat, Act) and play.options.acts_first
    if casts or (isinstance(feat, Attack) and feat.is_shot(fighter.sheet)):
        return Initiative(value, band=-1, label=f"{value}, ahead of melee")
    return Initiative(value)


def _speed(play: TntPlay, fighter: TntFighter) -> int:
    """Its parts go on the card."""
    method, terms, rolled = play.options.initiative, [fighter.term("SPD", fighter.sheet.spd)], 0
    if method == "keep" and fighter.initiative:
        terms = [fighter.term("kept from the last round", fighter.initiative.value)]
    elif method != "spd":
        rolled = play.roll(DARO, fighter, "initiative")
    terms += play.modifiers(fighter, "initiative")
    play.check("initiative", terms, total=rolled + total(terms))
    play.report(fighter)
    return rolled + total(terms)
