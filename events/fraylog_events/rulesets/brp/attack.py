"""Attacks, range and reloading; parrying and dodging."""

from math import ceil
from typing import Annotated, Self

from msgspec import Meta

from ...rules import Blow, Feat, Invalid, Remember, Strike, about, private, total, with_article
from .armour import armour_of
from .body import body_of, full_dodge
from .damage import roll_damage
from .sheet import BrpFighter, BrpOptions, BrpPlay, BrpSheet, weapon_of
from .skills import Level, roll_skill, skill_terms
from .tables import WEAPONS, Weapon
from .wounds import MAJOR, inflict

# The slot that counts round ends until the weapon can be shot again.
LOADING = "loading"

_DEFENCES = "defences"
_FURTHER_DEFENCE = -30
# What a skill is divided by out to once, twice and three times a weapon's range.
_AT_RANGE = (1, 2, 4)
_VERBS = {
    Level.SUCCESS: " hits ",
    Level.SPECIAL: " lands a special hit on ",
    Level.CRITICAL: " finds the gap with a critical hit on ",
}


class Attack(Strike, frozen=True, kw_only=True):
    """Roll d100 against your attack skill. The target may parry or dodge a hit."""

    judges_range = True

    unarmed: Annotated[bool, about("Brawl instead of using your weapon.", advanced=True)] = False
    distance: Annotated[
        Annotated[int, Meta(ge=0, le=100_000)] | None,
        about("Metres, for a missile. Leave empty to measure on the board.", advanced=True),
    ] = None

    def checked(self, actor: BrpFighter, options: BrpOptions) -> Self:
        feat = super().checked(actor, options)
        if not self.unarmed and None in feat.attacks_on(actor.sheet) and gauntlets_forbid(actor.sheet):
            raise Invalid("unarmed", "a bow cannot be shot in gauntlets. Take them off, or attack unarmed.")
        return feat

    def sets_routine_aside(self) -> bool:
        return self.unarmed

    def shoots_own_weapon(self, sheet: BrpSheet) -> bool:
        return not self.unarmed and bool(weapon_of(sheet).range)

    def strike(self, play: BrpPlay, actor: BrpFighter, blow: Blow) -> None:
        target, body, attack = blow.target, body_of(actor, play.options), blow.attack
        weapon = attack.weapon if attack else WEAPONS["brawl"] if self.unarmed else weapon_of(actor.sheet)
        full = attack.skill if attack and attack.skill is not None else actor.sheet.attack
        band = self._band(play, actor, target, weapon)
        if obstacle := self._obstacle(actor, weapon, band):
            play.report(
                actor,
                " cannot attack ",
                target,
                private(obstacle, actor),
                ".",
                result="aborted",
                target=target,
            )
            return
        if weapon.reload:
            play.apply(Remember(actor.id, LOADING, weapon.reload + 1))

        left = body.fighting_skill
        # In whole numbers, rounded up: with fractions, a forecast takes 5% longer.
        skill = -(-full * left.numerator // (left.denominator * _AT_RANGE[band]))
        why = ("range, " if band else "") + _hampering(play.options)
        terms = skill_terms(actor, "attack", full, skill, why) + blow.bonus(actor)
        terms += play.modifiers(actor, "attack")
        level = roll_skill(play, actor, "attack", terms, lambda level: max(level, Level.FAILURE), target)
        if level is Level.FUMBLE:
            words = "! The GM says what goes wrong."
            play.report(actor, " fumbles the attack on ", target, words, result="miss", target=target)
        elif level is Level.FAILURE:
            means = private(f" with {with_article(attack.name)}" if attack else "", actor)
            play.report(actor, " misses ", target, means, ".", result="miss", target=target)
        else:
            _land(play, actor, weapon, target, level)

    def _band(self, play: BrpPlay, actor: BrpFighter, target: BrpFighter, weapon: Weapon) -> int:
        """How many whole ranges the shot overshoots."""
        if not weapon.range:
            return 0
        metres = play.distance(actor, target) if self.distance is None else self.distance
        return max(0, -(-ceil(metres or 0) // weapon.range) - 1)

    def _obstacle(self, actor: BrpFighter, weapon: Weapon, band: int) -> str:
        if weapon.reload and LOADING in actor.slots:
            return " while reloading"
        if weapon.bow and armour_of(actor.sheet).gauntlets:
            return " with a bow in gauntlets"
        return ", who is out of range" if band >= len(_AT_RANGE) else ""


class Ready(Feat, frozen=True, kw_only=True):
    """Set how long the weapon still takes to load, and how many defences have been made this round."""

    gm_only = True

    loading: Annotated[int, Meta(ge=0, le=100), about("Rounds without a shot, counting this one.")] = 0
    defences: Annotated[int, Meta(ge=0, le=100), about("Each makes the next 30 points harder.")] = 0

    def resolve(self, play: BrpPlay, actor: BrpFighter) -> None:
        play.apply(
            Remember(actor.id, LOADING, self.loading or None),
            Remember(actor.id, _DEFENCES, [play.round, self.defences]),
        )
        told = private(f": {self.loading} rounds of loading left, {self.defences} defences made", actor)
        play.report(actor, " takes a new stance", told, ".")


def gauntlets_forbid(sheet: BrpSheet) -> bool:
    return weapon_of(sheet).bow and armour_of(sheet).gauntlets


def reload(play: BrpPlay, fighter: BrpFighter) -> None:
    """Ends one more round of loading."""
    if LOADING in fighter.slots:
        play.apply(Remember(fighter.id, LOADING, fighter.slots[LOADING] - 1 or None))


def blow_after(attack: Level, defence: Level) -> Level:
    """Each level of the defence's success takes one off the attack's. FAILURE means that nothing lands."""
    return Level(max(0, attack - max(0, defence)))


def _hampering(options: BrpOptions) -> str:
    return "fatigue" if options.burden_spares_fighting else "burden, load and fatigue"


def _land(play: BrpPlay, actor: BrpFighter, weapon: Weapon, target: BrpFighter, level: Level) -> None:
    way = _way_of_defending(target, weapon, play.options)
    defence = _defend(play, target, way, actor, level) if way else Level.FAILURE
    blow = blow_after(level, defence)
    if blow is Level.FAILURE:
        stopped = " parries." if way == "parry" else " dodges."
        play.report(actor, " is on target, but ", target, stopped, result="miss", target=target)
        return
    wound = roll_damage(play, actor, weapon, target, blow)
    if wound.amount:
        wound = inflict(play, target, wound)
    where = f" in the {wound.tags[0]}" if wound.tags else ""
    major = ", a major wound" if wound.kind == MAJOR else ""
    told = private(f" for {wound.amount} damage{major}" if wound.amount else ", and does no harm", target)
    arm = private(f" with {with_article(weapon.name)}" if weapon is not WEAPONS["brawl"] else "", actor)
    play.report(actor, _VERBS[blow], target, where, arm, told, ".", result="hit", target=target)
    if defence is Level.FUMBLE:
        play.report(target, f" fumbles the {way}! The GM says what goes wrong.", result="failure")


def _way_of_defending(defender: BrpFighter, weapon: Weapon, options: BrpOptions) -> str:
    """Returns "parry", "dodge" or nothing."""
    sheet, missiles = defender.sheet, options.parry_missiles
    if sheet.defence == "neither" or defender.defenceless:
        return ""
    can_parry = not weapon.range or missiles == "always" or (missiles == "with a shield" and sheet.shield)
    if sheet.defence == "dodge" or not can_parry:
        return "dodge"
    body = body_of(defender, options)
    return "parry" if sheet.defence == "parry" or body.parry >= body.dodge else "dodge"


def _defend(play: BrpPlay, defender: BrpFighter, way: str, attacker: BrpFighter, attack: Level) -> Level:
    sheet, body = defender.sheet, body_of(defender, play.options)
    if way == "parry":
        terms = skill_terms(defender, way, sheet.parry, body.parry, _hampering(play.options))
    else:
        terms = skill_terms(defender, way, full_dodge(sheet), body.dodge, "burden, load and fatigue")
    terms.append(defender.term("earlier defences", _FURTHER_DEFENCE * (play.tally(defender, _DEFENCES) - 1)))
    terms += play.modifiers(defender, "defence")
    if total(terms) <= 0:
        return Level.FAILURE
    return roll_skill(
        play, defender, "defence", terms, lambda level: blow_after(attack, level), attacker, name=way
    )
