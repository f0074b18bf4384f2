"""What the rules report: dice, checks, effects, sentences and questions."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from ..errors import Invalid
from .conditions import Condition as Condition
from .conditions import LastingArea, Spent
from .values import Amount, Label, Name, Point, Value, short_id

# "F" is a Fudge die, with faces -1, 0 and 1.
Sides: TypeAlias = int | Literal["F"]
Result: TypeAlias = Literal["hit", "miss", "success", "failure", "done", "aborted"]

# A roll for a whole side has this and the side's name in place of an opponent. No id has a space in it.
FOR_SIDE = "side "


class DiceKey(Value, frozen=True, array_like=True):
    """Names a roll by what it is for, so that the same action always meets the same dice."""

    round: int
    roller: str
    purpose: str
    opponent: str
    occurrence: int

    @property
    def id(self) -> str:
        return short_id(self.round, self.roller, self.purpose, self.opponent, self.occurrence)

    @property
    def is_for_side(self) -> bool:
        return self.opponent.startswith(FOR_SIDE)

    @property
    def shared(self) -> "DiceKey":
        """What the faces depend on: a side's roll is the same whichever member makes it."""
        return (
            DiceKey(self.round, "", self.purpose, self.opponent, self.occurrence)
            if self.is_for_side
            else self
        )


class Rolled(Value, frozen=True):
    key: DiceKey
    notation: str
    sides: tuple[Sides, ...]
    faces: tuple[int, ...]
    # How many of the leading faces came from real dice.
    entered: int = 0
    # The roll itself gives away the roller's sheet, as the size of a pool does.
    secret: bool = False
    # What it was made for; see `Prompts.occasion`. Null in format 1.
    occasion: str | None = None


class Term(Value, frozen=True):
    """One part of a sum. With an `owner`, only viewers who may know that combatant's sheet see it."""

    label: str
    value: int
    owner: str | None = None


class Check(Value, frozen=True):
    name: str
    terms: tuple[Term, ...] = ()
    against: tuple[Term, ...] = ()
    rolls: tuple[Rolled, ...] = ()
    # Shown only to those who may know every term and roll.
    total: str = ""
    # Shown to all.
    verdict: str = ""
    # Why the verdict is not what the sums suggest. Shown with the dice.
    note: str = ""


class Who(Value, frozen=True, tag="who"):
    """Stands for a combatant's name, which differs from viewer to viewer."""

    combatant: str


class Private(Value, frozen=True, tag="private"):
    """Words for those who may know the sheets of all `owners`; the rest read `otherwise`."""

    owners: tuple[str, ...]
    text: str
    otherwise: str = ""
    # Whoever may know this combatant's sheet is told more elsewhere in the phrase, and reads `otherwise` here.
    unless: str = ""


Phrase: TypeAlias = tuple[str | Who | Private, ...]


class Wound(Value, frozen=True):
    """`amount` is in the ruleset's own unit. `kind` and `tags` never name who or what dealt the wound."""

    amount: Amount
    kind: Name = "wound"
    tags: Annotated[tuple[Name, ...], Meta(max_length=8)] = ()


class Modifier(Value, frozen=True):
    """The GM's addition to a combatant's next check of one kind."""

    check: str
    value: int
    label: Label = ""


class Harm(Value, frozen=True, tag="harm"):
    target: str
    wound: Wound


class Heal(Value, frozen=True, tag="heal"):
    """Takes `amount` off the target's wounds, worst first."""

    target: str
    amount: int


class Treat(Value, frozen=True, tag="treat"):
    """Replaces the wound at `index`."""

    target: str
    index: int
    wound: Wound


class Afflict(Value, frozen=True, tag="afflict"):
    target: str
    condition: Condition


class Relieve(Value, frozen=True, tag="relieve"):
    target: str
    condition: str


class Remember(Value, frozen=True, tag="remember"):
    """Sets one of the ruleset's named slots to plain data; None clears it. No view shows a slot."""

    target: str
    slot: str
    value: Any = None


class TakeOut(Value, frozen=True, tag="take_out"):
    """Ends the target's fight for a reason that its wounds do not show, such as "fled"."""

    target: str
    status: str


class Spend(Value, frozen=True, tag="spend"):
    """Uses up the target's modifiers for one kind of check."""

    target: str
    check: str


class Use(Value, frozen=True, tag="use"):
    """Sets how many uses of one pool the target has spent."""

    target: str
    spent: Spent


