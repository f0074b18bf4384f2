"""What a ruleset tells the engine in a fight that goes turn by turn."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from msgspec.msgpack import encode
from msgspec.structs import replace

from ..geometry import Way
from ..model.outcomes import Initiative
from ..model.values import Data

if TYPE_CHECKING:
    from .feat import Feat
    from .fighter import Fighter
    from .play import Play

ACTION = "action"
# Who shares a roll for initiative.
Grouping: TypeAlias = Literal["singly", "like monsters together", "by side"]


class Cost(NamedTuple):
    """Some of a kind of action in `Vitals.budget`, or of MOVE. With no kind, it is free."""

    kind: str = ""
    amount: float = 1


FREE = Cost()
ONE_ACTION = Cost(ACTION)


class Offer(NamedTuple):
    """A button for a feat. `feat` is data without a target, such as {"type": "attack", "name": "Bite"}."""

    label: str
    feat: Data
    # Its figures in a few words, and what is left of it, such as "2/3".
    hint: str = ""
    uses: str = ""
    # The fields of the feat that are asked for. None is all of them.
    fields: tuple[str, ...] | None = None
    # It is seldom wanted, and starts folded away.
    rare: bool = False


class Opening(NamedTuple):
    """A chance to react. The reactor takes one of `feats`, which are by label, or lets it pass."""

    reactor: "Fighter[Any]"
    prompt: str
    feats: "dict[str, Feat]"
    # For a reaction to a move: as much of the way as is walked before it.
    way: Way = ()
    # The default is the first feat, unless this is set.
    passes: bool = False


def group_of(grouping: Grouping, fighter: "Fighter[Any]") -> Hashable:
    """For sheets with `hp`. Monsters are alike whatever their hit points, which may have been rolled."""
    if grouping == "by side":
        return (fighter.side,)
    if grouping == "singly" or fighter.is_hero:
        return fighter.id
    return fighter.side, encode(replace(fighter.sheet, hp=1), order="deterministic")


def initiative_in_groups(
    play: "Play[Any, Any]",
    fighters: "Sequence[Fighter[Any]]",
    group_of: "Callable[[Fighter[Any]], Hashable]",
    roll: "Callable[[Fighter[Any]], Initiative]",
) -> dict[str, Initiative]:
    """The first of each group rolls for it. Whoever joins later takes the place that their group has."""
    joining = {each.id for each in fighters}
    places = {
        group_of(each): each.initiative
        for each in play.fighters
        if each.initiative and not each.out and each.id not in joining
    }
    for each in fighters:
        if group_of(each) not in places:
            places[group_of(each)] = roll(each)
    return {each.id: places[group_of(each)] for each in fighters}
