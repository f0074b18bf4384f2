"""What happened. An event carries every fact that `evolve` needs, so no rule runs when a log is read."""

from typing import Literal, TypeAlias

from msgspec import UNSET, UnsetType

from .board import Drawing, Grid, Map, Rectangle, Seen, Unit
from .commands import snake_case
from .conditions import Condition, Spent
from .ground import Ground
from .outcomes import Initiative, Modifier, Outcome, Rolled, Vitals, Wound
from .pause import PausedAction
from .segments import SharedSegments, share_blocks
from .state import Combatant, Fight, Involvement, Rank, Reroll, Seat, Settings, Table
from .values import Data, Point, Value
from .walls import Door, Light

# The last four are the undo and redo of an amend and of a rewind.
Jump: TypeAlias = Literal["undo", "redo", "rewind", "amend", "unamend", "reamend", "unrewind", "rerewind"]


class Base(Value, frozen=True, tag=snake_case):
    pass


class FightStaged(Base, frozen=True):
    fight: Fight


class CombatantAdded(Base, frozen=True):
    combatant: Combatant


class CombatantUpdated(Base, frozen=True):
    combatant: str
    name: str | UnsetType = UNSET
    side: str | UnsetType = UNSET
    sheet: Data | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    alias: str | UnsetType = UNSET
    notes: str | UnsetType = UNSET
    open: bool | UnsetType = UNSET
    playable: bool | UnsetType = UNSET
    picture: str | UnsetType | None = UNSET
    size: float | UnsetType = UNSET
    elevation: float | UnsetType = UNSET
    torch: float | UnsetType = UNSET
    darkvision: float | UnsetType = UNSET


class CombatantRemoved(Base, frozen=True):
    combatant: str


class Involved(Base, frozen=True):
    combatants: tuple[str, ...]
    involvement: Involvement


class SidesColoured(Base, frozen=True):
    """These sides have come into the players' sight, and keep their colours from now on."""

    colours: dict[str, int]


class Moved(Base, frozen=True):
    combatant: str
    to: Point | None
    via: tuple[tuple[float, float], ...] = ()


class Faced(Base, frozen=True):
    combatant: str
    facing: int | None


class Assessed(Base, frozen=True):
    combatant: str
    vitals: Vitals

    def __del__(self) -> None:
        """One entry can hold 25,000 of these. Other threads can run here, while they are being freed."""


class Fell(Base, frozen=True):
    """Changes nothing; it marks the moment for the log and the timeline."""

    combatant: str
    status: str
    concealed: bool = False


class WoundsSet(Base, frozen=True):
    combatant: str
    wounds: tuple[Wound, ...]


class ModifiersSet(Base, frozen=True):
    combatant: str
    modifiers: tuple[Modifier, ...]


class StatusSet(Base, frozen=True):
    combatant: str
    status: str


class FeatDeclared(Base, frozen=True):
    combatant: str
    feat: Data | None


class FeatRequested(Base, frozen=True):
    combatant: str
    feat: Data | None


class RoundOpened(Base, frozen=True):
    round: int
    # The fight goes turn by turn, and so keeps its order from one round to the next.
    by_turns: bool = False


class InitiativeRolled(Base, frozen=True):
    """Opens the first step, or places those who join a round under way."""

    initiatives: dict[str, Initiative]
    ranks: dict[str, Rank]
    outcomes: tuple[Outcome, ...] = ()
    aside: bool = False


class InitiativeSet(Base, frozen=True):
    combatant: str
    initiative: Initiative
    rank: Rank


class StepPaused(Base, frozen=True):
    """A step, or any other action, waits for choices or rolls."""

    pause: PausedAction


class PauseEnded(Base, frozen=True):
    """The action that waited has happened. A step's pause needs none, as it ends with the step."""


class FeatResolved(Base, frozen=True):
    """The combatant's turn has passed."""

    combatant: str
    outcomes: tuple[Outcome, ...] = ()


class StepClosed(Base, frozen=True):
    # The step was a covert latecomer's, while the end of the round waited. It moves nobody's turn token.
    aside: bool = False


class TurnBegan(Base, frozen=True):
    """Conditions count down and the budget is whole again, unless the turn had begun before and was delayed.

    In this and the other events of a turn, `aside` marks what someone unseen does, which does not move the table on.
    """

    combatant: str
    aside: bool = False


class TurnEnded(Base, frozen=True):
    """Conditions count down."""

    combatant: str
    aside: bool = False


class TurnDelayed(Base, frozen=True):
    combatant: str
    rank: Rank


class FeatTaken(Base, frozen=True):
    """In the combatant's turn, which goes on, or as a reaction."""

    combatant: str
    outcomes: tuple[Outcome, ...]
    aside: bool = False
    # For a reaction: those of its actor and targets whom a player could see then. A move may go on to part them.
    in_sight: tuple[str, ...] = ()


class RulesApplied(Base, frozen=True):
    """Outcomes outside anyone's turn: at a fall, at the round's end, or at the GM's word."""

    outcomes: tuple[Outcome, ...]
    by_gm: bool = False


