"""Declaring, withdrawing and changing feats."""

from ...draft import Draft
from ...errors import Invalid, Rejected
from ...model import commands as c
from ...model import events as e
from ...model.values import Data, named_in, plain
from .rounds import reorder

# Each target gets a card, and a whole round can be one entry.
MAX_TARGETS_IN_A_ROUND = 2000


def declare(draft: Draft, command: c.Declare) -> None:
    draft.require("declare a feat", "declare", "resolve")
    draft.bring_in(command.combatant)
    id = command.combatant
    feat = _declarable(draft, id, command.feat, by_player=command.by_player)
    if command.by_player and draft.rulebook.feat(feat).needs_leave(draft.fighter(id)):
        draft.emit(e.FeatRequested(id, feat))
    else:
        _change_feat(draft, id, feat)


def withdraw(draft: Draft, command: c.Withdraw) -> None:
    draft.require("withdraw a feat", "declare")
    draft.emit(e.FeatDeclared(draft.combatant(command.combatant).id, None))


def declare_defaults(draft: Draft, command: c.DeclareDefaults) -> None:
    draft.require("declare feats", "declare")
    combatants = draft.fight.combatants
    play = draft.play()
    in_the_fight = (id for id, each in combatants.items() if each.involvement != "waiting")
    for id in in_the_fight if command.combatants is None else command.combatants:
        combatant = combatants.get(id)
        if combatant and not combatant.out and combatant.feat is None:
            if combatant.involvement == "waiting":
                draft.bring_in(id)
            feat = play.ruleset.default_feat(play, play.fighter(id))
            if not draft.has_room_for(id, feat):
                feat = play.ruleset.default_attack(play, play.fighter(id))
            draft.emit(e.FeatDeclared(id, draft.rulebook.stored_feat(feat)))


def request(draft: Draft, command: c.RequestFeat) -> None:
    draft.require("ask to change a feat", "resolve")
    draft.bring_in(command.combatant)
    feat = _declarable(draft, command.combatant, command.feat, by_player=True)
    draft.emit(e.FeatRequested(command.combatant, feat))


def answer_request(draft: Draft, command: c.AnswerRequest) -> None:
    combatant = draft.combatant(command.combatant)
    if combatant.requested_feat is None:
        raise Rejected("stale", "That request is no longer open.")
    if command.allow:
        _change_feat(draft, combatant.id, _declarable(draft, combatant.id, combatant.requested_feat))
    else:
        draft.emit(e.FeatRequested(combatant.id, None))


def _change_feat(draft: Draft, id: str, feat: Data) -> None:
    draft.emit(e.FeatDeclared(id, feat))
    if id in draft.fight.ranks:
        reorder(draft, id)


def _declarable(draft: Draft, actor: str, data: Data, *, by_player: bool = False) -> Data:
    if draft.combatant(actor).out:
        raise Invalid("", "This combatant is out of the fight.")
    if actor in draft.fight.acted:
        raise Rejected("wrong_phase", "This combatant has already had its turn this round.")
    feat = draft.read_feat(actor, data, by_player=by_player)
    if feat.gm_only:
        raise Invalid("type", "this is not a feat to declare: the GM calls for it.")
    draft.check_target(feat)
    stored: Data = plain(feat)
    if (targets := len(named_in(stored))) > 1:
        others = [each.feat for id, each in draft.fight.combatants.items() if each.feat and id != actor]
        if targets + sum([len(each.get("targets", ())) for each in others]) > MAX_TARGETS_IN_A_ROUND:
            raise Rejected(
                "too_large", f"One round's feats can name at most {MAX_TARGETS_IN_A_ROUND:,} targets."
            )
    return stored
