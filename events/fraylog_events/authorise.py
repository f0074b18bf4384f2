"""Who may send what. A GM may send anything, and a player what the command's traits and the round allow."""

from collections.abc import Iterable
from typing import TypeVar, cast

from msgspec import UNSET
from msgspec.structs import replace

from .decide.answers import no_such_roll
from .decide.board import no_such_drawing
from .decide.walls import no_such_door
from .draft import no_such_combatant
from .errors import Invalid, Rejected
from .geometry.layout import SEGMENTS_IN_A_PART, packed
from .knowledge import Knowledge, Viewer
from .model import commands as c
from .model.outcomes import check_answer
from .model.state import Combatant, Fight, Table
from .model.values import given, named_in
from .pausing import open_pause, requests_seen
from .real_dice import with_rollers
from .rules.rulebook import open_rulebook
from .turns import turn_model

C = TypeVar("C", bound=c.StoredCommand)


def authorise(table: Table, fight: Fight, author: str | None, command: c.Command) -> None:
    """Raises Rejected. To a player, what they cannot see is answered like what does not exist."""
    seat = table.seats.get(author or "")
    if author is None or seat is None:
        raise Rejected("forbidden", "Spectators can only watch.")
    if seat.role == "gm":
        return
    if table.paused and not isinstance(command, c.OnTable):
        raise Rejected("paused", "The GM has paused the game.")
    player = _Player(table, fight, author)
    # A shortcut: most commands are moves, and the checks that cannot apply to one would add 5% to its cost.
    if type(command) is c.Move:
        player.owns(command.combatant)
        player.may_move(command)
        return
    for part in command.parts():
        player.may(part)


def may_move(table: Table, fight: Fight, author: str | None, combatant: str) -> bool:
    try:
        authorise(table, fight, author, c.Move(combatant, None))
    except Rejected:
        return False
    return combatant in fight.combatants


def may_edit_sheet(fight: Fight) -> bool:
    """Whether players may change the names and sheets of their own combatants now."""
    return not fight.is_under_way


def as_stored(table: Table, fight: Fight, author: str, command: C) -> C:
    """Writes into a command what it needs of the table and of its sender, so that it can be decided again."""
    if fight.turns:
        command = cast(C, turn_model(fight).restated(table, fight, author, command))
    return _part_as_stored(table, fight, author, cast(C, with_rollers(table, fight, author, command)))


def _part_as_stored(table: Table, fight: Fight, author: str, command: C) -> C:
    if command.turn is not None:
        command = replace(command, turn=None)
    if isinstance(command, c.Perform):
        command = replace(command, by_player=not Viewer.at(table, author).gm)
    if isinstance(command, c.Explore):
        return replace(command, round=None)
    if isinstance(command, c.Start) and not fight.combatants.keys() >= set(command.surprised):
        raise no_such_combatant()
    if isinstance(command, c.Rest) and command.combatants is None:
        party = [id for id, each in fight.combatants.items() if table.is_in_party(each)]
        return replace(command, combatants=tuple(party))
    if command.traits.in_round:
        knowledge = Knowledge.of(Viewer.at(table, author), table, fight)
        return cast(C, turn_model(fight).as_stored(knowledge, author, command))
    if isinstance(command, c.Move):
        return replace(command, by_player=table.seats[author].role != "gm")
    if (
        isinstance(command, c.SetBoard)
        and command.walls
        and sum(map(len, command.walls)) > SEGMENTS_IN_A_PART
    ):
        return replace(command, walls=UNSET, packed_walls=packed(command.walls))
    if isinstance(command, c.SetDoor):
        return replace(
            command, by=None if table.seats[author].role == "gm" else _movable(table, fight, author)
        )
    if isinstance(command, c.Draw):
        drawing, by_player = command.drawing, not Viewer.at(table, author).gm
        return replace(
            command, drawing=replace(drawing, by_player=by_player, hidden=drawing.hidden and not by_player)
        )
    if isinstance(command, c.Batch):
        return replace(
            command,
            commands=tuple([_part_as_stored(table, fight, author, each) for each in command.commands]),
        )
    return command


def _movable(table: Table, fight: Fight, seat: str) -> tuple[str, ...]:
    own = [id for id, holder in table.control.items() if holder == seat and id in fight.combatants]
    own = [id for id in own if not (fight.board.sight and fight.combatants[id].out)]
    return tuple([id for id in own if turn_model(fight).lets_player_move(table, fight, id)])


def _forbidden(message: str = "Only the GM can do that.") -> Rejected:
    return Rejected("forbidden", message)