class RoundClosed(Base, frozen=True):
    """Conditions count down, and areas whose time is up leave the board."""


class FightEnded(Base, frozen=True):
    pass


class FightCleared(Base, frozen=True):
    """Slots, modifiers, initiatives and last feats go, and the exploring after a fight takes `round`."""

    round: int
    # The names of the slots that stay.
    kept: tuple[str, ...] = ()


class ExploringBegun(Base, frozen=True):
    round: int


class Rested(Base, frozen=True):
    """Their wounds, conditions and statuses go. Each comes with the uses that are still spent."""

    combatants: dict[str, tuple[Spent, ...]]


class ConditionsKept(Base, frozen=True):
    conditions: tuple[Condition, ...]


class AreaEnded(Base, frozen=True):
    """The GM ends a lasting area before its time."""

    id: str


class OptionsSet(Base, frozen=True):
    options: Data


class BoardSet(Base, frozen=True):
    grid: Grid | UnsetType = UNSET
    columns: int | UnsetType = UNSET
    rows: int | UnsetType = UNSET
    scale: float | UnsetType = UNSET
    unit: Unit | UnsetType = UNSET
    map: Map | UnsetType | None = UNSET
    sight: bool | UnsetType = UNSET
    dark: bool | UnsetType = UNSET
    reach: bool | UnsetType = UNSET
    even_diagonals: bool | UnsetType = UNSET


class WallsEdited(Base, frozen=True):
    """The blocks, doors and lights that change. An empty block or a null is removed."""

    walls: SharedSegments = {}
    doors: dict[str, Door | None] = {}
    lights: dict[str, Light | None] = {}

    def __post_init__(self) -> None:
        share_blocks(self.walls)


class SightChanged(Base, frozen=True):
    """By side, all who look and the blocks that change, as in `WallsEdited`. Null forgets the side."""

    sides: dict[str, Seen | None]


class FineFogChanged(Base, frozen=True):
    blocks: Ground


class FogPainted(Base, frozen=True):
    rectangles: tuple[Rectangle, ...]
    cover: bool


class Drawn(Base, frozen=True):
    id: str
    # Null erases it.
    drawing: Drawing | None


FightEvent: TypeAlias = (
    FightStaged
    | CombatantAdded
    | CombatantUpdated
    | CombatantRemoved
    | Involved
    | SidesColoured
    | Moved
    | Faced
    | Assessed
    | Fell
    | WoundsSet
    | ModifiersSet
    | StatusSet
    | FeatDeclared
    | FeatRequested
    | RoundOpened
    | InitiativeRolled
    | InitiativeSet
    | StepPaused
    | PauseEnded
    | FeatResolved
    | StepClosed
    | TurnBegan
    | TurnEnded
    | TurnDelayed
    | FeatTaken
    | RulesApplied
    | RoundClosed
    | FightEnded
    | FightCleared
    | ExploringBegun
    | Rested
    | ConditionsKept
    | AreaEnded
    | OptionsSet
    | BoardSet
    | WallsEdited
    | SightChanged
    | FogPainted
    | FineFogChanged
    | Drawn
)


class TableOpened(Base, frozen=True):
    table: Table


class SeatSet(Base, frozen=True):
    id: str
    # Null removes the seat, and hands its combatants back to the GM.
    seat: Seat | None


class Assigned(Base, frozen=True):
    combatant: str
    seat: str | None


class PauseSet(Base, frozen=True):
    paused: bool


class Configured(Base, frozen=True):
    name: str
    settings: Settings


class Said(Base, frozen=True):
    text: str
    to: str | None = None
    rolled: Rolled | None = None
    total: int = 0
    label: str = ""
    # How the notation was read, and what the roll came to if `total` does not say, as in "37, success".
    reading: str = ""
    outcome: str = ""


class BranchNamed(Base, frozen=True):
    branch: int
    name: str


class Reseeded(Base, frozen=True):
    seed: bytes
    rerolls: tuple[Reroll, ...] = ()


class HeadMoved(Base, frozen=True):
    """The entry holds the new head; `round` is the round that it lies in."""

    how: Jump
    round: int
    reroll: bool = False
    # For an amend that spectators could not see: the entry of the old line that each new one stands for.
    sources: tuple[int, ...] = ()


TableEvent: TypeAlias = (
    TableOpened | SeatSet | Assigned | PauseSet | Configured | Said | BranchNamed | Reseeded | HeadMoved
)
Event: TypeAlias = FightEvent | TableEvent
_WITH_OUTCOMES = (FeatResolved, FeatTaken, RulesApplied, InitiativeRolled)


def rolls_of(event: Event) -> list[Rolled]:
    if isinstance(event, StepPaused):
        return list(event.pause.rolls)
    if isinstance(event, _WITH_OUTCOMES):
        return [rolled for outcome in event.outcomes for check in outcome.checks for rolled in check.rolls]
    return []
