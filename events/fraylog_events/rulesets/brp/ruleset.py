"""The ruleset: its feats, its order of action and the end of its rounds."""

from collections.abc import Mapping, Sequence

from ...rules import Act, Feat, Initiative, Luck, Ruleset, Save, Vitals, Wait, Wound, read_examples, total
from .attack import Attack, Ready, gauntlets_forbid, reload
from .body import EXHAUSTED, FATIGUED, body_of
from .fatigue import Fatigue, Rest, count_exertion, start_fresh
from .sheet import BrpFighter, BrpOptions, BrpPlay, BrpSheet, validated
from .skills import D100, Cast, Improvise, makes_save
from .stats import assess
from .wounds import count_down_dying, inflict

_EXAMPLES, _PRESETS = read_examples(__package__)


class BasicRoleplaying(Ruleset[BrpSheet, BrpOptions]):
    id = "brp"
    name = "Basic Roleplaying"
    description = (
        "Percentile attacks, parries and dodges, with armour built piece by piece and paid for in speed."
    )
    credit = "Pandaria house rules for Basic Roleplaying, Chaosium's trademark"
    revision = 2

    sheet_type = BrpSheet
    options_type = BrpOptions
    feats = (Attack, Cast, Act, Improvise, Wait, Fatigue, Rest, Ready)
    health_stat = "hp"
    checks = ("attack", "defence", "damage", "skill", "fatigue", "initiative", "save")
    saves = ("con", "dodge", "pow", "str", "dex", "siz")
    save_difficulty = (
        "A potency to resist; left empty, the characteristic times 5. For a Dodge, points off it."
    )
    hindrance = 20
    burning = "1d6"
    conditions = (FATIGUED, EXHAUSTED)
    examples = _EXAMPLES
    presets = _PRESETS

    def validate_sheet(self, sheet: BrpSheet, options: BrpOptions) -> BrpSheet:
        return validated(sheet)

    def assess(self, fighter: BrpFighter, options: BrpOptions) -> Vitals:
        return assess(fighter, options)

    def initiative(self, play: BrpPlay, fighters: Sequence[BrpFighter]) -> Mapping[str, Initiative]:
        places = {}
        for fighter in fighters:
            if fighter.initiative is None and play.round > 1:
                start_fresh(play, fighter)
            dex = body_of(fighter, play.options).initiative
            places[fighter.id] = Initiative(dex + total(play.modifiers(fighter, "initiative")))
        return places

    def attack_on(self, play: BrpPlay, actor: BrpFighter, foe: BrpFighter) -> Feat:
        return Attack(
            target=foe.id, unarmed=gauntlets_forbid(actor.sheet) and None in actor.sheet.usual_attacks
        )

    def save(self, play: BrpPlay, fighter: BrpFighter, save: Save) -> bool:
        return makes_save(play, fighter, save)

    def luck_in(self, purpose: str, notation: str) -> Luck | None:
        if notation == D100.notation:
            return Luck(D100, low_is_lucky=True)
        return None if purpose == "location" else super().luck_in(purpose, notation)

    def harm(self, play: BrpPlay, target: BrpFighter, amount: int) -> None:
        inflict(play, target, Wound(amount))

    def end_round(self, play: BrpPlay) -> None:
        for fighter in play.fighters:
            reload(play, fighter)
            count_down_dying(play, fighter)
            count_exertion(play, fighter)
