"""The ruleset: its feats, its initiative and the end of its rounds."""

from collections.abc import Mapping, Sequence

from ...rules import Act, Feat, Initiative, Remember, Ruleset, Vitals, Wait, read_examples, total
from .attack import Attack, Defend, SetGuard
from .rolls import DARO
from .saves import Improvise, Stunt
from .scores import GUARD, assess, reach_of
from .sheet import TntFighter, TntOptions, TntPlay, TntSheet, validated

_EXAMPLES, _PRESETS = read_examples(__package__)
# Left to itself, a fighter with a missile weapon draws steel once the foe is this near.
_CLOSE_M = 3


class TunnelsAndTrolls(Ruleset[TntSheet, TntOptions]):
    id = "tnt"
    name = "Tunnels & Trolls"
    description = "Fistfuls of dice against Defense Scores. Share them between attack and guard; sixes sting."
    credit = "Defense Score variant by Nicholas Torbin Bergquist; Tunnels & Trolls is its owner's trademark"
    revision = 1

    sheet_type = TntSheet
    options_type = TntOptions
    feats = (Attack, Defend, Stunt, Act, Improvise, Wait, SetGuard)
    checks = ("attack", "defense", "save", "initiative")
    examples = _EXAMPLES
    presets = _PRESETS

    def validate_sheet(self, sheet: TntSheet, options: TntOptions) -> TntSheet:
        return validated(sheet)

    def assess(self, fighter: TntFighter, options: TntOptions) -> Vitals:
        return assess(fighter, options)

    def initiative(self, play: TntPlay, fighters: Sequence[TntFighter]) -> Mapping[str, Initiative]:
        return {fighter.id: _place(play, fighter) for fighter in fighters}

    def default_feat(self, play: TntPlay, actor: TntFighter) -> Feat:
        foes = play.foes(actor)
        if not foes:
            return Wait()
        shoots = actor.sheet.missile_weapon or reach_of(actor.sheet)
        if shoots and (play.distance(actor, foes[0]) or 0) > _CLOSE_M:
            return Attack(target=foes[0].id, mode="missile")
        return Attack(target=foes[0].id)

    def end_round(self, play: TntPlay) -> None:
        play.apply(*[Remember(fighter.id, GUARD) for fighter in play.fighters if GUARD in fighter.slots])


def _place(play: TntPlay, fighter: TntFighter) -> Initiative:
    feat, value = fighter.feat, _speed(play, fighter)
    if (isinstance(feat, Act) and play.options.acts_first) or (
        isinstance(feat, Attack) and feat.mode == "missile"
    ):
        return Initiative(value, band=-1, label=f"{value}, ahead of melee")
    return Initiative(value)


def _speed(play: TntPlay, fighter: TntFighter) -> int:
    method, spd = play.options.initiative, fighter.sheet.spd
    if method == "keep" and fighter.initiative:
        value = fighter.initiative.value
    else:
        value = spd if method == "spd" else spd + play.roll(DARO, fighter, "initiative")
    return value + total(play.modifiers(fighter, "initiative"))
