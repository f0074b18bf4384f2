"""What people ask for. A command's `type` is its class name in snake case."""

import re
from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType

from .board import Drawing, Extent, Grid, Map, Rectangle, Scale, Unit
from .outcomes import Answer, Condition, Wound
from .state import DelaySeconds, Role
from .values import (
    Amount,
    Data,
    Facing,
    Id,
    ImageHash,
    Label,
    Name,
    Point,
    Score,
    Seq,
    Text,
    TokenSize,
    Value,
)

MAX_COMBATANTS = 500

Ids: TypeAlias = Annotated[tuple[Id, ...], Meta(max_length=MAX_COMBATANTS)]
# Faces from real dice, by the combatant who would roll them, in the order rolled.
Faces: TypeAlias = dict[Id, Annotated[tuple[Score, ...], Meta(max_length=1000)]]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Base(Value, frozen=True, kw_only=True, tag=snake_case):
    # With this, the command is `stale` if a step or a head move came first.
    turn: Seq | None = None


class OnFight(Base, frozen=True):
    """Makes a fight entry, which can be undone."""


class OnCombatant(OnFight, frozen=True):
    combatant: Id


class OnTable(Base, frozen=True):
    """Makes a table entry, which is never rewound."""


class OnHead(Base, frozen=True, kw_only=True):
    """Moves the head."""

    # Go ahead even if that uncovers something hidden.
    confirm: bool = False


class AddCombatant(OnFight, frozen=True):
    name: Name
    side: Name
    sheet: Data = {}
    at: Point | None = None
    hidden: bool = False
    alias: Label = ""
    notes: Text = ""
    open: bool = False
    playable: bool = False
    picture: ImageHash | None = None
    size: TokenSize = 1.0


class UpdateCombatant(OnCombatant, frozen=True):
    name: Name | UnsetType = UNSET
    side: Name | UnsetType = UNSET
    # The keys to change; null puts one back to its default.
    sheet: Data | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    alias: Label | UnsetType = UNSET
    notes: Text | UnsetType = UNSET
    open: bool | UnsetType = UNSET
    playable: bool | UnsetType = UNSET
    picture: ImageHash | UnsetType | None = UNSET
    size: TokenSize | UnsetType = UNSET


class Duplicate(OnCombatant, frozen=True):
    """Adds an unhurt copy under the next free number: Goblin, Goblin 2, Goblin 3."""

    at: Point | None = None


class RemoveCombatant(OnCombatant, frozen=True):
    pass


class Move(OnCombatant, frozen=True):
    # Null takes the token off the board.
    to: Point | None


class Face(OnCombatant, frozen=True):
    facing: Facing | None


class Start(OnFight, frozen=True):
    pass


class End(OnFight, frozen=True):
    pass


class Declare(OnCombatant, frozen=True):
    feat: Data


class Withdraw(OnCombatant, frozen=True):
    pass


class DeclareDefaults(OnFight, frozen=True):
    """Gives default feats to those of `combatants` who have none; by default, the GM's that are not concealed."""

    combatants: Ids | None = None


class RequestFeat(OnCombatant, frozen=True):
    """Asks the GM, after initiative, to change a feat that has not been attempted."""

    feat: Data


class AnswerRequest(OnCombatant, frozen=True):
    allow: bool


class RollInitiative(OnFight, frozen=True):
    dice: Faces = {}


class Resolve(OnFight, frozen=True):
    all: bool = False
    dice: Faces = {}
    # Whose choices pause the step. The players' combatants are always added.
    ask: Ids = ()


class Choose(OnCombatant, frozen=True):
    choice: Answer
    dice: Faces = {}


class Perform(OnCombatant, frozen=True):
    """Resolves a feat at once, outside the order, without using up the combatant's turn."""

    feat: Data
    dice: Faces = {}


class Harm(OnCombatant, frozen=True):
    amount: Amount
    dice: Faces = {}


class Heal(OnCombatant, frozen=True):
    amount: Amount


class SetWounds(OnCombatant, frozen=True):
    wounds: Annotated[tuple[Wound, ...], Meta(max_length=1000)]


class SetInitiative(OnCombatant, frozen=True):
    value: Score


class Modify(OnCombatant, frozen=True):
    """Adds `value` to the combatant's next check of this kind; 0 clears what was added."""

    value: Score
    check: Name = "attack"
    label: Label = ""


