"""The shapes of all that leaves the server about an encounter. The browser's types are generated from these."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from ..model.board import Grid, Unit
from ..model.outcomes import Result
from ..model.state import Phase, Role

Health: TypeAlias = Literal["unhurt", "hurt", "badly hurt", "near collapse", "out"]


class WoundView(TypedDict):
    amount: int
    kind: str
    tags: list[str]
    name: str


class ConditionView(TypedDict):
    name: str
    rounds: int | None
    # What it does and how it ends, in a few words each.
    does: list[str]


class UsesView(TypedDict):
    name: str
    left: int
    of: int


class AreaView(TypedDict):
    # Empty for those who do not know the sheet that it comes from.
    name: str
    outline: list[list[float]]
    # It leaves the board at the end of this round.
    last_round: int


class ModifierView(TypedDict):
    check: str
    value: int
    label: str


class OptionView(TypedDict):
    key: str
    label: str
    combatant: str | None


class QuestionView(TypedDict):
    """With a `total`, the answer is `{key: points}` adding up to it; without, one key."""

    prompt: str
    options: list[OptionView]
    default: str | dict[str, int]
    total: int | None
    # The dice that the chooser has rolled in this step so far.
    rolls: list["RollView"]


class CombatantView(TypedDict):
    name: str
    side: str
    # The top left corner of the token, in cells.
    at: list[float] | None
    size: float
    facing: int | None
    picture: str | None
    out: bool
    # Why it is out, such as "dead" or "fled"; empty while it stands.
    status: str
    health: Health
    conditions: list[ConditionView]
    # The seat that runs it; null for the GM.
    seat: str | None
    playable: bool
    declared: bool
    # The types of command that can be sent for it now, of those that depend on the moment: by the GM in the GM's
    # view, and else by its own player. "claim" is for any player, and a player's "update_combatant" is of the sheet.
    may: list[str]
    # In cells, and only if not 0. Darkvision is as secret as the sheet.
    elevation: NotRequired[float]
    torch: NotRequired[float]
    darkvision: NotRequired[float]
    # Where the token's top left corner turned on its way to `at`, if it did.
    via: NotRequired[list[list[float]]]
    # For its own side and the GM; `feat` for all once initiative is rolled.
    feat: NotRequired[dict[str, Any]]
    last_feat: NotRequired[dict[str, Any]]
    requested_feat: NotRequired[dict[str, Any]]
    # For those who may know the sheet.
    sheet: NotRequired[dict[str, Any]]
    stats: NotRequired[dict[str, Any]]
    vigour: NotRequired[int]
    wounds: NotRequired[list[WoundView]]
    remarks: NotRequired[list[str]]
    modifiers: NotRequired[list[ModifierView]]
    uses: NotRequired[list[UsesView]]
    ranges: NotRequired[list[float]]
    speed: NotRequired[float | None]
    # Turn by turn: what it has until its next turn begins, by kind of action, and under "move" in cells.
    left: NotRequired[dict[str, float]]
    # For the GM. `concealed` is hidden or under fog.
    hidden: NotRequired[bool]
    concealed: NotRequired[bool]
    in_fight: NotRequired[bool]
    alias: NotRequired[str]
    notes: NotRequired[str]
    open: NotRequired[bool]


class TurnView(TypedDict):
    """One combatant's place in a step."""

    combatant: str
    acted: bool
    # The step waits for this combatant's choice. Its own side and the GM get the `question`.
    choosing: bool
    question: NotRequired[QuestionView]
    # For those who may know the sheet.
    initiative: NotRequired[int]
    label: NotRequired[str]


class MapView(TypedDict):
    image: str
    width_px: int
    height_px: int
    cell_px: float
    offset: list[float]


class DrawingView(TypedDict):
    shape: Literal["line", "rectangle", "circle", "cone"]
    # These and the fog are the state's own tuples. Lists would make the garbage collector pause for every table.
    points: Sequence[Sequence[float]]
    colour: str
    label: str
    # In a line that fog cuts into pieces, the indexes of the points that start a new piece.
    breaks: NotRequired[list[int]]
    # A player drew it, so players may erase it.
    by_player: NotRequired[bool]
    hidden: NotRequired[bool]


class DoorView(TypedDict):
    ends: list[list[float]]
    open: bool
    window: bool
    # For the GM.
    locked: NotRequired[bool]
    secret: NotRequired[bool]


