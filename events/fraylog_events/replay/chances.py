"""The graph of each side's chance to win: where in a fight to forecast, and from what."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ..forecast import Tally
from ..knowledge import Knowledge, Viewer
from ..model.state import Fight
from ..odds.known import known_fight
from ..rules.rulebook import Rulebook
from ..timeline.telling import Frame
from .shapes import ChancePoint, Chances

MAX_POINTS = 24


class Point(NamedTuple):
    seq: int
    fight_number: int
    sides: list[str]
    # The fight to forecast from, cut down to what the viewer knows. If it is decided, the sides that have won.
    start: Fight | list[str]


class Outlooks:
    """Takes a telling's frames in order, and notes those that open a round or decide a fight."""

    def __init__(self, rulebook: Rulebook, viewer: Viewer) -> None:
        self._rulebook, self._viewer = rulebook, viewer
        self._points: list[Point] = []
        self._stand: object = None
        self._has_secret_sheet = False

    def add(self, frame: Frame, seq: int) -> None:
        passage, view = frame.passage, frame.view
        stand = fight, _, victors = view["fight"], view["round"], view["next"]["victors"]
        if self._has_secret_sheet or not passage.after.is_under_way or stand == self._stand:
            return
        self._stand = stand
        standing = [each for each in view["combatants"].values() if not each["out"]]
        self._has_secret_sheet = any("sheet" not in each for each in standing)
        sides = list(dict.fromkeys(each["side"] for each in standing if each.get("in_fight", True)))
        if victors is not None:
            self._points.append(Point(seq, fight, sides, victors))
        elif len(sides) > 1:
            known = known_fight(self._rulebook, Knowledge.of(self._viewer, passage.table, passage.after))
            self._points.append(Point(seq, fight, sides, known))

    def points(self) -> list[Point]:
        """None at all if the viewer may not know the sheet of someone who fights."""
        points = [] if self._has_secret_sheet else self._points
        return points[: -1 : ceil(len(points) / MAX_POINTS) or 1] + points[-1:]


def chances_from(points: Sequence[Point], tallies: Sequence[Tally]) -> Chances | None:
    """`tallies` has one for each of the points that start from a fight. Those with no fights are left out."""
    sides, played = list(dict.fromkeys(side for each in points for side in each.sides)), iter(tallies)
    shown = []
    for point in points:
        tally = next(played) if isinstance(point.start, Fight) else Tally(1, dict.fromkeys(point.start, 1))
        if tally.fights:
            wins = [round(tally.wins.get(side, 0) / tally.fights, 3) for side in sides]
            shown.append(ChancePoint(seq=point.seq, fight=point.fight_number, wins=wins))
    fights = min([each.fights for each in tallies if each.fights], default=0)
    return {"sides": sides, "fights": fights, "points": shown} if fights and len(shown) > 1 else None
