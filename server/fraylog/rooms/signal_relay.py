"""Passes signals on to the people in a room."""

import asyncio
from collections import deque
from functools import partial
from time import monotonic
from typing import NamedTuple

from fraylog_events.timeline.encounter import Encounter

from ..compute.lanes import Lane
from ..protocol.signals import Ruler, Show, Signal
from .delay import Delay
from .feed import SPECTATORS, Perspective
from .member import Member
from .seats import Seats
from .signals import render_signal
from .spectators import Spectators
from .tasks import Tasks

# Beyond either size, a signal is worked out in the lane. Each point of a ruler is checked against each combatant.
QUICK_SOCKETS = 16
QUICK_CHECKS = 100
# If more wait for the lane, the oldest are dropped.
MAX_WAITING = 64
# After writing one of them to all seats, the room leaves the event loop to others for this many times as long.
PAUSE_FACTOR = 3


class Sent(NamedTuple):
    now: Encounter
    seat: str
    signal: Signal
    # It is None for a signal from another node.
    sender: Member | None


class SignalRelay:
    def __init__(self, lane: Lane, tasks: Tasks, seats: Seats, spectators: Spectators, delay: Delay) -> None:
        self._lane, self._tasks = lane, tasks
        self._seats, self._spectators, self._delay = seats, spectators, delay
        self._waiting: deque[Sent] | None = None

    def relay(self, sent: Sent) -> None:
        points = len(sent.signal.points) if isinstance(sent.signal, Ruler) else 0
        checks = points * len(sent.now.fight.combatants) + len(sent.now.table.control)
        if self._waiting is not None:
            self._waiting.append(sent)
        elif len(self._seats) > QUICK_SOCKETS or checks > QUICK_CHECKS:
            self._waiting = deque([sent], MAX_WAITING)
            self._tasks.start(self._work_off(self._waiting))
        else:
            self._deliver(sent, render_signal(sent.now, sent.seat, sent.signal, self._perspectives()))

    async def _work_off(self, waiting: deque[Sent]) -> None:
        while waiting:
            sent = waiting.popleft()
            frames = await self._lane.run(
                render_signal, sent.now, sent.seat, sent.signal, self._perspectives()
            )
            began = monotonic()
            self._deliver(sent, frames)
            await asyncio.sleep((monotonic() - began) * PAUSE_FACTOR)
        self._waiting = None

    def _perspectives(self) -> list[Perspective]:
        return [*self._seats.by_perspective, SPECTATORS]

    def _deliver(self, sent: Sent, frames: dict[Perspective, bytes]) -> None:
        signal = sent.signal
        self._seats.send(frames, but=sent.sender)
        if frames[SPECTATORS]:
            kind = sent.seat, type(signal), getattr(signal, "combatant", None)
            self._delay.hold(partial(self._show, frames[SPECTATORS], kind, _ends_something(signal)))

    def _show(self, frames: bytes, kind: object, ends_something: bool) -> None:
        """Delayed spectators get no signal from the set-up, nor from a stretch that was passed over."""
        lagging = self._delay.lagging
        if lagging is None or (lagging.fight.has_begun and (lagging.in_step or ends_something)):
            self._spectators.send(frames, kind)


def _ends_something(signal: Signal) -> bool:
    return signal == Ruler(()) or (isinstance(signal, Show) and signal.seq is None)
