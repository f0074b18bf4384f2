"""The part of a line that a replay holds."""

from bisect import bisect_left
from typing import Annotated, NamedTuple

from msgspec import Meta

from ..errors import Rejected
from ..model.chapters import fight_number, shown_round
from ..model.values import Seq, Value
from ..timeline.moments import last_on
from ..timeline.telling import Telling

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Stretch(Value, frozen=True):
    """All that was played on the board, or one fight, some of its rounds, or the one moment `at`."""

    # With rounds but no fight, the last one is meant.
    fight: Count | None = None
    # Round 0 is the exploring before the fight.
    from_round: Count | None = None
    to_round: Count | None = None
    at: Seq | None = None


class Bounds(NamedTuple):
    first: int
    last: int
    # Its stored rounds, each with the entry that opens it.
    rounds: dict[int, int]


async def bounds_of(telling: Telling, stretch: Stretch) -> Bounds:
    """The entry that opens a round also ends the one before, so it lies in the stretches of both. Raises Rejected."""
    reader, end = telling.reader, telling.line.up_to(telling.encounter.seq)
    openings = await reader.openings(telling.encounter, telling.line) if end else {}
    if end and (staged := (await reader.entry(1)).position.round):
        openings = {staged: 1} | openings
    if not openings:
        raise Rejected("wrong_phase", "There is nothing to replay until the fight has started.")
    if stretch.at is not None:
        moment = await last_on(reader, telling.line, max(stretch.at, min(openings.values())))
        assert moment is not None
        return Bounds(moment.seq, moment.seq, {})
    is_whole = (stretch.fight, stretch.from_round, stretch.to_round) == (None, None, None)
    rounds = list(openings) if is_whole else _chosen(list(openings), stretch)
    later = [seq for round, seq in openings.items() if round > rounds[-1]]
    return Bounds(openings[rounds[0]], min(later, default=end), {round: openings[round] for round in rounds})


def require_short(telling: Telling, bounds: Bounds, most_entries: int) -> None:
    """Raises Rejected, and names a stretch that would do."""

    def fits(last: int) -> bool:
        return (
            sum([end - start + 1 for start, end in telling.line.between(bounds.first, last)]) <= most_entries
        )

    if fits(bounds.last):
        return
    rounds = list(bounds.rounds)
    of_first_fight = [each for each in rounds[1:] if fight_number(each) == fight_number(rounds[0])]
    whole = bisect_left(of_first_fight, True, key=lambda round: not fits(bounds.rounds[round]))
    first, last = shown_round(rounds[0]), shown_round(rounds[max(0, whole - 1)])
    offer = f", such as rounds {first} to {last} of fight {fight_number(rounds[0])}" if whole else ""
    raise too_large(f"{most_entries:,} entries", offer)


def too_large(limit: str, offer: str = "") -> Rejected:
    return Rejected("too_large", f"A replay holds at most {limit}. Choose a shorter stretch{offer}.")


def _chosen(rounds: list[int], stretch: Stretch) -> list[int]:
    fight = stretch.fight or max([fight_number(each) for each in rounds if shown_round(each)], default=1)
    played = [each for each in rounds if fight_number(each) == fight]
    first, last = 1 if stretch.from_round is None else stretch.from_round, stretch.to_round
    chosen = [
        each for each in played if first <= shown_round(each) and (last is None or shown_round(each) <= last)
    ]
    if not chosen:
        reached = shown_round(max(played, default=0))
        has = f"Fight {fight} has rounds up to {reached}" if reached else f"Fight {fight} has not started"
        raise Rejected("not_found", f"There is no such stretch. {has}.")
    return chosen
