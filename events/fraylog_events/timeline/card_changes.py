"""The difference between two lists of cards."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from msgspec import msgpack

from ..views.shapes import Card, CardChange


def changes_between(old: Sequence[Card], new: Sequence[Card]) -> list[CardChange]:
    """In the new order. A card that is gone stands where it stood before."""
    # By its place among the new cards, the place of each one's counterpart among the old.
    pairs: dict[int, int] = {}
    _pair_up(old, new, pairs, _content)
    unchanged = _longest_in_order(sorted(pairs.items()))
    _pair_up(old, new, pairs, lambda card: (*_subject(card), card.get("target")))
    _pair_up(old, new, pairs, _subject)

    gone, changes = deque(sorted(set(range(len(old))) - set(pairs.values()))), list[CardChange]()
    for place, card in enumerate(new):
        was = pairs.get(place)
        while gone and was is not None and gone[0] < was:
            changes.append({"before": old[gone.popleft()], "after": None})
        if place not in unchanged:
            changes.append({"before": None if was is None else old[was], "after": card})
    return [*changes, *[CardChange(before=old[was], after=None) for was in gone]]


def are_alike(one: Card, other: Card) -> bool:
    return _content(one) == _content(other)


def _content(card: Card) -> bytes:
    return msgpack.encode({**card, "seq": 0, "time_ms": 0})


def _subject(card: Card) -> tuple[object, ...]:
    return card["kind"], card.get("actor"), card.get("line")


def _pair_up(
    old: Sequence[Card], new: Sequence[Card], pairs: dict[int, int], key: Callable[[Card], Hashable]
) -> None:
    """Pairs off, in order, the cards that are still single and have the same key."""
    taken, single = set(pairs.values()), defaultdict[Hashable, deque[int]](deque)
    for place, card in enumerate(old):
        if place not in taken:
            single[key(card)].append(place)
    for place, card in enumerate(new):
        if place not in pairs and (found := single.get(key(card))):
            pairs[place] = found.popleft()


def _longest_in_order(pairs: Sequence[tuple[int, int]]) -> set[int]:
    """The new places of as many pairs as can keep their order: a longest increasing subsequence."""
    ends: list[tuple[int, int]] = []
    previous: dict[int, int | None] = {}
    for place, was in pairs:
        length = bisect_left(ends, (was, place))
        previous[place] = ends[length - 1][1] if length else None
        ends[length : length + 1] = [(was, place)]
    kept, last = set(), ends[-1][1] if ends else None
    while last is not None:
        kept.add(last)
        last = previous[last]
    return kept
