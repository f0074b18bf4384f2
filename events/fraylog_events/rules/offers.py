"""The buttons that any sheet has: its attacks, its acts, and the ruleset's other feats."""

from inspect import getdoc
from typing import TYPE_CHECKING, Any

from . import uses
from .acts import Act
from .attacks import Strike
from .feat import Feat
from .fighter import Fighter
from .turns import Offer

if TYPE_CHECKING:
    from .play import Play


def usual_offers(play: "Play[Any, Any]", actor: Fighter[Any]) -> list[Offer]:
    feats = [each for each in play.ruleset.feats if not (each.gm_only or each.any_time)]
    attack = next(each for each in feats if each.__struct_config__.tag == "attack")
    named = actor.sheet.named_attacks if issubclass(attack, Strike) else ()
    return [
        Offer("Attack", {"type": "attack"}),
        *[
            Offer(each.name, {"type": "attack", "name": each.name}, each.damage)
            for each in named
            if named[1:]
        ],
        *[act_offer(actor, each) for each in actor.sheet.acts],
        *[feat_offer(each, rare=True) for each in feats if each is not attack],
    ]


def act_offer(actor: Fighter[Any], act: Act) -> Offer:
    left = f"{uses.left(actor, act)}/{act.uses}" if act.uses else ""
    return Offer(act.name, {"type": "act", "name": act.name}, uses=left, fields=("targets",))


def feat_offer(feat: type[Feat], *, rare: bool = False) -> Offer:
    type = str(feat.__struct_config__.tag)
    label = "Other action" if issubclass(feat, Act) else type.replace("_", " ").capitalize()
    return Offer(label, {"type": type}, getdoc(feat) or "", rare=rare)
