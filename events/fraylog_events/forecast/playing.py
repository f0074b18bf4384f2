"""Plays a fight to its end with the commands that a GM would send."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from ..draft import Draft
from ..errors import Rejected
from ..model.memo import ByIdentity
from ..model.state import Fight
from ..rules.rulebook import Rulebook
from ..rules.scene import Scene
from ..turns import turn_model
from .dice import Generator, RandomDice
from .rehearsal import Rehearsal
from .start import in_the_open
from .tally import Tally

MAX_FIGHTS = 100_000
# A fight that lasts longer counts as undecided.
MAX_ROUNDS = 100
# Once whole fights of this many turns in all have left no mark on anyone, the rest would go the same way.
STALEMATE_TURNS = 2000


def chunk_size(fight: Fight) -> int:
    """How many fights to play between two looks at whether to go on: about a tenth of a second's worth."""
    return max(1, 200 // max(1, len(fight.combatants)))


def play_fights(rulebook: Rulebook, fight: Fight, fights: int, random: Generator) -> Tally:
    """Plays on from `fight` that many times. Raises Rejected if it has fewer than two sides."""
    opening, dice = _openings(fight)(rulebook), RandomDice(random)
    start = opening.fight
    if len({each.side for each in start.combatants.values()}) < 2:
        raise Rejected(
            "invalid",
            "A forecast needs combatants on at least two sides, who are in the fight.",
        )
    wins: Counter[str] = Counter()
    falls: Counter[str] = Counter()
    lengths: Counter[int] = Counter()
    may_be_stalemate, idle_turns, played = True, 0, 0
    while played < fights:
        draft = Rehearsal(opening, dice)
        rounds = _play_out(draft)
        fallen = [id for id, each in draft.fight.combatants.items() if each.out]
        may_be_stalemate = may_be_stalemate and _marks(draft.fight) == _marks(start)
        idle_turns += rounds * (len(start.combatants) - len(fallen))
        count = fights - played if may_be_stalemate and idle_turns >= STALEMATE_TURNS else 1
        lengths[rounds] += count
        if len(sides := _standing(draft.fight)) == 1:
            wins[sides.pop()] += count
        falls.update(dict.fromkeys(fallen, count))
        played += count
    return Tally(fights, dict(wins), dict(falls), dict(lengths))


def _scenes_of(fight: Fight) -> Callable[[Rulebook], Scene]:
    return cache(partial(Scene.of, fight=in_the_open(fight)))


# A forecast comes in many small chunks, each with the very same fight.
_openings = ByIdentity(_scenes_of, 2)


def _play_out(draft: Draft) -> int:
    """Returns the number of rounds that it took, one under way included."""
    model = turn_model(draft.fight)
    if not draft.fight.is_under_way:
        model.open_round(draft)
    rounds = 0
    while rounds < MAX_ROUNDS and len(_standing(draft.fight)) > 1:
        model.play_round(draft)
        draft.events.clear()
        rounds += 1
    return rounds


def _marks(fight: Fight) -> list[object]:
    return [(each.wounds, each.out) for each in fight.combatants.values()]


def _standing(fight: Fight) -> set[str]:
    return {each.side for each in fight.combatants.values() if not each.out}