class LightView(TypedDict):
    at: list[float]
    range: float


class SeenView(TypedDict):
    """Ground, in the form that `model/ground.py` describes."""

    explored: dict[str, str]
    in_sight: dict[str, str]


class WayView(TypedDict):
    # The token's top left corner at the start, at each turn and at the end; null if there is no way.
    way: list[list[float]] | None
    # In cells.
    length: float | None


class BoardView(TypedDict):
    grid: Grid
    columns: int
    rows: int
    scale: float
    unit: Unit
    map: MapView | None
    # By row number, the columns at which fog starts and stops in turn.
    fog: dict[str, Sequence[int]]
    # Ground, as in `seen`: the fog on parts of cells.
    fine_fog: dict[str, str]
    drawings: dict[str, DrawingView]
    # In groups whose names mean nothing: x1, y1, x2 and y2 of one segment after another.
    walls: dict[str, list[float]]
    doors: dict[str, DoorView]
    # For the GM.
    lights: dict[str, LightView]
    sight: bool
    dark: bool
    reach: bool
    # On squares, a diagonal step counts as one cell.
    even_diagonals: bool
    # With sight, by side: those whose sight the viewer shares, and for the GM all.
    seen: dict[str, SeenView]


class SeatView(TypedDict):
    name: str
    role: Role


class SettingsView(TypedDict):
    players_roll: bool
    players_enter_dice: bool
    gm_enters_dice: bool
    free_movement: bool
    auto_reactions: bool
    spectator_delay_s: int


class SideView(TypedDict):
    name: str
    # A place in the page's palette, the same for everyone.
    colour: int
    # In order of joining, which a map's keys do not keep through patches.
    combatants: list[str]


class RequestView(TypedDict):
    """A roll for which real dice are asked, such as "parry" and "d100". Answer it with the command `roll`."""

    id: str
    combatant: str
    name: str
    notation: str
    # The faces that it has so far, and the die that is needed next.
    faces: list[int]
    sides: int | Literal["F"]
    against: str | None


class NextView(TypedDict):
    """What comes next, as far as the viewer can tell."""

    # A word or two, such as "Declaring".
    stage: str
    # For the GM: the types of command that move the fight on, the usual one first.
    commands: list[str]
    # Who acts in the next step, or for whom `declare_defaults` would declare. For `start`, the foes in sight.
    acting: list[str]
    # Whose declarations, choices or rolls the table waits for.
    waiting: list[str]
    # Once some have fallen and no two sides are left to fight, the sides still standing: one, or none.
    victors: list[str] | None
    # The fight goes turn by turn. `acting` is then those whose turn is open, the unseen first.
    by_turns: bool
    # The set-up is over.
    begun: bool
    # The party is exploring, before its first fight or after any.
    between_fights: bool
    # The table waits for real dice.
    rolling: bool
    # The GM gets all open requests, and players those of their side's players.
    rolls: list[RequestView]


class ViewWithoutBoard(TypedDict):
    name: str
    ruleset: str
    paused: bool
    settings: SettingsView
    seats: dict[str, SeatView]
    options: dict[str, Any]
    # Fights count from 1, and so do the rounds of each. Exploring is round 0 of the fight that follows it, except
    # that in the phase "over" the view still names the last round played.
    fight: int
    round: int
    phase: Phase
    areas: dict[str, AreaView]
    # For the GM: the conditions of the GM's own making, as `keep_condition` takes them.
    kept_conditions: list[dict[str, Any]]
    combatants: dict[str, CombatantView]
    sides: list[SideView]
    # Once initiative is rolled, the round's steps in order.
    order: list[list[TurnView]]
    next: NextView


class View(ViewWithoutBoard):
    board: BoardView


class TermView(TypedDict):
    label: str
    value: int


class RollView(TypedDict):
    notation: str
    faces: list[int]
    # How many of the leading faces came from real dice.
    entered: int
    # For the GM: what an amend's `rolls` calls it, and who made it.
    id: NotRequired[str]
    roller: NotRequired[str]


class CheckView(TypedDict):
    name: str
    terms: list[TermView]
    against: list[TermView]
    rolls: list[RollView]
    # The viewer may not know some of the terms, or of those against. `total` is then empty.
    secret_terms: bool
    secret_against: bool
    total: str
    verdict: str
    note: NotRequired[str]


