"""The GM's last word on what the rules decided."""

from msgspec.structs import replace

from ..dice.logged import OUT_OF_TURN
from ..draft import Draft
from ..errors import Invalid, Rejected
from ..model import commands as c
from ..model import events as e
from ..model.conditions import MAX_MARKS, condition_key
from ..model.outcomes import Modifier
from ..model.text import filled_line
from ..rules.acts import Act
from ..rules.conditions import checked_condition, defined, end, give
from ..rules.feat import Feat
from ..rules.play import private

MAX_KEPT_CONDITIONS = 100


def perform(draft: Draft, command: c.Perform) -> None:
    feat = draft.read_feat(command.combatant, command.feat, by_player=command.by_player)
    if not feat.any_time:
        if command.by_player:
            _check_is_peaceful(draft, command.combatant, feat)
        draft.bring_in(command.combatant)
    elif command.by_player and not draft.fight.has_begun:
        # Players get no cards of the set-up.
        raise Rejected("wrong_phase", "The GM is still setting up. Until then, use /roll in the chat.")
    play = draft.play()
    outcomes = draft.prompts.for_each(
        [command.combatant], lambda id: play.attempt(play.fighter(id), feat), OUT_OF_TURN
    )
    draft.apply(outcomes[command.combatant], by_gm=not (command.by_player or feat.any_time))


def _check_is_peaceful(draft: Draft, id: str, feat: Feat) -> None:
    combatant, actor = draft.combatant(id), draft.fighter(id)
    if not draft.fight.is_between_fights:
        raise Rejected("wrong_phase", "A player can do that only between fights.")
    if unable := combatant.out or combatant.cannot_act:
        raise Rejected("forbidden", f"This combatant cannot act while {unable}.")
    if not feat.peaceful or (isinstance(feat, Act) and feat.is_against_others(draft.play(), actor)):
        raise Rejected("forbidden", "That can be done only in a fight. Ask the GM to start one.")
    if feat.needs_leave(actor):
        raise Rejected("forbidden", "That action is not on your sheet. Ask the GM to do it for you.")


def harm(draft: Draft, command: c.Harm) -> None:
    target, play = draft.fighter(command.combatant), draft.play()
    dealt = draft.prompts.for_each(
        [target.id], lambda _: play.ruleset.harm(play, target, command.amount), OUT_OF_TURN
    )
    told = dealt[target.id] or f"{play.ruleset.harm_unit}: {command.amount}"
    play.report(target, " is harmed", private(f" ({told})", target), ".", target=target)
    draft.apply(play.collect(), by_gm=True)


def heal(draft: Draft, command: c.Heal) -> None:
    target, play = draft.fighter(command.combatant), draft.play()
    told = f" ({play.ruleset.harm_unit}: {play.ruleset.give_healing(play, target, command.amount)})"
    play.report(target, " is healed", private(told, target), ".", target=target)
    draft.apply(play.collect(), by_gm=True)


def add_condition(draft: Draft, command: c.AddCondition) -> None:
    target, play = draft.fighter(command.combatant), draft.play()
    condition = checked_condition(play.ruleset.under(play.options), command.condition)
    if not command.as_label:
        condition = defined(play, condition)
    if condition.giver:
        draft.combatant(condition.giver)
    if not give(play, target, condition):
        raise _too_many("conditions")
    lasting = f" for {condition.rounds} round{'s' * (condition.rounds != 1)}" if condition.rounds else ""
    play.report(target, f" is now {condition.name}{lasting}.", target=target)
    draft.apply(play.collect(), by_gm=True)


def remove_condition(draft: Draft, command: c.RemoveCondition) -> None:
    target, play = draft.fighter(command.combatant), draft.play()
    key = condition_key(filled_line(command.name, "name"))
    held = [each for each in target.conditions if condition_key(each.name) == key]
    if not held:
        raise Rejected("not_found", "This combatant has no such condition.")
    for condition in held:
        end(play, target, condition)
    draft.apply(play.collect(), by_gm=True)


def keep_condition(draft: Draft, command: c.KeepCondition) -> None:
    ruleset = draft.rulebook.ruleset_under(draft.fight.options)
    condition = replace(checked_condition(ruleset, command.condition), giver=None)
    kept = draft.fight.kept_conditions
    others = [each for each in kept if condition_key(each.name) != condition_key(condition.name)]
    if command.forget and len(others) == len(kept):
        raise Rejected("not_found", "No such condition is kept.")
    if not command.forget and len(others) >= MAX_KEPT_CONDITIONS:
        raise Rejected("too_large", f"A fight can keep at most {MAX_KEPT_CONDITIONS} conditions.")
    draft.emit(e.ConditionsKept(tuple(others) if command.forget else (*others, condition)))


def set_wounds(draft: Draft, command: c.SetWounds) -> None:
    before = draft.fight
    draft.emit(e.WoundsSet(draft.combatant(command.combatant).id, command.wounds))
    draft.reassess(before, [command.combatant])


def set_status(draft: Draft, command: c.SetStatus) -> None:
    before = draft.fight
    draft.emit(e.StatusSet(draft.combatant(command.combatant).id, command.status or ""))
    draft.reassess(before, [command.combatant])


def modify(draft: Draft, command: c.Modify) -> None:
    combatant, checks = draft.combatant(command.combatant), draft.rulebook.ruleset.checks
    if command.check not in checks:
        raise Invalid("check", f"must be one of {', '.join(checks)}.")
    if command.value:
        if len(combatant.modifiers) >= MAX_MARKS:
            raise _too_many("modifiers")
        modifiers = (*combatant.modifiers, Modifier(command.check, command.value, command.label))
    else:
        modifiers = tuple([each for each in combatant.modifiers if each.check != command.check])
    draft.emit(e.ModifiersSet(combatant.id, modifiers))


def _too_many(what: str) -> Rejected:
    return Rejected("too_large", f"A combatant can have at most {MAX_MARKS} {what}.")
