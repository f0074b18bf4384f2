"""Waiting for something to become true."""

import asyncio
import inspect
import subprocess
import time

TIMEOUT_S = 60


async def until(condition, what):
    """Return the first true value of `condition`, which may be a coroutine function."""
    deadline = time.monotonic() + TIMEOUT_S
    while time.monotonic() < deadline:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        await asyncio.sleep(0.02)
    raise AssertionError(f"Waited {TIMEOUT_S} s for {what}")


def _state(pid):
    """The letter that `ps` gives; none for a process that is gone."""
    listed = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return listed.strip()[:1]


def has_ended(pid):
    """True also of a process that nobody has reaped, as in a container with no init."""
    return _state(pid) in ("", "Z")


def is_asleep(pid):
    return _state(pid) == "S"
