"""Conditions, and what an act or a blow does to one target. Both are data that the shared rules act on."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from .values import Id, Label, Name, Score, Value

Notation: TypeAlias = Annotated[str, Meta(max_length=100)]
# The most conditions, and the most modifiers, that one combatant can have.
MAX_MARKS = 50


class StandingModifier(Value, frozen=True):
    check: Name
    value: Score


class Condition(Value, frozen=True):
    """Seen by all who see its bearer. With nothing but a name and `rounds`, it is a label."""

    name: Name
    # It ends after so many round ends, or lasts until removed.
    rounds: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    cannot_act: bool = False
    cannot_move: bool = False
    # Its bearer neither parries nor dodges.
    defenceless: bool = False
    modifiers: Annotated[tuple[StandingModifier, ...], Meta(max_length=10)] = ()
    # Rolled each round.
    harm: Notation = ""
    heal: Notation = ""
    # The save that its bearer makes each round to end it.
    save: Label = ""
    difficulty: Score | None = None
    ends_when_harmed: bool = False
    ends_with_giver: bool = False
    giver: Id | None = None
    # It was given after its bearer's turn, so this round's end does not count against it.
    fresh: bool = False

    @property
    def is_label(self) -> bool:
        acts = self.cannot_act or self.cannot_move or self.defenceless
        return not (acts or self.modifiers or self.harm or self.heal)


def condition_key(name: str) -> str:
    """The same for every way of writing one condition."""
    return name.casefold().replace("paralyz", "paralys")


class Impact(Value, frozen=True):
    """What an act, a rider or a lasting area does to each whom it reaches."""

    effect: Literal["heal", "harm", "none"] = "none"
    amount: str = ""
    condition: Condition | None = None
    # Cells away from the source; a negative number pulls.
    push: float = 0.0
    save: str = ""
    difficulty: int | None = None
    # A save leaves half of the amount, and otherwise nothing.
    halves: bool = False


class LastingArea(Value, frozen=True):
    """An area that stays on the board, and works on those who enter it or remain in it."""

    id: str
    name: str
    giver: str
    shape: Literal["circle", "cone", "line", "cube"]
    origin: tuple[float, float]
    aim: tuple[float, float]
    size: float
    impact: Impact
    # It leaves the board at the end of this round.
    last_round: int
    # As walls stop it, and as it would be without them, which tells players nothing of walls that they have not seen.
    outline: tuple[tuple[float, float], ...]
    open_outline: tuple[tuple[float, float], ...]


class Spent(Value, frozen=True):
    """How many uses of an act, or of a pool that several share, are gone."""

    pool: str
    count: int


def pool_of(act: str, pool: str) -> str:
    """What an act's uses are counted under."""
    return " ".join((pool or act).casefold().split())


def uses_left(spent: tuple[Spent, ...], pool: str, uses: int) -> int:
    return max(0, uses - sum([each.count for each in spent if each.pool == pool]))
