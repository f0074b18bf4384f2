"""The two states that a log folds to: the fight, which can be rewound, and the table, which cannot."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from .board import METRES, Board
from .conditions import LastingArea, Spent
from .outcomes import Condition, DiceKey, Initiative, Modifier, Vitals, Wound
from .pause import PausedAction
from .turns import MOVE, Turns
from .values import Data, Value

# The party can explore in "over" as in "explore".
Phase: TypeAlias = Literal["setup", "explore", "declare", "resolve", "over"]
# How far a combatant is in the fight. One that is "waiting" takes no part. One that is "covert" takes its steps,
# but the players have had no sign of it, so it counts for nothing that they can see.
Involvement: TypeAlias = Literal["overt", "covert", "waiting"]
Role: TypeAlias = Literal["gm", "player"]
DelaySeconds: TypeAlias = Annotated[int, Meta(ge=0, le=3600)]
Rank: TypeAlias = tuple[int, int, int]

GM_SEAT = "gm"
# The status with which the GM keeps a combatant in the fight whatever its wounds.
STANDING = "standing"
# The one reason for being out that a rest does not mend.
DEAD = "dead"


class Combatant(Value, frozen=True):
    id: str
    name: str
    side: str
    sheet: Data
    vitals: Vitals
    # The top left corner of the token, which is `size` cells across.
    at: tuple[int | float, int | float] | None = None
    size: float = 1.0
    facing: int | None = None
    picture: str | None = None
    hidden: bool = False
    # The name that everyone but the GM sees.
    alias: str = ""
    notes: str = ""
    # Everyone may know the sheet, though the GM runs the combatant.
    open: bool = False
    # Any player may claim the combatant.
    playable: bool = False
    wounds: tuple[Wound, ...] = ()
    conditions: tuple[Condition, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    slots: dict[str, Any] = {}
    # Empty leaves it to `vitals.down`. Anything else but STANDING is a reason to be out.
    status: str = ""
    feat: Data | None = None
    last_feat: Data | None = None
    requested_feat: Data | None = None
    # The latest one, kept into the next round for rules that reuse it.
    initiative: Initiative | None = None
    spent: tuple[Spent, ...] = ()
    # It means nothing during the set-up.
    involvement: Involvement = "overt"
    # In cells: the height above the floor, how far a light that it carries shines, and how far it sees without one.
    elevation: float = 0.0
    torch: float = 0.0
    darkvision: float = 0.0
    # Where the token turned on its way to `at`.
    via: tuple[tuple[float, float], ...] = ()

    @property
    def centre(self) -> tuple[float, float] | None:
        return None if self.at is None else (self.at[0] + self.size / 2, self.at[1] + self.size / 2)

    @property
    def out(self) -> str:
        """Why the combatant is out of the fight; empty while it stands."""
        return "" if self.status == STANDING else self.status or self.vitals.down

    @property
    def lies_aside(self) -> bool:
        """Whether the combatant fell before it could join this fight, as the last fight's dead did."""
        return self.involvement == "waiting" and bool(self.out)

    @property
    def cannot_act(self) -> str:
        """The condition that keeps the combatant from acting, if any."""
        return next((each.name for each in self.conditions if each.cannot_act), "")

    @property
    def cannot_move(self) -> str:
        """The condition that keeps the combatant from moving, if any."""
        for each in self.conditions:
            if each.cannot_move:
                return each.name
        return ""


class Position(Value, frozen=True, array_like=True, order=True):
    """Where in the fight something happens. `step` is 0 until initiative is rolled, then counts from 1."""

    round: int = 0
    step: int = 0


