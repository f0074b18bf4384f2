"""Who may do what in a sequential round. All of it rests on what the asker can see."""

from msgspec.structs import replace

from ...errors import Rejected
from ...knowledge import Knowledge, Viewer, is_concealed, is_hiding
from ...model import commands as c
from ...model.state import Combatant, Fight, Table
from ...model.turns import MOVE
from ...pausing import is_waiting
from ..base import Outlook
from .actions import is_able
from .order import by_rank, turns_of


def in_order(knowledge: Knowledge) -> list[Combatant]:
    """Those who have had their turn, those whose turn is open, and then the rest."""
    fight, turns = knowledge.fight, turns_of(knowledge.fight)

    def part(each: Combatant) -> int:
        return 1 + (each.id == turns.holder) if turns.is_open(each.id) else 0 if each.id in fight.acted else 3

    return sorted(by_rank(fight, knowledge.seen()), key=part)


def outlook(knowledge: Knowledge) -> Outlook:
    fight, gm = knowledge.fight, knowledge.audience.gm
    if fight.phase == "declare":
        return Outlook("Initiative", ("roll_initiative",), at_rest=True)
    acting, waits = list(filter(knowledge.find, turns_of(fight).open)), is_waiting(knowledge)
    may = {each.id: _may(knowledge, each) for each in knowledge.seen() if gm or not waits}
    if waits:
        return Outlook("Taking turns", ("resolve",), acting, may=may)
    if not acting:
        return Outlook("Taking turns", ("resolve",), may=may, at_rest=True)
    first = fight.combatants[acting[0]]
    # Playing a turn comes first only for a monster in the open that has not begun to act by the GM's hand.
    has_acted = any(amount for kind, amount in turns_of(fight).used.get(first.id, {}).items() if kind != MOVE)
    by_hand = knowledge.table.is_in_party(first) or is_hiding(fight, first) or has_acted
    commands = ("end_turn", "play_turn") if by_hand else ("play_turn", "end_turn")
    waiting = [id for id in acting if knowledge.table.is_played(id)]
    return Outlook("Taking turns", commands, acting, waiting, may, at_rest=True)


def authorise(knowledge: Knowledge, command: c.Base) -> None:
    if isinstance(command, c.Resolve):
        raise Rejected("forbidden", "Only the GM can do that.")
    if isinstance(command, c.InTurn):
        _refuse_while_waiting(knowledge)


def as_walk(table: Table, fight: Fight, seat: str, command: c.Base) -> c.Base:
    """A move on the board in the mover's own turn is a walk."""
    if isinstance(command, c.Batch):
        return replace(
            command, commands=tuple([as_walk(table, fight, seat, each) for each in command.commands])
        )
    if not (isinstance(command, c.Move) and turns_of(fight).is_open(command.combatant)):
        return command
    if table.seats[seat].role != "gm":
        _refuse_while_waiting(Knowledge.of(Viewer(seat), table, fight))
        if command.to is None and not table.settings.free_movement:
            raise Rejected("forbidden", "During a fight, only the GM can take a token off the board.")
    centre = fight.combatants[command.combatant].centre
    if command.to is None or centre is None or not fight.board.includes(*centre):
        return command
    return c.Walk(command.combatant, command.to, real_dice="table")


def as_stored(knowledge: Knowledge, command: c.Base) -> c.Base:
    if not isinstance(command, c.InTurn):
        return command
    table, by_player = knowledge.table, not knowledge.audience.gm
    asks_gm = not (table.settings.auto_reactions or isinstance(command, c.PlayTurn))
    command = replace(
        command, ask=tuple([id for id in knowledge.fight.ranks if asks_gm or table.is_played(id)])
    )
    if isinstance(command, c.Take):
        return replace(command, by_player=by_player)
    if isinstance(command, c.Walk):
        within_speed = by_player and not table.settings.free_movement
        return replace(command, by_player=by_player, within_speed=within_speed, back_to=None)
    if isinstance(command, c.PlayTurn):
        return replace(command, then=_up_to_the_next_player(table, knowledge.fight) if command.all else ())
    return command


def _may(knowledge: Knowledge, combatant: Combatant) -> tuple[str, ...]:
    fight, gm, id = knowledge.fight, knowledge.audience.gm, combatant.id
    turns, taking = turns_of(fight), ("take",) * is_able(combatant)
    placing = ("set_initiative",) * (gm and not combatant.out)
    if not turns.is_open(id):
        is_unseen = gm and is_concealed(fight, combatant) and not knowledge.table.is_played(id)
        return taking * (is_unseen and id not in fight.acted) + placing
    later = [
        each
        for each in knowledge.seen()
        if each.id in fight.ranks and each.id not in fight.acted and not each.out
    ]
    can_delay = id == turns.holder and turns.is_untouched(id) and len(later) > 1
    return (*taking, "end_turn", *("delay",) * can_delay, *("play_turn",) * gm, *placing)


def _up_to_the_next_player(table: Table, fight: Fight) -> tuple[str, ...]:
    """The GM's own whose turns are open or come next, except an ambusher, who waits for the GM's word."""
    turns, ranked = turns_of(fight), by_rank(fight, fight.combatants.values())
    coming = [
        *[fight.combatants[id] for id in turns.open],
        *[each for each in ranked if each.id not in fight.acted],
        *ranked,
    ]
    found: dict[str, None] = {}
    for each in coming:
        if table.is_in_party(each):
            if not (
                each.out
                or each.id in turns.aside
                or (is_hiding(fight, each) and not table.is_played(each.id))
            ):
                break
        elif not is_hiding(fight, each):
            found[each.id] = None
    return tuple(found)


def _refuse_while_waiting(knowledge: Knowledge) -> None:
    if is_waiting(knowledge):
        raise Rejected("wrong_phase", "The table is waiting for a reaction or a roll. Try again after that.")
