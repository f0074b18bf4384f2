"""Fudge as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ...rules import Act, Feat, Initiative, Ruleset, Save, Vitals, Wait, read_examples
from . import initiative, wounds
from .attack import Attack
from .defence import DEFENCELESS
from .dice import meets
from .feats import ConsciousnessTest, FirstAid, Improvise, SetDefence
from .ladder import WORDS, rung, word
from .options import FudgeOptions
from .sheet import MAX_WEAPONS, FudgeFighter, FudgePlay, FudgeSheet, trait
from .weapons import in_hand
from .wounds import MORTAL, UNCONSCIOUS

# A weapon's name is a user's text, so a stat's key gives its place on the sheet instead.
_SPARE_WEAPONS = [f"initiative_weapon_{place}" for place in range(2, MAX_WEAPONS + 1)]
_ON_THE_LADDER = ("initiative", *_SPARE_WEAPONS, "initiative_unarmed", "armor_dl")


class Fudge(Ruleset[FudgeSheet, FudgeOptions]):
    id = "fudge"
    name = "Fudge"
    description = (
        "Traits in words from Terrible to Legendary, one defence a round, and a Death Test for each wound."
    )
    credit = "A variant of Fudge by White Crow"
    revision = 2

    sheet_type = FudgeSheet
    options_type = FudgeOptions
    feats = (Attack, Wait, Act, Improvise, FirstAid, ConsciousnessTest, SetDefence)
    health_stat = "wound_points"
    checks = ("attack", "defence", "damage", "save")
    saves = ("stamina", "dodge", "agility", "strength", "damage capacity", "acrobatics")
    save_difficulty = "The level to meet, from -3 (Terrible) to 4 (Legendary). Left empty, 0 (Fair)."
    hindrance = 1
    burning = "2"
    harm_amounts = (1, 2, 3, 4, 6)
    conditions = (UNCONSCIOUS, DEFENCELESS)
    situational_conditions = (DEFENCELESS,)
    stat_words = dict.fromkeys(_ON_THE_LADDER, WORDS)
    examples, presets = read_examples(__package__)

    def validate_sheet(self, sheet: FudgeSheet, options: FudgeOptions) -> FudgeSheet:
        return sheet.checked()

    def assess(self, fighter: FudgeFighter, options: FudgeOptions) -> Vitals:
        points = wounds.wound_points(fighter, options)
        dying = options.mortal_takes_out and any(wound.amount >= MORTAL.damage for wound in fighter.wounds)
        return Vitals(
            stats={
                **_unhurt(fighter.sheet),
                "penalty": wounds.penalty(fighter, options),
                "wound_points": points,
            },
            vigour=0 if dying else max(5, 100 - 20 * points - 2 * len(fighter.wounds)),
            down="mortally wounded" if dying else UNCONSCIOUS if fighter.has(UNCONSCIOUS) else "",
            notes=("Needs first aid",) if not dying and any(map(wounds.needs_care, fighter.wounds)) else (),
            wound_names=tuple(map(wounds.describe, fighter.wounds)),
        )

    def initiative(self, play: FudgePlay, fighters: Sequence[FudgeFighter]) -> Mapping[str, Initiative]:
        return initiative.order(play, fighters)

    def reorder(self, play: FudgePlay, fighter: FudgeFighter, place: Initiative) -> Initiative:
        """Someone who comes to a new score in mid-round goes after those who had it already."""
        value = initiative.score_now(play, fighter)
        return place if value == place.value else Initiative(value, tiebreak=-1, label=word(value))

    def attack_on(self, play: FudgePlay, actor: FudgeFighter, foe: FudgeFighter) -> Feat:
        return Attack(target=foe.id)

    def harm(self, play: FudgePlay, target: FudgeFighter, amount: int) -> str:
        return wounds.inflict(play, target, amount)

    def save(self, play: FudgePlay, fighter: FudgeFighter, save: Save) -> bool:
        ability = [
            trait(fighter, save.on, getattr(fighter.sheet, save.on.replace(" ", "_"))),
            fighter.term("wounds", -wounds.penalty(fighter, play.options)),
            *play.modifiers(fighter, "save"),
        ]
        return meets(play, fighter, save.purpose, ability, save.difficulty_or(0), save.term)

    def end_round(self, play: FudgePlay) -> None:
        for fighter in play.fighters:
            if wounds.may_pass_out(fighter, play.options):
                wounds.take_consciousness_test(play, fighter)


@lru_cache(maxsize=1024)
def _unhurt(sheet: FudgeSheet) -> dict[str, int]:
    spares = zip(_SPARE_WEAPONS, sheet.weapons[1:], strict=False)
    return {
        "initiative": initiative.score(sheet, in_hand(sheet)),
        **{key: initiative.score(sheet, weapon) for key, weapon in spares},
        "initiative_unarmed": initiative.score(sheet, None),
        "armor_dl": rung(sheet.worn.dl),
        "armor_modifier": sheet.worn.modifier,
    }
