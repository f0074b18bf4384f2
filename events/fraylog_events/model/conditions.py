"""Conditions, and what an act or a blow does to one target. Both are data that the shared rules act on."""

from collections.abc import Container
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from .values import Id, Label, Name, Score, Value

Notation: TypeAlias = Annotated[str, Meta(max_length=100)]
# The most conditions, and the most modifiers, that one combatant can have.
MAX_MARKS = 50
# Turn by turn, when a condition's rounds are counted. Empty is the end of its bearer's turn.
Moment: TypeAlias = Literal["", "start of its turn", "start of the giver's turn", "end of the giver's turn"]


def _about(title: str, description: str = "", **extra: object) -> Meta:
    """How a field reads in the page's forms, as `rules.about` says it for a ruleset's fields."""
    schema = {f"x-{key.replace('_', '-')}": value for key, value in extra.items()}
    return Meta(title=title, description=description or None, extra_json_schema=schema)


class StandingModifier(Value, frozen=True):
    check: Annotated[Name, _about("Check", offers="checks")]
    value: Annotated[Score, _about("Added to it")]


class Condition(Value, frozen=True):
    """Seen by all who see its bearer. With nothing but a name and `rounds`, it is a label."""

    name: Annotated[Name, _about("Name", offers="conditions")]
    # It ends after so many round ends, or lasts until removed.
    rounds: Annotated[Annotated[int, Meta(ge=1, le=10_000)] | None, _about("Rounds that it lasts")] = None
    cannot_act: Annotated[bool, _about("Cannot act", advanced=True)] = False
    cannot_move: Annotated[bool, _about("Cannot move", advanced=True)] = False
    defenceless: Annotated[bool, _about("Cannot parry or dodge", advanced=True)] = False
    modifiers: Annotated[
        tuple[StandingModifier, ...], Meta(max_length=10), _about("Modifiers", advanced=True)
    ] = ()
    harm: Annotated[Notation, _about("Harm each round", "A number, or dice.", advanced=True)] = ""
    heal: Annotated[Notation, _about("Healing each round", "A number, or dice.", advanced=True)] = ""
    save: Annotated[Label, _about("Ends on a save", "Made each round.", offers="saves", advanced=True)] = ""
    difficulty: Annotated[Score | None, _about("Difficulty", shown_with=["save"], advanced=True)] = None
    ends_when_harmed: Annotated[bool, _about("Ends when harmed", advanced=True)] = False
    ends_with_giver: Annotated[bool, _about("Ends when its giver falls", advanced=True)] = False
    giver: Annotated[
        Id | None, _about("Giver", combatant=True, shown_with=["ends_with_giver"], advanced=True)
    ] = None
    # It was given after its bearer's turn, so this round's end does not count against it.
    fresh: Annotated[bool, _about("Fresh", unasked=True)] = False
    counted_at: Annotated[
        Moment,
        _about(
            "Rounds count at the",
            "Only in a fight that goes turn by turn. Left empty, at the end of its bearer's turn.",
            shown_with=["rounds"],
            advanced=True,
        ),
    ] = ""
    # With `ends_with_giver`: it also ends when its giver cannot act, or loses the condition of this name.
    tied_to: Annotated[Label, _about("Tied to", unasked=True)] = ""
    # What the ruleset makes of it, beyond the fields above.
    note: Annotated[str, Meta(max_length=200), _about("Note", unasked=True)] = ""

    @property
    def is_label(self) -> bool:
        acts = self.cannot_act or self.cannot_move or self.defenceless
        return not (acts or self.modifiers or self.harm or self.heal)

    def counted_by(self, bearer: str, present: Container[str]) -> tuple[str, bool]:
        """Whose turn counts its rounds, and whether it is the start of that turn that does."""
        by_giver = self.giver if "giver" in self.counted_at and self.giver in present else None
        return by_giver or bearer, self.counted_at.startswith("start")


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
    # For rules that tell them apart: the kind of harm, such as fire, and whether it comes from a spell.
    kind: str = ""
    is_spell: bool = False
    # Further harm of a second kind, under the same save.
    extra_amount: str = ""
    extra_kind: str = ""
    # In cells: a larger token is spared the condition and the push. 0 is no limit.
    largest: float = 0.0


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
    # As in a condition.
    tied_to: str = ""
    # Of a line.
    width: float = 1.0


class Spent(Value, frozen=True):
    """How many uses of an act, or of a pool that several share, are gone."""

    pool: str
    count: int


def pool_of(act: str, pool: str) -> str:
    """What an act's uses are counted under."""
    return " ".join((pool or act).casefold().split())


def uses_left(spent: tuple[Spent, ...], pool: str, uses: int) -> int:
    for each in spent:
        if each.pool == pool:
            uses -= each.count
    return max(0, uses)
