"""Garbage collection in a process that serves no table."""

import gc

_YOUNG_OBJECTS = 50_000


def collect_seldom() -> None:
    """States and entries have no cycles. To look for some as often as Python does adds a third to `fraylog verify`."""
    gc.set_threshold(_YOUNG_OBJECTS)
