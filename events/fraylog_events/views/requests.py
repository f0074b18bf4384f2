"""The allowlist for requests for real dice, and what an open prompt does to the outlook."""

from ..knowledge import Knowledge
from ..model.pause import RollRequest
from ..pausing import choosers_seen, requests_seen
from ..turns import Outlook
from .shapes import RequestView


def with_prompts(knowledge: Knowledge, outlook: Outlook) -> Outlook:
    """Others learn which players the table waits for. Of the GM's rolls they learn only that there are some."""
    requests, choosers = requests_seen(knowledge), choosers_seen(knowledge)
    if not (requests or choosers):
        return outlook
    gm, may = knowledge.audience.gm, dict(outlook.may)
    rollers = [each.key.roller for each in requests if gm or knowledge.table.is_played(each.key.roller)]
    for id in choosers:
        may[id] = (*may.get(id, ()), "choose")
    for id in {each.key.roller for each in requests if _is_told(knowledge, each)}:
        may[id] = (*may.get(id, ()), "roll")
    outlook = outlook._replace(waiting=list(dict.fromkeys([*choosers, *rollers])), may=may)
    return outlook._replace(stage="Rolling", commands=("roll", *outlook.commands)) if requests else outlook


def show_requests(knowledge: Knowledge) -> list[RequestView]:
    pause = knowledge.fight.pause
    rolls = {each.key: each for each in pause.rolls} if pause else {}
    return [
        {
            "id": each.id,
            "combatant": each.key.roller,
            "name": each.name,
            "notation": rolls[each.key].notation,
            "faces": list(rolls[each.key].faces),
            "sides": each.sides,
            "against": each.against if knowledge.find(each.against) else None,
        }
        for each in requests_seen(knowledge)
        if _is_told(knowledge, each)
    ]


def _is_told(knowledge: Knowledge, request: RollRequest) -> bool:
    table, roller = knowledge.table, knowledge.fight.combatants[request.key.roller]
    is_players = table.settings.players_enter_dice and table.is_played(roller.id)
    return knowledge.audience.gm or (is_players and knowledge.is_with(roller))