class BlowView(TypedDict):
    target: str
    kind: Literal["harm", "heal"]
    # Null for those who may not know the target's sheet.
    amount: int | None


CardKind: TypeAlias = Literal[
    "round", "initiative", "feat", "fall", "override", "roster", "history", "table", "chat"
]


class Card(TypedDict):
    """A line of the log. One entry can have several cards, or none."""

    seq: int
    time_ms: int
    fight: int
    round: int
    kind: CardKind
    text: str
    actor: NotRequired[str]
    target: NotRequired[str]
    result: NotRequired[Result]
    checks: NotRequired[list[CheckView]]
    blows: NotRequired[list[BlowView]]
    # It is a line of the card before it, about one of that card's targets.
    line: NotRequired[bool]
    # For chat: the speaker's name, and for a whisper the listener's.
    speaker: NotRequired[str]
    whisper_to: NotRequired[str]
    # For a roll in chat: how its signs were read, in words.
    reading: NotRequired[str]
    # The speaker is a GM.
    from_gm: NotRequired[bool]
    # Only the GM gets cards that are off the current line, and those of corrections that were undone.
    undone: NotRequired[bool]


class LogPage(TypedDict):
    """Cards in order. Ask again with `before` for older ones, until it is null; a page may be empty."""

    cards: list[Card]
    before: int | None


class Moment(TypedDict):
    """The fight just after one entry. `label` says what the entry was, and is empty if the viewer saw nothing."""

    seq: int
    view: View
    cards: list[Card]
    label: str


class Mark(TypedDict):
    seq: int
    fight: int
    round: int
    kind: Literal["explore", "round", "fall", "end"]
    text: str


class Timeline(TypedDict):
    """A line of the fight: the entries inside `spans`, each `[first, last]`. Empty before a player's history starts."""

    spans: list[list[int]]
    marks: list[Mark]


class Steps(TypedDict):
    """What undo and redo would do for this viewer, in words; null if nothing. Send `undo_seq` as `undo`'s `seq`."""

    undo: str | None
    undo_seq: int | None
    redo: str | None


class Branch(TypedDict):
    """Entries `first` to `last`, which follow on from the entry `parent` in the branch `parent_branch`."""

    first: int
    last: int
    parent: int
    parent_branch: int | None
    name: str
    first_fight: int
    first_round: int
    last_fight: int
    last_round: int
    # It holds the head.
    current: bool


class BranchStory(TypedDict):
    """Why play left a line and at what time, the round in which it stops, and how the fight stands there."""

    # It is empty for the line that is being played, whose time is that of its last action.
    why: str
    time_ms: int
    # Such as "round 3".
    stops_in: str
    ending: str


class CombatantSummary(TypedDict):
    name: str
    side: str
    # Why it was out when it was last seen, or else a word for its health.
    state: str
    out: bool
    hits: int
    misses: int
    # In the ruleset's unit of harm. Each is null if a part of it is secret.
    dealt: int | None
    taken: int | None
    healed: int | None


class FightSummary(TypedDict):
    # Such as "Won by raiders".
    result: str
    # Those in which something was played.
    rounds: int
    # Side by side.
    combatants: list[CombatantSummary]


class Action(TypedDict):
    """A fight entry on the current line, as the GM may amend it."""

    seq: int
    fight: int
    round: int
    author: str
    label: str
    command: dict[str, Any]
    # Those for whom an amend of this entry can give another `feat`.
    feats_of: list[str]


class ActionPage(TypedDict):
    actions: list[Action]
    before: int | None
    # The types of command that this table's rounds have.
    round_commands: list[str]


class CardChange(TypedDict):
    """A card that a correction changes, adds or takes away. If the two are alike, it comes at another point."""

    before: Card | None
    after: Card | None


class Preview(TypedDict):
    """What an amend would do, in sentences. Send `head` with the amend."""

    head: int
    # A sentence for each of `cards`, and then `endings`.
    changes: list[str]
    # Every card that turns out differently, up to a limit, and the number of those past it.
    cards: list[CardChange]
    more_cards: int
    # How things stand otherwise at the end.
    endings: list[str]
    # Later actions that no longer make sense, and are left out.
    dropped: list[str]
    # Feats repeated for those who now survive, and overrides that hide the correction.
    notes: list[str]
    reveals: bool
    view: View
