"""The base of every feat."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from ..geometry import Way
from ..model.commands import snake_case
from ..model.outcomes import Outcome
from .fields import CombatantId, Record, about
from .turns import ONE_ACTION, Cost

if TYPE_CHECKING:
    from .fighter import Fighter
    from .play import Play


class Feat(Record, frozen=True, kw_only=True, tag=snake_case):
    """Something that a combatant does. Its `type` is its class name in snake case; its docstring is its help.

    A feat names combatants only in a field `target` or `targets`. Those who may not know the actor's sheet
    see its type and those two fields, and no more.
    """

    # A procedure that the GM calls for with `perform`, such as a rest. Nobody declares it.
    gm_only: ClassVar[bool] = False
    # A player may also do it between fights, as with first aid.
    peaceful: ClassVar[bool] = False
    # A player may `perform` it at any time after the set-up, even while down. It must work on nobody but its actor.
    any_time: ClassVar[bool] = False

    @classmethod
    def is_of_use(cls, play: "Play[Any, Any]", actor: "Fighter[Any]") -> bool:
        """Whether it has a button now, in a declared round or between fights. It may need a grip, for one."""
        return True

    def checked(self, actor: "Fighter[Any]", options: Any) -> Self:
        """The feat as it is stored, with names spelled as in the tables. Raises Invalid if it cannot be tried.

        The message goes to the actor's player, so this sees nobody else.
        """
        return self

    def needs_leave(self, actor: "Fighter[Any]") -> bool:
        """Whether it does what nothing on the sheet vouches for, so that a player can only ask the GM for it."""
        return False

    def meant_for(self, play: "Play[Any, Any]", actor: "Fighter[Any]") -> list["Fighter[Any]"]:
        """Whom a feat with a target is usually aimed at, best first. A click on anyone else is an attack."""
        return []

    def cost_now(self, play: "Play[Any, Any]", actor: "Fighter[Any]") -> Cost | None:
        """Turn by turn: what the actor must have left. None if this is not the time for it."""
        return ONE_ACTION if play.is_turn_of(actor) else None

    def spending(
        self, play: "Play[Any, Any]", actor: "Fighter[Any]", cost: Cost, outcomes: Sequence[Outcome]
    ) -> Sequence[Cost]:
        """Turn by turn: what the feat has used up, now that it has had these outcomes."""
        return (cost,)

    def way_first(self, play: "Play[Any, Any]", actor: "Fighter[Any]") -> Way | None:
        """Turn by turn: the way that the actor walks first. Attacks and feats `by_hand` need not say."""
        return None

    def resolve(self, play: "Play[Any, Any]", actor: "Fighter[Any]") -> None:
        """Rolls, checks and reports through `play`. It never raises: a feat that has become impossible aborts."""
        raise NotImplementedError


class Aimed(Feat, frozen=True, kw_only=True):
    """A feat against one standing opponent. If they fall or leave first, the actor picks another."""

    # Whether a feat other than `attack` needs its target beside it, so that the actor first closes in.
    by_hand: ClassVar[bool] = False

    target: Annotated[CombatantId, about(title="Target")]

    def meant_for(self, play: "Play[Any, Any]", actor: "Fighter[Any]") -> list["Fighter[Any]"]:
        return play.foes(actor)
