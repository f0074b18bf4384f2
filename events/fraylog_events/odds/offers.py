"""The buttons of a combatant: those of its turn, and those of its sheet."""

from typing import Any, TypedDict

from ..dice.keyed import KeyedDice
from ..draft import no_such_combatant
from ..errors import Invalid, Rejected
from ..evolve import evolve
from ..knowledge import Knowledge
from ..model.events import TurnBegan
from ..model.state import Combatant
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
    play: Play[Any, Any] = Play(Scene.of(rulebook, fight), KeyedDice(lambda _: b"").roller(fight))
    actor = play.fighter(id)
    return list(filter(None, [_show(play, actor, each) for each in play.ruleset.offers(play, actor)]))


def show_buttons(rulebook: Rulebook, knowledge: Knowledge, id: str) -> list[SheetButton]:
    """Those of the sheet's panel, under any turn model. Raises Rejected."""
    scene = Scene.of(rulebook, knowledge.fight)
    return rulebook.ruleset.sheet_buttons(scene.fighter(_own(knowledge, id)), scene.options)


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
