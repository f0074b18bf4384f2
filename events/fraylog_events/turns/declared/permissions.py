"""Who may do what at each point of a declared round. All of it rests on what the asker can see."""

from msgspec.structs import replace

from ...errors import Rejected
from ...knowledge import Knowledge, is_hiding
from ...model import commands as c
from ...model.state import Combatant
from ..base import Outlook


def outlook(knowledge: Knowledge) -> Outlook:
    standing = [each for each in knowledge.seen() if not each.out]
    if knowledge.fight.phase == "declare":
        return _while_declaring(knowledge, standing)
    return _while_resolving(knowledge, standing)


def authorise(knowledge: Knowledge, seat: str, command: c.Base) -> None:
    if isinstance(command, c.Declare) and knowledge.fight.phase == "resolve":
        raise Rejected("wrong_phase", "Initiative is rolled: ask the GM to change your feat.")
    if isinstance(command, c.Resolve):
        if command.all or command.ask or not knowledge.table.settings.players_roll:
            raise Rejected("forbidden", "Only the GM can do that.")
        if _roller(knowledge, seat) is None:
            raise Rejected("wrong_phase", "It is not your step to roll.")


def as_stored(knowledge: Knowledge, seat: str, command: c.Base) -> c.Base:
    if isinstance(command, c.Resolve) and not command.all:
        players = [id for id in knowledge.table.control if id in knowledge.fight.combatants]
        return replace(
            command,
            ask=tuple(dict.fromkeys([*players, *command.ask]))[: c.MAX_COMBATANTS],
            through=command.through if knowledge.audience.gm else _roller(knowledge, seat),
        )
    if isinstance(command, c.DeclareDefaults) and command.combatants is None:
        return replace(command, combatants=tuple([each.id for each in _left_to_defaults(knowledge)]))
    return command


def _while_declaring(knowledge: Knowledge, standing: list[Combatant]) -> Outlook:
    may = {each.id: ("declare", "withdraw") if each.feat else ("declare",) for each in standing}
    waiting = [
        each.id
        for each in standing
        if each.feat is None
        and not each.cannot_act
        and (each.involvement != "waiting" or knowledge.table.is_played(each.id))
        and knowledge.knows_if_declared(each)
    ]
    if knowledge.audience.gm and (
        idle := [each.id for each in _left_to_defaults(knowledge) if each.feat is None and not each.out]
    ):
        return Outlook("Declaring", ("declare_defaults", "roll_initiative"), idle, waiting, may)
    return Outlook("Declaring", ("roll_initiative",), (), waiting, may)


def _while_resolving(knowledge: Knowledge, standing: list[Combatant]) -> Outlook:
    fight, gm = knowledge.fight, knowledge.audience.gm
    changing = ("declare", "set_initiative") if gm else ("request_feat",)
    may: dict[str, tuple[str, ...]] = {each.id: changing for each in standing if each.id not in fight.acted}
    step, choosing = _next_step(knowledge)
    for id in choosing:
        may[id] += ("choose",)
    if knowledge.table.settings.players_roll and not gm and not choosing:
        for id in step:
            may[id] += ("resolve",)
    return Outlook("Resolving", ("resolve",), step, choosing, may)


def _left_to_defaults(knowledge: Knowledge) -> list[Combatant]:
    """The GM's own, in sight or not, except an ambusher, who waits for the GM's word."""
    fight, control = knowledge.fight, knowledge.table.control
    return [
        each
        for id, each in fight.combatants.items()
        if id not in control and each.involvement != "waiting" and not is_hiding(fight, each)
    ]


def _next_step(knowledge: Knowledge) -> tuple[list[str], list[str]]:
    """Who seems to act next, and which of them the step waits for."""
    step, questions = knowledge.fight.next_step(knowledge.seen()), knowledge.fight.open_questions()
    return step, [id for id in step if id in questions]


def _roller(knowledge: Knowledge, seat: str) -> str | None:
    """The seat's combatant whose step it can roll now."""
    step, choosing = _next_step(knowledge)
    return None if choosing else next((id for id in step if knowledge.table.control.get(id) == seat), None)