class _Player:
    def __init__(self, table: Table, fight: Fight, seat: str) -> None:
        self.table = table
        self.fight = fight
        self.seat = seat

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge.of(Viewer(self.seat), self.table, self.fight)

    def may(self, command: c.Base) -> None:
        traits = command.traits
        if traits.sender == "gm" or (isinstance(command, c.Assign) and command.seat is not None):
            raise _forbidden()
        if traits.sender == "owner":
            self.owns(cast(c.OnCombatant, command).combatant)
        if traits.in_round:
            turn_model(self.fight).authorise(self.knowledge, self.seat, command)
        if isinstance(command, c.Perform) and not (
            self.fight.is_between_fights or open_rulebook(self.table.ruleset).is_for_any_time(command.feat)
        ):
            raise _forbidden()
        if traits.timed:
            for id in named_in(getattr(command, "feat", {})):
                self._sees(id)
        if dice := getattr(command, "dice", None):
            self._may_enter(dice)
        if getattr(command, "real_dice", "") == "everyone":
            raise _forbidden()
        if traits.moves:
            self.may_move(cast(c.OnCombatant, command))
        match command:
            case c.UpdateCombatant():
                self._may_edit(command)
            case c.Choose() if (pause := open_pause(self.fight)) and command.combatant in pause.questions:
                check_answer(self.knowledge.question(pause.questions[command.combatant]), command.choice)
            case c.Roll():
                self._may_roll(command)
            case c.Claim():
                self._may_claim(self._sees(command.combatant))
            case c.SetDoor():
                self._may_use_door(command)
            case c.MoveDrawing() | c.Erase():
                self._may_change_drawing(command.drawing)

    def _sees(self, id: str) -> Combatant:
        combatant = self.knowledge.find(id)
        if combatant is None:
            raise no_such_combatant()
        return combatant

    def owns(self, id: str) -> None:
        if self.table.control.get(id) != self.seat or id not in self.fight.combatants:
            self._sees(id)
            raise _forbidden("That is not your combatant.")

    def may_move(self, command: c.OnCombatant) -> None:
        fight = self.fight
        if not turn_model(fight).lets_player_move(self.table, fight, command.combatant):
            raise Rejected("wrong_phase", turn_model(fight).why_no_move)
        if held := fight.keeps_in_place(fight.combatants[command.combatant]):
            raise _forbidden(f"This combatant cannot move while {held}.")
        if to := getattr(command, "to", None):
            (x, y), size = to, fight.combatants[command.combatant].size
            if not (-size < x < fight.board.columns and -size < y < fight.board.rows):
                raise Invalid("to", "that place is not on the board.")

    def _may_edit(self, command: c.UpdateCombatant) -> None:
        fields = given(command, but="combatant").keys() - {"picture", "elevation"}
        if command.elevation is not UNSET:
            self.may_move(command)
        if fields - {"name", "sheet"}:
            raise _forbidden()
        if fields and not may_edit_sheet(self.fight):
            raise _forbidden("During a fight, only the GM changes sheets.")

    def _may_claim(self, combatant: Combatant) -> None:
        if not combatant.playable:
            raise _forbidden("The GM has not offered this combatant to players.")
        if self.table.control.get(combatant.id, self.seat) != self.seat:
            raise _forbidden("Another player has already taken this combatant.")

    def _may_use_door(self, command: c.SetDoor) -> None:
        if command.door not in self.knowledge.doors():
            raise no_such_door()
        if given(command).keys() - {"door", "by"} != {"open"}:
            raise _forbidden()
        if self.seat in self.table.control.values() and not _movable(self.table, self.fight, self.seat):
            raise Rejected("wrong_phase", "You cannot use a door now without the GM's leave.")

    def _may_change_drawing(self, id: str) -> None:
        drawing = self.fight.board.drawings.get(id)
        if drawing is None or self.knowledge.outline(drawing) is None:
            raise no_such_drawing()
        if not drawing.by_player:
            raise _forbidden("Only the GM can move or erase the GM's drawings.")

    def _may_roll(self, command: c.Roll) -> None:
        requests = requests_seen(self.knowledge)
        own = {each.id for each in requests if self.table.control.get(each.key.roller) == self.seat}
        if not own or not own.issuperset(command.faces):
            raise no_such_roll()
        self._may_enter(())

    def _may_enter(self, dice: Iterable[str]) -> None:
        if not self.table.settings.players_enter_dice:
            raise _forbidden("The GM has not allowed players to enter their own dice.")
        for id in dice:
            self.owns(id)
