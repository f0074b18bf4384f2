"""Acts that can be used only so often, and how their uses come back."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from ..dice import Sum
from ..errors import Invalid
from ..model.conditions import Spent, pool_of, uses_left
from ..model.outcomes import Use
from ..model.values import Label
from .feat import Feat
from .fields import Catalogue, about, offering
from .fighter import Fighter

if TYPE_CHECKING:
    from .acts import Act
    from .play import Play

# With a rest, never, or on these faces of a d6 that is rolled each round.
Recharge: TypeAlias = Literal["rest", "never", "6", "5-6", "4-6", "3-6", "2-6"]

_D6 = Sum(1, 6)


class Counter(NamedTuple):
    """Uses that belong to no one act, such as spell slots. A rest restores them."""

    pool: str
    uses: int

    def left(self, fighter: Fighter[Any]) -> int:
        return uses_left(fighter.spent, self.pool, self.uses)

    def spend(self, play: "Play[Any, Any]", fighter: Fighter[Any]) -> None:
        self.set_left(play, fighter, self.left(fighter) - 1)

    def set_left(self, play: "Play[Any, Any]", fighter: Fighter[Any], count: int) -> None:
        play.apply(Use(fighter.id, Spent(self.pool, max(0, self.uses - count))))


def _counter(act: "Act") -> Counter:
    return Counter(pool_of(act.name, act.pool), act.uses)


def left(fighter: Fighter[Any], act: "Act") -> int:
    """For an act that has `uses`."""
    return _counter(act).left(fighter)


def is_spent(fighter: Fighter[Any], act: "Act") -> bool:
    return bool(act.uses) and not left(fighter, act)


def set_left(play: "Play[Any, Any]", fighter: Fighter[Any], act: "Act", count: int) -> None:
    _counter(act).set_left(play, fighter, count)


def after_rest(fighter: Fighter[Any]) -> tuple[Spent, ...]:
    """What is still spent after a rest."""
    gone_for_good = {pool_of(act.name, act.pool) for act in fighter.sheet.acts if act.recharge == "never"}
    return tuple([each for each in fighter.spent if each.pool in gone_for_good])


def restore_uses(play: "Play[Any, Any]", fighter: Fighter[Any]) -> None:
    """Gives back the uses that a rest restores. The caller reports it."""
    kept = after_rest(fighter)
    play.apply(*[Use(fighter.id, Spent(each.pool, 0)) for each in fighter.spent if each not in kept])


def recharge(play: "Play[Any, Any]", fighter: Fighter[Any]) -> None:
    """One round's rolls for the uses that can come back so."""
    pools = {pool_of(act.name, act.pool): act for act in fighter.sheet.acts if act.recharge[0].isdigit()}
    for act in pools.values():
        if left(fighter, act) == act.uses:
            continue
        least = int(act.recharge[0])
        rolled = play.roll(_D6, fighter, "recharge", secret=True)
        play.check("recharge", (), [fighter.term("needed", least)], total=rolled)
        if rolled >= least:
            set_left(play, fighter, act, left(fighter, act) + 1)
        words = f" has {act.name} again." if rolled >= least else f" is still without {act.name}."
        play.report(fighter, words, result="success" if rolled >= least else "failure", form="secret")


class RestoreUses(Feat, frozen=True, kw_only=True):
    """Give back the uses of this combatant's actions."""

    gm_only: ClassVar[bool] = True

    name: Annotated[Label, offering("acts"), about("Left empty, all of them.", title="Action")] = ""
    left: Annotated[
        Annotated[int, Meta(ge=0, le=1000)] | None, about("Left empty, as many as it has.", title="Uses left")
    ] = None

    def checked(self, actor: Fighter[Any], options: Any) -> Self:
        limited = Catalogue({act.name: act for act in actor.sheet.acts if act.uses})
        if not limited.items:
            raise Invalid("name", "no action on this sheet has uses.")
        return replace(self, name=self.name and limited.name_of(self.name, "name"))

    def resolve(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
        told = []
        for act in actor.sheet.acts:
            if act.uses and self.name in ("", act.name):
                count = act.uses if self.left is None else min(self.left, act.uses)
                set_left(play, actor, act, count)
                told.append(f"{act.name} {count} of {act.uses}")
        play.report(actor, f" has uses left: {', '.join(told)}.", form="secret")