class SetStatus(OnCombatant, frozen=True):
    """Null leaves it to the wounds again."""

    status: Literal["out", "fled", "surrendered", "standing"] | None


class AddCondition(OnCombatant, frozen=True):
    condition: Condition


class RemoveCondition(OnCombatant, frozen=True):
    name: Name


class SetOptions(OnFight, frozen=True):
    # The keys to change.
    options: Data


class SetBoard(OnFight, frozen=True):
    grid: Grid | UnsetType = UNSET
    columns: Extent | UnsetType = UNSET
    rows: Extent | UnsetType = UNSET
    scale: Scale | UnsetType = UNSET
    unit: Unit | UnsetType = UNSET
    map: Map | UnsetType | None = UNSET


class PaintFog(OnFight, frozen=True):
    rectangles: Annotated[tuple[Rectangle, ...], Meta(min_length=1, max_length=2000)]
    cover: bool


class Draw(OnFight, frozen=True):
    drawing: Drawing


class Erase(OnFight, frozen=True):
    drawing: Id


Batchable: TypeAlias = (
    AddCombatant
    | UpdateCombatant
    | Duplicate
    | RemoveCombatant
    | Move
    | Face
    | Declare
    | Withdraw
    | DeclareDefaults
    | Harm
    | Heal
    | SetWounds
    | SetInitiative
    | Modify
    | SetStatus
    | AddCondition
    | RemoveCondition
    | SetOptions
    | SetBoard
    | PaintFog
    | Draw
    | Erase
)


class Batch(OnFight, frozen=True):
    """Several commands as one entry: all or nothing, and one undo."""

    commands: Annotated[tuple[Batchable, ...], Meta(min_length=1, max_length=MAX_COMBATANTS)]


FightCommand: TypeAlias = (
    Batchable
    | Batch
    | Start
    | End
    | RequestFeat
    | AnswerRequest
    | RollInitiative
    | Resolve
    | Choose
    | Perform
)


class Assign(OnTable, frozen=True):
    combatant: Id
    # Null hands the combatant back to the GM.
    seat: Id | None


class Claim(OnTable, frozen=True):
    combatant: Id


class RemoveSeat(OnTable, frozen=True):
    seat: Id


class SetRole(OnTable, frozen=True):
    seat: Id
    role: Role


class Pause(OnTable, frozen=True):
    paused: bool = True


class Configure(OnTable, frozen=True):
    name: Name | UnsetType = UNSET
    players_roll: bool | UnsetType = UNSET
    players_enter_dice: bool | UnsetType = UNSET
    free_movement: bool | UnsetType = UNSET
    spectator_delay_s: DelaySeconds | UnsetType = UNSET


class Say(OnTable, frozen=True):
    """Chat. Text that starts with `/roll` rolls the expression after it."""

    text: Annotated[str, Meta(min_length=1, max_length=4000)]
    # A seat, for a whisper.
    to: Id | None = None


class NameBranch(OnTable, frozen=True):
    branch: Seq
    name: Label


TableCommand: TypeAlias = Assign | Claim | RemoveSeat | SetRole | Pause | Configure | Say | NameBranch


class Undo(OnHead, frozen=True):
    seq: Seq | None = None


class Redo(OnHead, frozen=True):
    pass


class Rewind(OnHead, frozen=True):
    to: Seq
    reroll: bool = False


class Amend(OnHead, frozen=True):
    """Either `after` with `insert`, or `seq` with `replace` or `drop`."""

    after: Seq | None = None
    insert: FightCommand | None = None
    seq: Seq | None = None
    replace: FightCommand | None = None
    drop: bool = False
    # The head that a preview was made for; the amend is `stale` if it has moved.
    head: Seq | None = None


HeadCommand: TypeAlias = Undo | Redo | Rewind | Amend
Command: TypeAlias = FightCommand | TableCommand | HeadCommand


class Create(Base, frozen=True):
    """The first entry of every log."""


class Join(OnTable, frozen=True):
    name: Name


class Reseed(OnTable, frozen=True):
    """Follows an import, so that the file does not foretell the dice."""


# Only the server issues the last three.
StoredCommand: TypeAlias = Command | Create | Join | Reseed
