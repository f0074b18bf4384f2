"""What comes next and what each combatant may do now, so that the page works out neither."""

from collections.abc import Sequence

from ..authorise import may_edit_sheet
from ..knowledge import Knowledge, has_cover, is_concealed
from ..model.state import DEAD, Combatant
from ..turns import Outlook, turn_model
from .requests import show_requests, with_prompts
from .shapes import NextView

_STAGES = {"setup": "Setting up", "explore": "Exploring", "over": "After the fight"}


def outlook_of(knowledge: Knowledge) -> Outlook:
    outlook = _unpaused_outlook(knowledge)
    return with_prompts(knowledge, outlook) if knowledge.fight.pause else outlook


def _unpaused_outlook(knowledge: Knowledge) -> Outlook:
    fight = knowledge.fight
    if fight.is_under_way:
        return turn_model(fight).outlook(knowledge)
    if not knowledge.audience.gm:
        return Outlook(_STAGES[fight.phase])
    return Outlook(_STAGES[fight.phase], _outside_a_fight(knowledge), _foes_in_sight(knowledge))


def _outside_a_fight(knowledge: Knowledge) -> list[str]:
    fight, table = knowledge.fight, knowledge.table
    standing = [each for each in fight.combatants.values() if not each.out]
    has_foes = len({each.side for each in standing}) > 1
    if fight.has_begun:
        party = [each for each in fight.combatants.values() if table.is_in_party(each) and each.out != DEAD]
        is_worn = any(each.wounds or each.conditions or each.spent or each.status for each in party)
        is_timed = any(held.rounds or held.save for each in party for held in each.conditions)
        return ["start"] * has_foes + ["pass_time"] * bool(is_timed or fight.areas) + ["rest"] * is_worn
    if not (standing and (has_cover(fight) or fight.board.doors)):
        return ["start"]
    in_view = {each.side for each in standing if table.is_played(each.id) or not is_concealed(fight, each)}
    return ["explore", "start"] if has_cover(fight) and len(in_view) < 2 else ["start", "explore"]


def _foes_in_sight(knowledge: Knowledge) -> list[str]:
    fight = knowledge.fight
    friendly = {each.side for each in fight.combatants.values() if knowledge.table.is_in_party(each)}
    foes = [each for each in fight.combatants.values() if each.side not in friendly and not each.out]
    return [each.id for each in foes if not is_concealed(fight, each)]


def show_next(knowledge: Knowledge, outlook: Outlook, seen: Sequence[Combatant]) -> NextView:
    fight, commands = knowledge.fight, list(outlook.commands)
    victors = _victors(knowledge, seen) if fight.is_under_way or fight.phase == "over" else None
    if fight.is_under_way:
        # At a good moment, a fight that is decided is best ended.
        is_decided = victors is not None and outlook.at_rest and "roll" not in commands
        commands.insert(0 if is_decided else len(commands), "end")
    return {
        "stage": outlook.stage,
        "commands": commands if knowledge.audience.sees_all else [],
        "acting": list(outlook.acting),
        "waiting": list(outlook.waiting),
        "victors": victors,
        "by_turns": fight.turns is not None,
        "begun": fight.has_begun,
        "between_fights": fight.is_between_fights,
        "rolling": "roll" in outlook.commands,
        "rolls": show_requests(knowledge),
    }


def show_may(knowledge: Knowledge, outlook: Outlook, combatant: Combatant) -> list[str]:
    table, fight, id = knowledge.table, knowledge.fight, combatant.id
    is_able = not (combatant.out or combatant.cannot_act)
    using = ["perform"] * (fight.is_between_fights and is_able and table.is_in_party(combatant))
    if knowledge.audience.gm:
        waits = fight.is_under_way and combatant.involvement == "waiting" and not combatant.out
        return ["move", "face", "update_combatant", *using, *outlook.may.get(id, ()), *["bring_in"] * waits]
    if id not in table.control:
        return ["claim"] if combatant.playable else []
    if table.paused or not (table.is_played(id) and knowledge.is_with(combatant)):
        return []
    free = not fight.keeps_in_place(combatant) and turn_model(fight).lets_player_move(table, fight, id)
    moving = ["move", "face"] if free else []
    return [*moving, *["update_combatant"] * may_edit_sheet(fight), *using, *outlook.may.get(id, ())]


def _victors(knowledge: Knowledge, seen: Sequence[Combatant]) -> list[str] | None:
    fighting = [
        each
        for each in seen
        if each.involvement != "waiting" or (knowledge.table.is_played(each.id) and not each.out)
    ]
    standing = {each.side for each in fighting if not each.out}
    return list(standing) if len(standing) < 2 and any(each.out for each in fighting) else None
