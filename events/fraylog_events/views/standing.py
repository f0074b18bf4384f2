"""How a fight stands, in words. It is read from a view, so it tells no more than the view does."""

from collections.abc import Sequence

from .shapes import View

_MOST_NAMED = 4


def result_of(view: View, *, ended: bool) -> str:
    """Such as "Won by raiders"."""
    victors = view["next"]["victors"]
    if victors is None:
        return "Ended with no winner" if ended else "Undecided"
    return f"Won by {victors[0]}" if victors else "Nobody is left standing"


def losses_of(view: View) -> str:
    fallen = [each["name"] for each in view["combatants"].values() if each["out"]]
    return f"{_in_a_list(fallen)} {'are' if fallen[1:] else 'is'} out" if fallen else "Nobody is out"


def _in_a_list(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
