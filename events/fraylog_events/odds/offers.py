"""The buttons of a combatant: those of its turn, and those of its sheet."""

from typing import Any, TypedDict

from ..dice.keyed import KeyedDice
from ..draft import no_such_combatant
from ..errors import Invalid, Rejected
from ..evolve import evolve
from ..knowledge import Knowledge
from ..model.events import TurnBegan
from ..model.state import Combatant, Fight
from ..model.values import Data, plain
from ..rules.acts import Act
from ..rules.buttons import SheetButton
from ..rules.fighter import Fighter
from ..rules.play import Play
from ..rules.rulebook import Rulebook
from ..rules.scene import Scene
from ..rules.turns import Offer
from ..turns.sequential.deciders import why_not
from ..views.next import outlook_of
from .known import known_fight


class OfferView(TypedDict):
    label: str
    # For `take`, once its target is filled in.
    feat: Data
    hint: str
    uses: str
    # The fields of the feat that a form asks for; null is all of them.
    fields: list[str] | None
    rare: bool
    # The kind of action that it takes; empty if it is free.
    cost: str
    # Why it cannot be taken now; empty if it can.
    why_not: str


def show_offers(rulebook: Rulebook, knowledge: Knowledge, id: str) -> list[OfferView]:
    """All that this is the time for, whether or not the combatant can still pay for it. Raises Rejected."""
    combatant = _own(knowledge, id)
    fight = known_fight(rulebook, knowledge)
    if not (fight.turns and fight.ranks) or combatant.out or combatant.cannot_act:
        return []
    if not fight.turns.is_open(id) and "take" in outlook_of(knowledge).may.get(id, ()):
        fight = evolve(fight, TurnBegan(id, aside=True))
    play = _play_on(rulebook, fight)
    actor = play.fighter(id)
    return list(filter(None, [_show(play, actor, each) for each in play.ruleset.offers(play, actor)]))


def show_buttons(rulebook: Rulebook, knowledge: Knowledge, id: str) -> list[SheetButton]:
    """Those of the sheet's panel, under any turn model. Raises Rejected."""
    scene = Scene.of(rulebook, knowledge.fight)
    return rulebook.ruleset.sheet_buttons(scene.fighter(_own(knowledge, id)), scene.options)


def show_usable(rulebook: Rulebook, knowledge: Knowledge, id: str) -> list[Data]:
    """The acts on the sheet and the types of feat that are of use now. Raises Rejected."""
    _own(knowledge, id)
    play = _play_on(rulebook, known_fight(rulebook, knowledge))
    actor, at_peace = play.fighter(id), knowledge.fight.is_between_fights
    acts = [each for each in actor.sheet.acts if not (at_peace and each.needs_a_fight)]
    feats = [each for each in rulebook.feats if not each.gm_only and each.is_of_use(play, actor)]
    if at_peace:
        # An act that is not on the sheet is the GM's to perform.
        feats = [each for each in feats if each.peaceful and not issubclass(each, Act)]
    return [
        *[{"type": "act", "name": each.name} for each in acts],
        *[{"type": each.__struct_config__.tag} for each in feats],
    ]


def _play_on(rulebook: Rulebook, fight: Fight) -> Play[Any, Any]:
    return Play(Scene.of(rulebook, fight), KeyedDice(lambda _: b"").roller(fight))


def _own(knowledge: Knowledge, id: str) -> Combatant:
    combatant = knowledge.find(id)
    if combatant is None:
        raise no_such_combatant()
    if not (knowledge.is_with(combatant) and knowledge.knows_sheet(combatant)):
        raise Rejected("forbidden", "That is not your combatant.")
    return combatant


def _show(play: Play[Any, Any], actor: Fighter[Any], offer: Offer) -> OfferView | None:
    unaimed = {"target": ""} if "target" in play.rulebook.feat_fields(offer.feat["type"]) else {}
    feat = play.rulebook.match_feat(offer.feat | unaimed, actor)
    cost = feat.cost_now(play, actor)
    if cost is None:
        return None
    problem, data = why_not(play, actor, feat), offer.feat
    if isinstance(feat, Act) and "name" in data:
        # The page aims an area by the act's own fields.
        data = {key: value for key, value in plain(feat).items() if key not in feat.aiming}
        try:
            feat.check_uses(actor)
        except Invalid as error:
            problem = error.problem
    return {
        "label": offer.label,
        "feat": data,
        "hint": offer.hint,
        "uses": offer.uses,
        "fields": None if offer.fields is None else list(offer.fields),
        "rare": offer.rare,
        "cost": cost.kind,
        "why_not": problem,
    }
