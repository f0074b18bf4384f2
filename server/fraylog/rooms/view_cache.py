"""The views against which images are served. A screen of tiles asks for the same one many times."""

from typing import TYPE_CHECKING

from fraylog_events.views import Viewer, audience_of, view
from fraylog_events.views.shapes import View

from ..protocol.throttle import Turns

if TYPE_CHECKING:
    from .room import Room

KEPT_VIEWS = 8


class Glances:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._turns = Turns(rest=2)
        self._views: dict[tuple[Viewer, int, int | None], View] = {}

    async def view(self, viewer: Viewer, seq: int | None) -> View:
        """What the viewer sees now, or just after `seq`. Raises Rejected outside their history."""
        room = self._room
        if viewer.seat is None and seq is None:
            return room.crowd.view
        now = room.seen_by(viewer.seat)
        key = (viewer, now.seq, seq)
        if seen := self._views.get(key):
            return seen
        async with (self._turns if viewer.seat else room.crowd.turns).take():
            if seen := self._views.get(key):
                return seen
            if seq is None:
                seen = view(now.table, now.fight, audience_of(viewer, now.table, now.fight))
            else:
                seen = await room.history.view_at(now, viewer, seq)
            self._views[key] = seen
            if len(self._views) > KEPT_VIEWS:
                del self._views[next(iter(self._views))]
            return seen

    def forget(self) -> None:
        self._views.clear()
