"""The GM's last word on what the rules decided."""

from ..draft import Draft
from ..errors import Invalid, Rejected
from ..model import commands as c
from ..model import events as e
from ..model.outcomes import Afflict, Condition, Effect, Heal, Modifier, Outcome, Private, Relieve, Who
from ..model.text import filled_line
from ..rules.play import private

MAX_MARKS = 50


def perform(draft: Draft, command: c.Perform) -> None:
    feat = draft.read_feat(command.combatant, command.feat)
    draft.bring_in(command.combatant)
    play = draft.play()
    draft.apply(play.attempt(play.fighter(command.combatant), feat), by_gm=True)


def harm(draft: Draft, command: c.Harm) -> None:
    target, play = draft.fighter(command.combatant), draft.play()
    play.ruleset.harm(play, target, command.amount)
    amount = private(f" ({play.ruleset.harm_unit}: {command.amount})", target)
    play.report(target, " is harmed", amount, ".", target=target)
    draft.apply(play.collect(), by_gm=True)


def heal(draft: Draft, command: c.Heal) -> None:
    id = command.combatant
    amount = Private((id,), f" ({draft.rulebook.ruleset.harm_unit}: {command.amount})")
    _decree(draft, Heal(id, command.amount), " is healed", amount, ".")


def add_condition(draft: Draft, command: c.AddCondition) -> None:
    _make_room(len(draft.combatant(command.combatant).conditions), "conditions")
    name, rounds = filled_line(command.condition.name, "name"), command.condition.rounds
    lasting = "" if rounds is None else f" for {rounds} round{'s' * (rounds != 1)}"
    _decree(draft, Afflict(command.combatant, Condition(name, rounds)), f" is now {name}{lasting}.")


def remove_condition(draft: Draft, command: c.RemoveCondition) -> None:
    name = filled_line(command.name, "name")
    if not draft.fighter(command.combatant).has(name):
        raise Rejected("not_found", "This combatant has no such condition.")
    _decree(draft, Relieve(command.combatant, name), f" is no longer {name}.")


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
        _make_room(len(combatant.modifiers), "modifiers")
        modifiers = (*combatant.modifiers, Modifier(command.check, command.value, command.label))
    else:
        modifiers = tuple([each for each in combatant.modifiers if each.check != command.check])
    draft.emit(e.ModifiersSet(combatant.id, modifiers))


def _decree(draft: Draft, effect: Effect, *words: str | Private) -> None:
    id = draft.combatant(effect.target).id
    draft.apply((Outcome(id, (Who(id), *words), target=id, effects=(effect,)),), by_gm=True)


def _make_room(held: int, what: str) -> None:
    if held >= MAX_MARKS:
        raise Rejected("too_large", f"A combatant can have at most {MAX_MARKS} {what}.")
