"""Totte as the engine sees it."""

from collections.abc import Mapping, Sequence

from ...dice import Sum
from ...rules import Act, Feat, Initiative, Luck, Ruleset, Save, Vitals, Wait, is_distant, read_examples
from . import formation, grips, stats
from .abilities import Damage
from .attack import Attack
from .chain import WHOLE_CHAINS, Chain
from .checks import hampered, succeeds
from .formation import FormUp
from .grappling import BreakOut, Release
from .improvise import Improvise
from .missiles import Load, band_at
from .options import TotteOptions
from .procedures import Repair, SetGrip, SetWeapon
from .sheet import TotteAttack, TotteFighter, TottePlay, TotteSheet, kit
from .weapons import UNARMED, Weapon

_D20 = Sum(1, 20)


class Totte(Ruleset[TotteSheet, TotteOptions]):
    id = "totte"
    name = "Totte"
    description = "One feat a round, an open-ended d8, and wounds that wear a fighter down."
    credit = "Totte, by Richard Lemmens (CC BY-NC-SA 4.0)"
    revision = 2

    sheet_type = TotteSheet
    options_type = TotteOptions
    feats = (Attack, Wait, Act, Improvise, BreakOut, Release, Load, FormUp, SetGrip, SetWeapon, Repair)
    health_stat = "penalty"
    checks = ("attack", "defense", "damage", "save")
    saves = ("dexterity", "strength")
    save_difficulty = "The difficulty of a feat with that talent. Left empty, 3."
    burning = "1"
    low_initiative_first = True
    harm_unit = "pain points"
    harm_amounts = (1, 2, 3, 4, 5, 6)
    conditions = situational_conditions = formation.CONDITIONS
    examples, presets = read_examples(__package__)

    def validate_options(self, options: TotteOptions) -> TotteOptions:
        options.validate()
        return options

    def validate_sheet(self, sheet: TotteSheet, options: TotteOptions) -> TotteSheet:
        return sheet.checked()

    def assess(self, fighter: TotteFighter, options: TotteOptions) -> Vitals:
        return stats.assess(fighter, options)

    def initiative(self, play: TottePlay, fighters: Sequence[TotteFighter]) -> Mapping[str, Initiative]:
        return {each.id: Initiative(play.roll(_D20, each, "initiative")) for each in fighters}

    def attack_on(self, play: TottePlay, actor: TotteFighter, foe: TotteFighter) -> Feat:
        weapon, missile = kit(actor.sheet).weapon, kit(actor.sheet).missile
        if actor.sheet.missile_weapon and missile and missile.kind != "entangler":
            in_range = band_at(play.distance(actor, foe), missile.range, play.options)
            unarmed = weapon is UNARMED and not actor.sheet.attacks
            if in_range and (unarmed or is_distant(play, actor, foe)):
                return Attack(target=foe.id, mode="missile", damage=_best_use(missile))
        first = actor.sheet.usual_attacks[0]
        if isinstance(first, TotteAttack):
            return Attack(target=foe.id, damage=_best_use(first.weapon))
        return Attack(target=foe.id, damage=_best_use(weapon), charge=weapon.kind == "lance")

    def save(self, play: TottePlay, fighter: TotteFighter, save: Save) -> bool:
        talent = fighter.term(save.on, getattr(fighter.sheet, save.on))
        ability = [talent, *hampered(play, fighter), *play.modifiers(fighter, "save")]
        difficulty = [save.term("difficulty", save.difficulty_or(3))]
        return succeeds(play, fighter, None, save.purpose, ability, difficulty, "normal")

    def luck_in(self, purpose: str, notation: str) -> Luck | None:
        if notation != Chain.notation:
            return super().luck_in(purpose, notation)
        # The log does not say how random an improvised feat was.
        return None if purpose == "feat" else Luck(WHOLE_CHAINS["high" if purpose == "attack" else "normal"])

    def after_fall(self, play: TottePlay, fallen: Sequence[TotteFighter]) -> None:
        grips.release_the_fallen(play)
        formation.break_up(play, fallen)

    def end_round(self, play: TottePlay) -> None:
        # A pinned fighter is already out, so no fall marks their death from a wound.
        grips.release_the_fallen(play)
        for fighter in play.fighters:
            if fighter.slots and fighter.out in ("", "choking") and grips.out_by_hold(fighter) == "choking":
                grips.choke(play, fighter)


def _best_use(weapon: Weapon) -> Damage:
    return "pummel" if weapon is UNARMED or weapon.pummel > weapon.wound else "wound"
