"""Who may send a signal, and what of it each audience may see."""

from collections.abc import Iterable

from msgspec.structs import replace

from fraylog_events.authorise import may_move
from fraylog_events.model.values import Point
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.views import Audience, Knowledge, Viewer, audience_of

from ..protocol.frames import frame
from ..protocol.messages import Kind
from ..protocol.signals import Drag, Ping, Ruler, Signal
from .feed import Perspective


def may_send(now: Encounter, seat: str, signal: Signal) -> bool:
    if isinstance(signal, Drag):
        if signal.at is None and now.table.control.get(signal.combatant) == seat:
            # A drag must be able to end after the right to move has.
            return True
        return may_move(now.table, now.fight, seat, signal.combatant)
    viewer = Viewer.at(now.table, seat)
    return viewer.gm or (viewer.seat is not None and isinstance(signal, Ping | Ruler))


def render_signal(
    now: Encounter, sender: str, signal: Signal, perspectives: Iterable[Perspective]
) -> dict[Perspective, bytes]:
    """The frames are empty for those who may see nothing of the signal."""
    shared: dict[Audience, bytes] = {}
    frames = {}
    for perspective in perspectives:
        audience = audience_of(Viewer.at(now.table, perspective.seat), now.table, now.fight)
        if audience not in shared:
            seen = as_seen(Knowledge(now.table, now.fight, audience), sender, signal)
            shared[audience] = frame(Kind.SIGNAL, sender, seen) if seen else b""
        frames[perspective] = shared[audience]
    return frames


def as_seen(knowledge: Knowledge, sender: str, signal: Signal) -> Signal | None:
    if knowledge.audience.gm:
        return signal
    if isinstance(signal, Drag):
        combatant = knowledge.find(signal.combatant)
        if combatant is None:
            return None
        # A token that is dragged into the fog looks as if it was let go.
        return signal if knowledge.sees(replace(combatant, at=signal.at)) else Drag(signal.combatant)
    # A GM measures from and to secrets. A player's ruler is left alone, or it would find them by vanishing.
    measures_secret = (
        isinstance(signal, Ruler)
        and Viewer.at(knowledge.table, sender).gm
        and any(_is_secret(knowledge, point) for point in signal.points)
    )
    return Ruler(()) if measures_secret else signal


def _is_secret(knowledge: Knowledge, point: Point) -> bool:
    x, y = point
    return not knowledge.sees_point(x, y) or any(
        each.at
        and 0 <= x - each.at[0] <= each.size
        and 0 <= y - each.at[1] <= each.size
        and not knowledge.sees(each)
        for each in knowledge.fight.combatants.values()
    )
