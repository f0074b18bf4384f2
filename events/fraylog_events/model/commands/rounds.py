"""Commands that begin and end a fight, and that carry its rounds on."""

from typing import Annotated

from msgspec import Meta

from ..outcomes import Answer
from ..values import UNSHOWN, Data, Id, Score
from .base import Combatants, Faces, Ids, NamedFaces, OnCombatant, OnFight, RealDice, Rollers, Traits


class Explore(OnFight, frozen=True):
    """Leaves the set-up, or a fight that is over, without starting one."""

    traits = Traits("begin exploring", timed=True)

    # Only a correction sets this: the stored round that keeps later fights in their places.
    round: int | None = None


class Start(OnFight, frozen=True):
    traits = Traits("start the fight", timed=True)

    # They can neither act nor move in the first round.
    surprised: Annotated[Ids, Meta(title="Surprised")] = ()


class End(OnFight, frozen=True):
    traits = Traits("end the fight", timed=True)


class Rest(OnFight, frozen=True):
    """Ends wounds and conditions, and restores uses. By default it is the party that rests."""

    traits = Traits("let the party rest", timed=True, correction="override", insert_as="A rest")

    combatants: Annotated[Ids, Meta(title="Who rests")] | None = None


class PassTime(OnFight, frozen=True):
    """Between fights, lets conditions and lasting areas work and run out as they would in so many rounds."""

    traits = Traits("let time pass", timed=True, correction="override", insert_as="Time passing")

    rounds: Annotated[int, Meta(ge=1, le=100)] = 1


class Declare(OnCombatant, frozen=True):
    traits = Traits(
        "declare {feat} for {who}",
        "owner",
        timed=True,
        in_round=True,
        insert_as="Declare a feat",
        taken_back_as="declaration",
    )

    feat: Data
    # The server sets it. What a player's sheet does not vouch for becomes a request to the GM.
    by_player: Annotated[bool, Meta(extra_json_schema={"x-unasked": True})] = False


class Withdraw(OnCombatant, frozen=True):
    traits = Traits(
        "withdraw the feat of {who}", "owner", timed=True, in_round=True, taken_back_as="declaration"
    )


class DeclareDefaults(OnFight, frozen=True):
    """Gives default feats to those of `combatants` who have none; by default, the GM's that are not concealed."""

    traits = Traits("declare default feats", timed=True, in_round=True)

    combatants: Combatants | None = None


class RequestFeat(OnCombatant, frozen=True):
    """Asks the GM, after initiative, to change a feat that has not been attempted."""

    traits = Traits("ask for {feat} for {who}", "owner", timed=True, in_round=True)

    feat: Data


class AnswerRequest(OnCombatant, frozen=True):
    traits = Traits("rule on the request of {who}", timed=True, in_round=True)

    allow: bool


class RollInitiative(OnFight, frozen=True):
    traits = Traits("roll initiative", timed=True, in_round=True, correction="roll")

    dice: Faces = {}
    real_dice: RealDice = ""
    rollers: Rollers = ()


class SetInitiative(OnCombatant, frozen=True):
    traits = Traits(
        "set the initiative of {who} to {command.value}", timed=True, in_round=True, correction="override"
    )

    value: Annotated[Score, Meta(title="Initiative")]


class Resolve(OnFight, frozen=True):
    traits = Traits("resolve the step of {acting}", "seat", timed=True, in_round=True, correction="roll")

    all: bool = False
    dice: Faces = {}
    # Whose choices pause the step. The players' combatants are always added.
    ask: Annotated[Ids, UNSHOWN] = ()
    # The steps before this combatant's are resolved first. The server sets it when a player rolls, because
    # someone whom they cannot see may be ahead of them.
    through: Annotated[Id | None, UNSHOWN] = None
    real_dice: RealDice = ""
    rollers: Rollers = ()

    def words(self) -> str:
        return "resolve round {round}" if self.all else self.traits.words

    def waits_for_nobody(self) -> bool:
        return self.all


class Choose(OnCombatant, frozen=True):
    traits = Traits("choose for {who}", "owner", timed=True, correction="roll")

    choice: Answer
    dice: Faces = {}


class Roll(OnFight, frozen=True):
    """Answers requests for real dice. The server makes a roll whose list is empty, and with no lists, all of them."""

    traits = Traits("roll for {rolling}", "seat", correction="roll")

    faces: Annotated[NamedFaces, UNSHOWN] = {}
    rollers: Rollers = ()
