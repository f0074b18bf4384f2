"""Cuts a feat into the stages in which it resolves, and gives a plain `attack` feat the sheet's named attacks."""

from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..geometry import Way
from ..model.outcomes import Check, Harm, Outcome
from .attacks import Blow, NamedAttack, Stage, Strike, routine_stages
from .feat import Aimed, Feat
from .fighter import Fighter
from .health import harm, roll_amount
from .play import private
from .reach import HOUSE_RANGE_M, Shot, get_at, way_into_reach

if TYPE_CHECKING:
    from .play import Play


def stages_of(play: "Play[Any, Any]", actor: Fighter[Any], feat: Feat) -> list[Stage]:
    if isinstance(feat, Strike):
        blows, targets = feat.blows(play, actor), (feat.target, *feat.targets)
        return routine_stages(play, feat.strike, feat.shot_of, blows, targets, feat.holds_line)
    if isinstance(feat, Aimed) and feat.__struct_config__.tag == "attack":
        return routine_stages(
            play,
            partial(_strike_plainly, feat),
            partial(_plain_shot, feat),
            actor.sheet.usual_attacks,
            (feat.target,),
        )
    if isinstance(feat, Aimed) and feat.by_hand:
        return [Stage(partial(_by_hand, feat))]
    return [Stage(feat.resolve)]


def approach_of(play: "Play[Any, Any]", actor: Fighter[Any], feat: Feat) -> Way | None:
    """Turn by turn: the way that the actor walks before the feat."""
    if not play.board.reach:
        return None
    if isinstance(feat, Strike):
        shots = [feat.shot_of(play, actor, each) for each in dict.fromkeys(feat.blows(play, actor))]
        shot = min(shots, key=lambda each: each.metres if each else 0)
    elif isinstance(feat, Aimed) and feat.__struct_config__.tag == "attack":
        shot = _plain_shot(feat, play, actor, actor.sheet.usual_attacks[0])
    elif isinstance(feat, Aimed) and feat.by_hand:
        shot = None
    else:
        return feat.way_first(play, actor)
    return way_into_reach(play, actor, play.fighter(feat.target), shot)


def _by_hand(feat: Aimed, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
    if get_at(play, actor, play.fighter(feat.target), None):
        feat.resolve(play, play.fighter(actor.id))


def _plain_shot(
    feat: Aimed, play: "Play[Any, Any]", actor: Fighter[Any], attack: NamedAttack | None
) -> Shot | None:
    """A plain attack shoots if a field marked `afar` says so, or without one, if the vitals have ranges."""
    if attack:
        return Shot(attack.range, advance=True) if attack.range else None
    fields, ranges = play.rulebook.feat_fields("attack"), play.ranges(actor)
    afar = [
        getattr(feat, name) == field["x-afar"]["value"] for name, field in fields.items() if "x-afar" in field
    ]
    return Shot(max(ranges, default=HOUSE_RANGE_M), advance=True) if (any(afar) if afar else ranges) else None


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
