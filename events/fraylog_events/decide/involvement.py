"""Who is in a fight."""

from ..draft import Draft
from ..errors import Invalid
from ..knowledge import colours_of, is_concealed
from ..model import commands as c
from ..model import events as e


def leave_out_the_rest(draft: Draft) -> None:
    """Leaves out of the coming fight those whom no player sees, and those who are out before it starts."""
    combatants = draft.fight.combatants.values()
    left_out = [each for each in combatants if each.out or draft.is_unseen(each)]
    if leaving := tuple([each.id for each in left_out if each.involvement != "waiting"]):
        draft.emit(e.Involved(leaving, "waiting"))


def bring_in(draft: Draft, command: c.BringIn) -> None:
    if not draft.fight.is_under_way:
        raise draft.too_soon_or_late("bring anyone into the fight")
    if draft.combatant(command.combatant).involvement != "waiting":
        raise Invalid("", "This combatant is already in the fight.")
    if draft.combatant(command.combatant).out:
        raise Invalid("", "This combatant is out. It joins the fight when it is back on its feet.")
    draft.bring_in(command.combatant)


def note_those_seen(draft: Draft) -> None:
    """Whoever a player can see is in the fight from now on, and a side in plain sight keeps its colour."""
    fight = draft.fight
    combatants = fight.combatants.values()
    outside = [each for each in combatants if each.involvement != "overt" and not each.lies_aside]
    if seen := tuple([each.id for each in outside if not draft.is_unseen(each)]):
        draft.emit(e.Involved(seen, "overt"))
    if new := [
        each for each in combatants if each.side not in fight.colours and not is_concealed(fight, each)
    ]:
        draft.emit(e.SidesColoured(colours_of(fight, new)))
