"""Who may send what. A GM may send anything; a player only what is listed here."""

from typing import TypeVar

from msgspec.structs import replace

from .decide.board import no_such_drawing
from .draft import no_such_combatant, wrong_phase
from .errors import Rejected
from .knowledge import Knowledge, Viewer
from .model import commands as c
from .model.state import Combatant, Fight, Table
from .model.values import given, named_in
from .turns.declared.steps import check_answer
from .views.order import offered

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
    _Player(table, fight, author).may(command)


def may_move(table: Table, fight: Fight, author: str | None, combatant: str) -> bool:
    try:
        authorise(table, fight, author, c.Move(combatant, None))
    except Rejected:
        return False
    return combatant in fight.combatants


def as_stored(table: Table, fight: Fight, command: C) -> C:
    """Writes into a command what it needs of the table, so that it can be decided again without one."""
    if command.turn is not None:
        command = replace(command, turn=None)
    if isinstance(command, c.Resolve) and not command.all:
        players = [id for id in table.control if id in fight.combatants]
        return replace(command, ask=tuple(dict.fromkeys([*players, *command.ask]))[: c.MAX_COMBATANTS])
    if isinstance(command, c.DeclareDefaults) and command.combatants is None:
        # An ambusher waits for the GM's word.
        in_the_open = [id for id, each in fight.combatants.items() if not fight.conceals(each)]
        return replace(command, combatants=tuple([id for id in in_the_open if id not in table.control]))
    if isinstance(command, c.Batch):
        return replace(command, commands=tuple([as_stored(table, fight, each) for each in command.commands]))
    return command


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

    def may(self, command: c.Command) -> None:
        phase = self.fight.phase
        match command:
            case c.Move() | c.Face():
                self._owns(command.combatant)
                if phase == "resolve" and not self.table.settings.free_movement:
                    raise wrong_phase("move without the GM's leave", phase)
            case c.Declare() | c.RequestFeat():
                self._owns(command.combatant)
                if isinstance(command, c.Declare) and phase == "resolve":
                    raise Rejected("wrong_phase", "Initiative is rolled: ask the GM to change your feat.")
                for id in named_in(command.feat):
                    self._sees(id)
            case c.Withdraw() | c.Assign(seat=None):
                self._owns(command.combatant)
            case c.UpdateCombatant():
                self._may_edit(command)
            case c.Choose():
                self._may_choose(command)
            case c.Resolve():
                self._may_roll(command)
            case c.Claim():
                self._may_claim(self._sees(command.combatant))
            case c.Erase():
                drawing = self.fight.board.drawings.get(command.drawing)
                if drawing is None or not self.knowledge.sees_drawing(drawing):
                    raise no_such_drawing()
            case c.Batch():
                for each in command.commands:
                    self.may(each)
            case c.Say() | c.Draw() | c.Undo():
                pass
            case _:
                raise _forbidden()

    def _sees(self, id: str) -> Combatant:
        combatant = self.knowledge.find(id)
        if combatant is None:
            raise no_such_combatant()
        return combatant

    def _owns(self, id: str) -> None:
        if self.table.control.get(id) != self.seat or id not in self.fight.combatants:
            self._sees(id)
            raise _forbidden("That is not your combatant.")

    def _may_edit(self, command: c.UpdateCombatant) -> None:
        self._owns(command.combatant)
        fields = given(command, but="combatant").keys() - {"picture"}
        if fields - {"name", "sheet"}:
            raise _forbidden()
        if fields and self.fight.phase != "setup":
            raise _forbidden("Once the fight has started, only the GM changes sheets.")

    def _may_claim(self, combatant: Combatant) -> None:
        if not combatant.playable:
            raise _forbidden("The GM has not offered this combatant to players.")
        if self.table.control.get(combatant.id, self.seat) != self.seat:
            raise _forbidden("Another player has already taken this combatant.")

    def _may_choose(self, command: c.Choose) -> None:
        self._owns(command.combatant)
        self._may_enter(command.dice)
        if question := self.fight.open_questions().get(command.combatant):
            check_answer(replace(question, options=tuple(offered(self.knowledge, question))), command.choice)

    def _may_roll(self, command: c.Resolve) -> None:
        if command.all or command.ask or not self.table.settings.players_roll:
            raise _forbidden()
        self._may_enter(command.dice)
        mine = any(self.table.control.get(id) == self.seat for id in self.fight.next_step())
        if not mine or self.fight.open_questions():
            raise Rejected("wrong_phase", "It is not your step to roll.")

    def _may_enter(self, dice: c.Faces) -> None:
        if dice and not self.table.settings.players_enter_dice:
            raise _forbidden("The GM has not allowed players to enter their own dice.")
        for id in dice:
            self._owns(id)
