"""The clock and the randomness that the core is given."""

import secrets
from itertools import count
from time import time_ns

from fraylog_events.timeline.writer import Sources

# A random prefix and a counter are as unique as random ids, without a system call for each.
_PREFIX = secrets.token_urlsafe(6)
_counter = count()


def now_ms() -> int:
    return time_ns() // 1_000_000


SOURCES = Sources(now_ms, lambda: f"{_PREFIX}{next(_counter):x}", secrets.token_bytes)
