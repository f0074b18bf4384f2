"""The ruleset: its feats, stats and initiative."""

from collections.abc import Mapping, Sequence

from ...dice import Sum
from ...rules import (
    Act,
    Feat,
    Initiative,
    Luck,
    Ruleset,
    Save,
    Vitals,
    Wait,
    initiative_in_groups,
    read_examples,
    vigour_of,
)
from .armour import protection_of, validated
from .attack import Attack, Dodge, Improvise, Parry, makes_save
from .hit_roll import ADVANTAGE, DISADVANTAGE, HIT_ROLLS
from .morale import Morale, Rally, after_losses
from .sheet import LowArmourFighter, LowArmourOptions, LowArmourPlay, LowArmourSheet

_D6 = Sum(1, 6)
_EDGED_ROLLS = {rolls[edge].notation: rolls[edge] for rolls in HIT_ROLLS.values() for edge in (1, -1)}
_EXAMPLES, _PRESETS = read_examples(__package__)


class LowArmour(Ruleset[LowArmourSheet, LowArmourOptions]):
    id = "low-armour"
    name = "Low armour"
    description = (
        "Quick old-school fights in coats and breastplates: 3d6 against AC, and the margin is the damage."
    )
    credit = "Figures from the Shuttered Room blog"
    revision = 2

    sheet_type = LowArmourSheet
    options_type = LowArmourOptions
    feats = (Attack, Parry, Dodge, Act, Improvise, Wait, Morale, Rally)
    health_stat = "hp"
    checks = ("attack", "ac", "morale", "save")
    saves = ("poison", "paralysis", "breath", "spells", "death")
    save_difficulty = "The least that a Hit Roll must come to. Left empty, 11."
    conditions = situational_conditions = (ADVANTAGE, DISADVANTAGE)
    secret_rolls = (*Ruleset.secret_rolls, "save")
    examples = _EXAMPLES
    presets = _PRESETS

    def validate_sheet(self, sheet: LowArmourSheet, options: LowArmourOptions) -> LowArmourSheet:
        return validated(sheet, options)

    def assess(self, fighter: LowArmourFighter, options: LowArmourOptions) -> Vitals:
        protection = protection_of(fighter.sheet, options)
        hp = fighter.sheet.hp - fighter.damage
        return Vitals(
            {
                "hp": hp,
                "ac": protection.ac,
                "encumbrance": protection.encumbrance,
                "crit_save": protection.crit_save,
            },
            vigour=vigour_of(hp, fighter.sheet.hp),
            down="" if hp > 0 else "down",
            notes=("Rolls the save against a crit twice",) if protection.save_rolls > 1 else (),
        )

    def initiative(
        self, play: LowArmourPlay, fighters: Sequence[LowArmourFighter]
    ) -> Mapping[str, Initiative]:
        return initiative_in_groups(
            play,
            fighters,
            lambda each: each.side,
            lambda each: Initiative(play.roll(_D6, each, "initiative", for_side=True)),
        )

    def attack_on(self, play: LowArmourPlay, actor: LowArmourFighter, foe: LowArmourFighter) -> Feat:
        return Attack(target=foe.id)

    def save(self, play: LowArmourPlay, fighter: LowArmourFighter, save: Save) -> bool:
        return makes_save(play, fighter, save)

    def luck_in(self, purpose: str, notation: str) -> Luck | None:
        if notation in _EDGED_ROLLS:
            return Luck(_EDGED_ROLLS[notation])
        luck = super().luck_in(purpose, notation)
        # Morale and the save against a crit are rolled under a number.
        return Luck(luck.roll, low_is_lucky=True) if luck and purpose in ("morale", "save") else luck

    def after_fall(self, play: LowArmourPlay, fallen: Sequence[LowArmourFighter]) -> None:
        after_losses(play, fallen)
