"""Cuts a feat into the stages in which it resolves, and gives a plain `attack` feat the sheet's named attacks."""

from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..model.outcomes import Check, Harm, Outcome
from .attacks import Blow, Stage, Strike, routine_stages
from .feat import Aimed, Feat
from .fighter import Fighter
from .health import harm, roll_amount
from .play import private

if TYPE_CHECKING:
    from .play import Play


def stages_of(play: "Play[Any, Any]", actor: Fighter[Any], feat: Feat) -> list[Stage]:
    if isinstance(feat, Strike):
        return routine_stages(play, feat.strike, feat.attacks_on(actor.sheet), (feat.target, *feat.targets))
    if isinstance(feat, Aimed) and feat.__struct_config__.tag == "attack":
        return routine_stages(play, partial(_strike_plainly, feat), actor.sheet.usual_attacks, (feat.target,))
    return [Stage(feat.resolve)]


def _strike_plainly(feat: Aimed, play: "Play[Any, Any]", actor: Fighter[Any], blow: Blow) -> None:
    """Runs a feat that knows nothing of named attacks or natural armour, and adds both to what it reports."""
    earlier, attack, target = len(play.reported), blow.attack, blow.target
    with play.adding(actor, "attack", blow.bonus(actor) if attack else []):
        feat.resolve(play, actor)
    if armour := target.sheet.shared_natural_armour:
        play.reported[earlier:] = [_softened(each, target, armour) for each in play.reported[earlier:]]
    if attack and attack.damage and any(each.result == "hit" for each in play.reported[earlier:]):
        told = harm(play, target, roll_amount(play, actor, attack.damage, "further damage"))
        play.report_line(actor, target, " suffers more", private(f": {told}", target), ".")


def _softened(outcome: Outcome, target: Fighter[Any], armour: int) -> Outcome:
    effects, checks = [], list(outcome.checks)
    for effect in outcome.effects:
        if not (isinstance(effect, Harm) and effect.target == target.id):
            effects.append(effect)
            continue
        left = max(0, effect.wound.amount - armour)
        terms = (target.term("damage", effect.wound.amount), target.term("natural armour", -armour))
        checks.append(Check("harm", terms, total=str(left)))
        if left:
            effects.append(Harm(target.id, replace(effect.wound, amount=left)))
    return replace(outcome, checks=tuple(checks), effects=tuple(effects))
