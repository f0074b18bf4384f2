"""What comes next and what each combatant may do now, so that the page works out neither."""

from collections.abc import Sequence

from ..authorise import may_edit_sheet
from ..knowledge import Knowledge
from ..model.state import Combatant
from ..turns import Outlook, turn_model
from .shapes import NextView


def outlook_of(knowledge: Knowledge) -> Outlook:
    fight = knowledge.fight
    if fight.is_under_way:
        return turn_model(fight).outlook(knowledge)
    return Outlook("Over") if fight.has_begun else Outlook("Setting up", ("start",))


def show_next(knowledge: Knowledge, outlook: Outlook, seen: Sequence[Combatant]) -> NextView:
    fight, commands = knowledge.fight, list(outlook.commands)
    victors = _victors(knowledge, seen) if fight.has_begun else None
    if fight.is_under_way:
        # Between rounds, a fight that is decided is best ended.
        commands.insert(0 if victors is not None and not fight.ranks else len(commands), "end")
    return {
        "stage": outlook.stage,
        "commands": commands if knowledge.audience.gm else [],
        "acting": list(outlook.acting),
        "waiting": list(outlook.waiting),
        "victors": victors,
        "over": fight.has_begun and not fight.is_under_way,
    }


def show_may(knowledge: Knowledge, outlook: Outlook, combatant: Combatant) -> list[str]:
    table, fight, id = knowledge.table, knowledge.fight, combatant.id
    if knowledge.audience.gm:
        waits = fight.is_under_way and combatant.involvement == "waiting"
        return ["move", "face", "update_combatant", *outlook.may.get(id, ()), *["bring_in"] * waits]
    if id not in table.control:
        return ["claim"] if combatant.playable else []
    if table.paused or not (table.is_played(id) and knowledge.is_with(combatant)):
        return []
    free = not combatant.cannot_move and turn_model(fight).lets_player_move(table, fight, id)
    moving = ["move", "face"] if free else []
    return [*moving, *["update_combatant"] * may_edit_sheet(fight), *outlook.may.get(id, ())]


def _victors(knowledge: Knowledge, seen: Sequence[Combatant]) -> list[str] | None:
    fighting = [each for each in seen if each.involvement != "waiting" or knowledge.table.is_played(each.id)]
    standing = {each.side for each in fighting if not each.out}
    return list(standing) if len(standing) < 2 and any(each.out for each in fighting) else None