class Fight(Value, frozen=True):
    options: Data = {}
    phase: Phase = "setup"
    position: Position = Position()
    # In order of joining.
    combatants: dict[str, Combatant] = {}
    board: Board = Board()
    # This round's order: a lower rank acts first, and equal ranks make one step.
    ranks: dict[str, Rank] = {}
    # Whose turn has passed this round, in order, and whether they attempted their feat.
    acted: dict[str, bool] = {}
    # The occurrences that each roller, purpose and opponent has had this round. A number n stands for the first n.
    rolled: dict[str, int | tuple[int, ...]] = {}
    pause: PausedAction | None = None
    # The exposure that combatants had earlier in the players' history, noted whenever it may shrink.
    once_exposed: dict[str, int] = {}
    # Conditions of the GM's own making, which can then be given by name.
    kept_conditions: tuple[Condition, ...] = ()
    areas: dict[str, LastingArea] = {}
    # The name of the ruleset's turn model, stored so that a view needs no ruleset.
    turn_model: str = "declared"
    # The colours of the sides that the players' history has shown, as places in the page's palette.
    colours: dict[str, int] = {}
    # The round in which the latest fight ended.
    ended_in: int = 0
    # Null unless a fight is under way that is played turn by turn.
    turns: Turns | None = None

    @property
    def round(self) -> int:
        """As it is stored. `chapters.py` turns it into what people are shown."""
        return self.position.round

    @property
    def round_on_show(self) -> int:
        """The stored round that views speak of: while a fight is over, still its last one."""
        return self.ended_in if self.phase == "over" and self.ended_in else self.round

    @property
    def has_begun(self) -> bool:
        """Whether the set-up is over, which is when the players' history begins."""
        return self.phase != "setup"

    @property
    def is_under_way(self) -> bool:
        """Whether rounds are being played."""
        return self.phase not in ("setup", "explore", "over")

    @property
    def is_between_fights(self) -> bool:
        return self.phase in ("explore", "over")

    def without_drawings(self) -> "Fight":
        """For a worker. No rule looks at drawings, and they can be most of what would be copied to it."""
        return replace(self, board=replace(self.board, drawings={}))

    def keeps_in_place(self, combatant: Combatant) -> str:
        """Why a player cannot move it, if so. With sight the fallen stay too, or they would scout for their side."""
        return combatant.cannot_move or (combatant.out if self.board.sight else "")

    def speed_of(self, combatant: Combatant) -> float | None:
        """In cells a round."""
        vitals, board = combatant.vitals, self.board
        if vitals.speed and vitals.speed_m:
            return round(vitals.speed_m / (board.scale * METRES[board.unit]))
        return vitals.speed

    def left_to(self, combatant: Combatant, kind: str) -> float:
        """How much of one kind of action, or of its movement, the combatant has until its next turn begins."""
        used = self.turns.used_by(combatant.id, kind) if self.turns else 0
        if kind != MOVE:
            left = combatant.vitals.budget.get(kind, 0) - used
        else:
            left = speed - used if (speed := self.speed_of(combatant)) else 0
        return left if left > 0 else 0

    def next_step(self, among: Iterable[Combatant] | None = None) -> list[str]:
        """Who acts next, in order of joining; nobody once the round has run out."""
        if self.turns:
            return [self.turns.holder] if self.turns.holder else []
        ranks, acted = self.ranks, self.acted
        step: list[str] = []
        for each in self.combatants.values() if among is None else among:
            id = each.id
            if id in acted or id not in ranks or (step and ranks[id] > ranks[step[0]]) or each.out:
                continue
            if step and ranks[id] < ranks[step[0]]:
                step.clear()
            step.append(id)
        return step

    def occurrences(self, key: DiceKey) -> Collection[int]:
        """Those that rolls with the key's roller, purpose and opponent have had this round."""
        made = self.rolled.get(roll_counter(key), 0)
        return range(made) if isinstance(made, int) else made

    def has_rolled(self, key: DiceKey) -> bool:
        return key.round != self.round or key.occurrence in self.occurrences(key)


class Seat(Value, frozen=True):
    name: str
    role: Role = "player"
    # While the seat is a GM's: the combatants that it ran as a player.
    played: tuple[str, ...] = ()


class Settings(Value, frozen=True):
    players_roll: bool = False
    players_enter_dice: bool = False
    # The GM's leave for players to move while a round resolves.
    free_movement: bool = False
    spectator_delay_s: int = 0
    gm_enters_dice: bool = False
    # The GM's combatants take the default in every reaction, and nobody is asked.
    auto_reactions: bool = False


class Reroll(Value, frozen=True):
    """From `position` on, dice come from the table's seed and this salt."""

    position: Position
    salt: bytes


class Table(Value, frozen=True):
    name: str = ""
    ruleset: str = ""
    seed: bytes = b""
    rerolls: tuple[Reroll, ...] = ()
    seats: dict[str, Seat] = {}
    # Combatant to seat. The GM runs all the rest.
    control: dict[str, str] = {}
    paused: bool = False
    settings: Settings = Settings()
    # By the seq of a branch's first entry.
    branch_names: dict[int, str] = {}

    def is_played(self, combatant: str) -> bool:
        """Whether a player runs the combatant. One that a second GM holds is still the GM's."""
        seat = self.seats.get(self.control.get(combatant, ""))
        return seat is not None and seat.role == "player"

    def is_in_party(self, combatant: Combatant) -> bool:
        """A player who is a second GM for the moment keeps their own, but the GM's monsters are never theirs."""
        holder = self.seats.get(self.control.get(combatant.id, ""))
        return combatant.playable or bool(
            holder and (holder.role == "player" or combatant.id in holder.played)
        )

    def played(self) -> dict[str, str]:
        """`control`, without what GMs hold."""
        return {id: seat for id, seat in self.control.items() if self.is_played(id)}

    def played_by(self, control: dict[str, str]) -> "Table":
        """The table with an earlier `played()`. Those seats were players' then, whatever has become of them."""
        seats = {id: Seat(self.seats[id].name if id in self.seats else "Someone") for id in control.values()}
        return replace(self, seats=self.seats | seats, control=control)

    def with_played_as_playable(self, fight: Fight) -> Fight:
        """For use away from this table, where nothing else says who the players' combatants are."""
        played = {
            id: replace(each, playable=True) for id, each in fight.combatants.items() if self.is_played(id)
        }
        return replace(fight, combatants=fight.combatants | played)

    def seed_at(self, position: Position) -> bytes:
        return self.seed + salt_at(self.rerolls, position)


def salt_at(rerolls: Sequence[Reroll], position: Position) -> bytes:
    return next((each.salt for each in reversed(rerolls) if each.position <= position), b"")


def roll_counter(key: DiceKey) -> str:
    """A key of `Fight.rolled`."""
    return f"{key.shared.roller}|{key.opponent}|{key.purpose}"
