"""Who may do what at each point of a declared round. All of it rests on what the asker can see."""

from msgspec.structs import replace

from ...errors import Rejected
from ...knowledge import Knowledge, is_hiding
from ...model import commands as c
from ...model.state import Combatant
from ...pausing import is_waiting, requests_seen
from ...prompts import Asked
from ...real_dice import without
from ..base import Outlook


def outlook(knowledge: Knowledge) -> Outlook:
    standing = [each for each in knowledge.seen() if not each.out]
    if knowledge.fight.phase == "declare":
        return _while_declaring(knowledge, standing)
    return _while_resolving(knowledge, standing)


def authorise(knowledge: Knowledge, seat: str, command: c.Base) -> None:
    if isinstance(command, c.Declare) and knowledge.fight.phase == "resolve":
        raise Rejected("wrong_phase", "Initiative is rolled: ask the GM to change your feat.")
    if isinstance(command, c.Declare | c.Withdraw) and _is_rolling_initiative(knowledge):
        raise Rejected(
            "wrong_phase", "Initiative is being rolled. After that, ask the GM to change your feat."
        )
    if isinstance(command, c.Resolve):
        if command.all or command.ask or not knowledge.table.settings.players_roll:
            raise Rejected("forbidden", "Only the GM can do that.")
        if _roller(knowledge, seat) is None:
            raise Rejected("wrong_phase", "It is not your step to roll.")


def as_stored(knowledge: Knowledge, seat: str, command: c.Base) -> c.Base:
    if isinstance(command, c.Declare):
        return replace(command, by_player=not knowledge.audience.gm)
    if isinstance(command, c.Resolve) and not command.all:
        players = [id for id in knowledge.table.control if id in knowledge.fight.combatants]
        command = replace(
            command,
            ask=tuple(dict.fromkeys([*players, *command.ask]))[: c.MAX_COMBATANTS],
            through=command.through if knowledge.audience.gm else _roller(knowledge, seat),
        )
        return command if knowledge.audience.gm else _as_players_roll(knowledge, seat, command)
    if isinstance(command, c.DeclareDefaults) and command.combatants is None:
        return replace(command, combatants=tuple([each.id for each in _left_to_defaults(knowledge)]))
    return command


def _while_declaring(knowledge: Knowledge, standing: list[Combatant]) -> Outlook:
    may = {each.id: ("declare", "withdraw") if each.feat else ("declare",) for each in standing}
    if _is_rolling_initiative(knowledge):
        return Outlook("Declaring", ("roll_initiative",), may=may if knowledge.audience.gm else {})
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
        return Outlook("Declaring", ("declare_defaults", "roll_initiative"), idle, waiting, may, at_rest=True)
    return Outlook("Declaring", ("roll_initiative",), (), waiting, may, at_rest=True)


def _while_resolving(knowledge: Knowledge, standing: list[Combatant]) -> Outlook:
    fight, gm = knowledge.fight, knowledge.audience.gm
    changing = ("declare", "set_initiative") if gm else ("request_feat",)
    may: dict[str, tuple[str, ...]] = {each.id: changing for each in standing if each.id not in fight.acted}
    step = fight.next_step(knowledge.seen())
    if knowledge.table.settings.players_roll and not gm and not is_waiting(knowledge):
        for id in step:
            may[id] += ("resolve",)
    return Outlook("Resolving", ("resolve",), step, may=may)


def _left_to_defaults(knowledge: Knowledge) -> list[Combatant]:
    """The GM's own, in sight or not, except an ambusher, who waits for the GM's word."""
    fight, control = knowledge.fight, knowledge.table.control
    return [
        each
        for id, each in fight.combatants.items()
        if id not in control and each.involvement != "waiting" and not is_hiding(fight, each)
    ]


def _is_rolling_initiative(knowledge: Knowledge) -> bool:
    pause = knowledge.fight.pause
    return (
        pause is not None
        and not pause.command
        and knowledge.fight.phase == "declare"
        and is_waiting(knowledge)
    )


def _roller(knowledge: Knowledge, seat: str) -> str | None:
    """The seat's combatant whose step it can roll now. In a step that waits, that takes a roll still to be made."""
    fight, control = knowledge.fight, knowledge.table.control
    own = [id for id in fight.next_step(knowledge.seen()) if control.get(id) == seat]
    if fight.pause and is_waiting(knowledge):
        asked = [] if fight.pause.command else [each.key.roller for each in requests_seen(knowledge)]
        own = [id for id in own if id in asked]
    return next(iter(own), None)


def _as_players_roll(knowledge: Knowledge, seat: str, command: c.Resolve) -> c.Resolve:
    """Where players enter real dice, a player rolls for their own, and the step waits for the others in it."""
    table, fight = knowledge.table, knowledge.fight
    own = [id for id, holder in table.control.items() if holder == seat]
    if fight.pause and is_waiting(knowledge):
        ask, rollers, _ = Asked.by(fight.pause)
    elif table.settings.players_enter_dice and not command.real_dice:
        ask, rollers = command.ask, tuple(filter(table.is_played, fight.next_step(knowledge.seen())))
    else:
        return command
    return replace(command, ask=ask, rollers=without(rollers, command.dice if command.real_dice else own))
