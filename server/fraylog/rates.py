"""A token bucket."""

from time import monotonic


class Rate:
    __slots__ = ("_burst", "_left", "_per_s", "_since")

    def __init__(self, per_s: float, burst_s: float) -> None:
        self._per_s = per_s
        self._left = self._burst = max(per_s * burst_s, 1)
        self._since = monotonic()

    def allows(self, cost: int = 1) -> bool:
        now = monotonic()
        self._left = min(self._left + (now - self._since) * self._per_s, self._burst)
        self._since = now
        if self._left < cost:
            return False
        self._left -= cost
        return True