class Shift(Value, frozen=True, tag="shift"):
    """Moves the target's token, as a push or closing in does."""

    target: str
    to: Point
    via: tuple[tuple[float, float], ...] = ()
    # An ambusher who leaves the fog stays a secret until the GM reveals it.
    hides: bool = False


class Cover(Value, frozen=True, tag="cover"):
    """Leaves an area on the board. The target is whoever made it."""

    target: str
    area: LastingArea


class Uncover(Value, frozen=True, tag="uncover"):
    """Takes a lasting area off the board before its time. The target is whoever made it."""

    target: str
    area: str


class Expend(Value, frozen=True, tag="expend"):
    """Uses up some of the target's actions or movement in a fight that goes turn by turn. Below 0, it gives more."""

    target: str
    kind: str
    amount: float = 1


Effect: TypeAlias = (
    Harm
    | Heal
    | Treat
    | Afflict
    | Relieve
    | Remember
    | TakeOut
    | Spend
    | Use
    | Shift
    | Cover
    | Uncover
    | Expend
)


class Outcome(Value, frozen=True):
    """One card's worth of what happened."""

    actor: str
    says: Phrase = ()
    result: Result = "done"
    target: str | None = None
    checks: tuple[Check, ...] = ()
    effects: tuple[Effect, ...] = ()
    # A "line" tells what the card before it did to its target. A "secret" is for those who know the actor's sheet.
    form: Literal["card", "line", "secret"] = "card"


class Option(Value, frozen=True):
    """Reads as `label` followed by the name of `combatant`. Those who cannot see them are not offered it."""

    key: str
    label: str
    combatant: str | None = None


class Pick(Value, frozen=True, tag="pick"):
    """Answered with the key of one option."""

    prompt: str
    options: tuple[Option, ...]
    default: str


class Share(Value, frozen=True, tag="share"):
    """Answered with `{key: points}`, adding up to `total`."""

    prompt: str
    options: tuple[Option, ...]
    default: dict[str, int]
    total: int


Question: TypeAlias = Pick | Share
Answer: TypeAlias = str | dict[str, int]


def check_answer(question: Question, answer: Answer) -> None:
    if problem := misfit(question, answer):
        raise Invalid("choice", problem)


def misfit(question: Question, answer: Answer) -> str:
    """What is wrong with the answer; empty if it fits."""
    keys = [option.key for option in question.options]
    if not isinstance(question, Share):
        return "" if answer in keys else "must be one of the options offered."
    if isinstance(answer, str) or any(key not in keys or points < 0 for key, points in answer.items()):
        return "must give points, 0 or more, to the options offered."
    return "" if sum(answer.values()) == question.total else f"must add up to {question.total}."


class Vitals(Value, frozen=True):
    """What a ruleset derives from a combatant's sheet, wounds, conditions and slots."""

    stats: dict[str, Any]
    # From 100, unhurt, down to 0. Those who may not know the sheet get only a word for it.
    vigour: int = 100
    # A word such as "dead", if the wounds take the combatant out.
    down: str = ""
    # Short lines for the sheet, such as "Loading: 1 round left". They name no other combatant.
    notes: tuple[str, ...] = ()
    # One name for each wound, where kind and amount would not read well.
    wound_names: tuple[str, ...] = ()
    # For the board: metres at which the range bands end, and cells that the combatant can move in a round.
    ranges: tuple[float, ...] = ()
    speed: int | None = None
    # Notes that name others, such as whoever holds the combatant.
    ties: tuple[Phrase, ...] = ()
    # Turn by turn: how many of each kind of action the combatant has from the start of one turn to the next.
    budget: dict[str, int] = {}
    # The speed in metres, for rules in which it does not depend on the size of a cell. It counts unless `speed` is 0.
    speed_m: float = 0.0
    # `Ruleset.upkeep` has work to do, though the combatant may have no condition and nothing to recharge.
    needs_upkeep: bool = False

    def __post_init__(self) -> None:
        """msgspec decodes a whole fight in one call, in which only a line of Python lets other threads run."""


class Initiative(Value, frozen=True):
    """A place in the order. A lower `band` acts first whatever the value; a higher `tiebreak` wins a tie."""

    value: int
    band: int = 0
    tiebreak: int = 0
    label: str = ""
    # The GM set it, so a change of feat leaves it alone.
    by_gm: bool = False
