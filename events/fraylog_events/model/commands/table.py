"""Commands about seats, settings and chat, which are never rewound."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from ..state import DelaySeconds, Role
from ..values import Id, Label, Name, Seq
from .base import Base, OnTable, Traits


class Assign(OnTable, frozen=True):
    traits = Traits("hand over {who}", "owner")

    combatant: Id
    # Null hands the combatant back to the GM.
    seat: Id | None


class Claim(OnTable, frozen=True):
    traits = Traits("take {who}", "seat")

    combatant: Id


class RemoveSeat(OnTable, frozen=True):
    traits = Traits("remove a seat")

    seat: Id


class SetRole(OnTable, frozen=True):
    traits = Traits("change a role")

    seat: Id
    role: Role


class Pause(OnTable, frozen=True):
    traits = Traits("pause or resume the game")

    paused: bool = True


class Configure(OnTable, frozen=True):
    traits = Traits("change the settings")

    name: Annotated[Name, Meta(title="Name of the fight")] | UnsetType = UNSET
    players_roll: Annotated[bool, Meta(description="Each presses Roll on their own step.")] | UnsetType = (
        UNSET
    )
    players_enter_dice: (
        Annotated[
            bool,
            Meta(
                title="Players enter real dice",
                description="Each is asked for the faces of their own rolls. The log labels them.",
            ),
        ]
        | UnsetType
    ) = UNSET
    gm_enters_dice: (
        Annotated[
            bool,
            Meta(title="The GM enters real dice", description="You are asked for your combatants' rolls."),
        ]
        | UnsetType
    ) = UNSET
    auto_reactions: (
        Annotated[
            bool,
            Meta(
                title="The GM's combatants react by themselves",
                description="In a fight that goes turn by turn, only players are asked about reactions.",
            ),
        ]
        | UnsetType
    ) = UNSET
    free_movement: (
        Annotated[bool, Meta(description="Players may also move their tokens after initiative.")] | UnsetType
    ) = UNSET
    spectator_delay_s: (
        Annotated[
            DelaySeconds,
            Meta(
                title="Spectator delay, in seconds",
                description="Spectators and streams see everything this much later.",
            ),
        ]
        | UnsetType
    ) = UNSET


class Say(OnTable, frozen=True):
    """Chat. Text that starts with a slash is a chat command, such as `/roll` or `/w`."""

    traits = Traits("say something", "seat")

    text: Annotated[str, Meta(min_length=1, max_length=4000)]
    # A seat, for a whisper.
    to: Id | None = None


class NameBranch(OnTable, frozen=True):
    traits = Traits("name a branch")

    branch: Seq
    name: Label


class Create(Base, frozen=True):
    """The first entry of every log."""

    traits = Traits("open the encounter")


class Join(OnTable, frozen=True):
    traits = Traits("seat {command.name}")

    name: Name


class Reseed(OnTable, frozen=True):
    """Follows an import, so that the file does not foretell the dice."""

    traits = Traits("take a fresh seed")
