"""A line of the fight as one viewer saw it, frame by frame. Recaps and replays are made of nothing else."""

from collections.abc import AsyncIterator, Iterable
from typing import Any, NamedTuple, cast

from ..knowledge import Viewer, audience_of, has_cover, is_concealed
from ..model.state import Fight, Table
from ..views import Change, LatestViews, apply_patch, view
from ..views.shapes import Card, View
from .encounter import Encounter
from .reader import Passage, Reader
from .tree import Line, Span


class Frame(NamedTuple):
    """A fight entry that the viewer saw. `patch` leads from the last frame's view to this one's."""

    passage: Passage
    view: View
    patch: dict[str, Any]
    cards: list[Card]


class Telling(NamedTuple):
    reader: Reader
    encounter: Encounter
    line: Line
    # Spectators, or the GM who tells all.
    viewer: Viewer

    async def frames(self, spans: Iterable[Span]) -> AsyncIterator[Frame]:
        """Of the entries in `spans`, which lie on the line. The set-up has none, and the first is a whole view."""
        viewer, table, fight = self.viewer, Table(), Fight()
        shown: dict[str, Any] = {}
        played, timeless, latest = Table(), Table(), LatestViews()
        async for passage in self.reader.passages(spans):
            entry, _, before, after = passage
            if entry.kind != "fight" or not after.has_begun:
                continue
            if passage.table is not played:
                played, timeless = passage.table, self._timeless(passage.table)
                timeless = table if timeless == table else timeless
            audience, cards = audience_of(viewer, timeless, after), passage.cards(viewer)
            if not shown:
                patch = cast(dict[str, Any], view(timeless, after, audience))
            else:
                patch = Change(timeless, before, timeless, after, latest).patch(audience, audience)
                # A change at the table waits for the next frame, or it would show where an unseen entry lies.
                if (patch or cards) and timeless is not table:
                    patch = Change(table, fight, timeless, after).patch(audience, audience)
            if patch or cards:
                table, fight, shown = timeless, after, apply_patch(shown, patch)
                yield Frame(passage, cast(View, shown), patch, cards)

    def _timeless(self, table: Table) -> Table:
        """The table without what matters only while it is being played at."""
        now = self.encounter.table
        return Table(now.name, now.ruleset, seats=table.seats, control=table.played())


async def told_all(reader: Reader, encounter: Encounter, line: Line) -> Viewer:
    """The viewer to whom the GM tells all. While the board has fog or sight, play may go on into what they cover.

    So the ground then stays covered, and only those are told of whom players have seen or who have been in a fight.
    """
    if not has_cover(encounter.fight):
        return Viewer(gm=True)
    met: set[str] = set()
    async for entry, _, _, fight in reader.passages(line.spans):
        if entry.kind == "fight" and fight.has_begun:
            unmet = [each for id, each in fight.combatants.items() if id not in met]
            met.update(
                each.id
                for each in unmet
                if (fight.is_under_way and each.involvement != "waiting") or not is_concealed(fight, each)
            )
    return Viewer(gm=True, met=frozenset(met))
