"""Commands of a fight that goes turn by turn."""

from typing import Annotated

from msgspec import Meta

from ..values import UNSHOWN, Data, Id, Point
from .base import MAX_COMBATANTS, Faces, Ids, OnCombatant, RealDice, Rollers, Traits


class InTurn(OnCombatant, frozen=True, kw_only=True):
    """A command that can wait for reactions and real dice."""

    dice: Faces = {}
    real_dice: RealDice = ""
    rollers: Rollers = ()
    # Whose reactions it waits for. The server sets it.
    ask: Annotated[Ids, UNSHOWN] = ()


class Take(InTurn, frozen=True):
    """Resolves a feat at once, and pays for it out of what the combatant has left."""

    traits = Traits(
        "{feat} by {who}",
        "owner",
        timed=True,
        in_round=True,
        insert_as="A feat in a turn",
        waits_whole=True,
        keeps_its_rolls=True,
    )

    feat: Data
    # The server sets it. What a player's sheet does not vouch for becomes a request to the GM.
    by_player: Annotated[bool, UNSHOWN] = False


class Walk(InTurn, frozen=True):
    """A move in the combatant's own turn. A `move` that is sent then is stored as this."""

    traits = Traits(
        "move {who}",
        "owner",
        in_round=True,
        taken_back_as="move",
        waits_whole=True,
        keeps_its_rolls=True,
        moves=True,
    )

    to: Point
    # The server sets these three. A player's walk needs a way, and as a rule the movement for it.
    by_player: Annotated[bool, UNSHOWN] = False
    within_speed: Annotated[bool, UNSHOWN] = False
    # For a walk that is taken back: the movement that had been used before it.
    back_to: Annotated[float | None, UNSHOWN] = None

    def needs_a_way(self) -> bool:
        return True


class EndTurn(InTurn, frozen=True):
    traits = Traits(
        "end the turn of {who}", "owner", timed=True, in_round=True, correction="roll", waits_whole=True
    )


class PlayTurn(InTurn, frozen=True):
    """Plays the rest of the combatant's turn on default feats, and ends it."""

    traits = Traits("play the turn of {who}", timed=True, in_round=True, correction="roll", waits_whole=True)

    all: Annotated[bool, Meta(title="Go on with the GM's others, up to the next player")] = False
    # Those others. The server sets it.
    then: Annotated[Ids, UNSHOWN] = ()
    # By combatant, a feat with which its turn begins. A correction sets it.
    instead: Annotated[dict[Id, Data], Meta(max_length=MAX_COMBATANTS), UNSHOWN] = {}

    def words(self) -> str:
        return "play the turns from {who} on" if self.then else self.traits.words


class Delay(InTurn, frozen=True):
    """Moves the combatant's place in the order, and with it the turn that it has not yet used."""

    traits = Traits("delay {who}", "owner", timed=True, in_round=True, correction="roll", waits_whole=True)

    # By default, whoever is next.
    after: Annotated[Id | None, Meta(title="Until after", extra_json_schema={"x-combatant": True})] = None
