"""The kinds of command, and the traits that each command declares beside its fields."""

import re
from typing import Annotated, ClassVar, Literal, NamedTuple, TypeAlias

from msgspec import Meta

from ..values import UNSHOWN, Id, Score, Seq, Value

MAX_COMBATANTS = 500

_FaceList: TypeAlias = Annotated[tuple[Score, ...], Meta(max_length=1000)]

Ids: TypeAlias = Annotated[tuple[Id, ...], Meta(max_length=MAX_COMBATANTS)]
# A form offers these by name.
Combatants: TypeAlias = Annotated[
    tuple[Annotated[Id, Meta(extra_json_schema={"x-combatant": True})], ...], Meta(max_length=MAX_COMBATANTS)
]
# Faces from real dice, by the combatant who would roll them, in the order rolled.
Faces: TypeAlias = dict[Id, _FaceList]
# Faces from real dice, by the id of the roll that they belong to.
NamedFaces: TypeAlias = Annotated[dict[Id, _FaceList], Meta(max_length=10 * MAX_COMBATANTS)]
# Whose rolls a command waits for: those who roll real dice by the table's settings, or everyone's.
RealDice: TypeAlias = Annotated[Literal["", "table", "everyone"], UNSHOWN]
# The same, combatant by combatant. The server sets it.
Rollers: TypeAlias = Annotated[Ids, UNSHOWN]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Traits(NamedTuple):
    """All that the engine and the page need to know of a kind of command, besides its fields."""

    # Words for the history, such as "move {who}". `views/labels.py` lists the names that can stand in braces.
    words: str
    # Who may send it besides a GM: the player who runs its `combatant`, or anyone with a seat.
    sender: Literal["gm", "owner", "seat"] = "gm"
    # The page sends the turn token with it, so that it never lands on another step.
    timed: bool = False
    # It belongs to one part of one round, and a correction leaves it out if that part no longer comes.
    in_round: bool = False
    # How a correction treats it. All are decided again; a "roll" moves the round on and is matched to its step,
    # and an "override" sets a value outright, which can hide the correction.
    correction: Literal["plain", "roll", "override"] = "plain"
    # Its name in the list of what a correction can insert; empty if it is not offered there.
    insert_as: str = ""
    # What a player's undo calls it; empty if a player cannot take it back.
    taken_back_as: str = ""
    # If it needs a choice or real dice, all of it waits, and is decided again with each answer.
    waits_whole: bool = False
    # In a correction, no other command can get the dice that it rolled.
    keeps_its_rolls: bool = False
    # It moves or turns its combatant's token, so a player needs the right to move.
    moves: bool = False


class Base(Value, frozen=True, kw_only=True, tag=snake_case):
    traits: ClassVar[Traits]

    # With this, the command is `stale` if a step or a head move came first.
    turn: Seq | None = None

    def words(self) -> str:
        """A command whose words depend on its fields overrides this."""
        return self.traits.words

    def parts(self) -> "tuple[Base, ...]":
        """The commands of a batch; of any other command, itself."""
        return (self,)

    def needs_a_way(self) -> bool:
        """Whether it takes a token round walls, where there are any."""
        return False

    def waits_for_nobody(self) -> bool:
        """Whether the server makes all of its choices and rolls, though its kind can wait for them."""
        return False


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
