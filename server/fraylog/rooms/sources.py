"""The clock and the randomness that the core is given."""

import secrets
from itertools import count
from time import time_ns

from fraylog_events.timeline.writer import Sources

# A random prefix and a counter are as unique as random ids, without a system call for each.
_ids = map(f"{secrets.token_urlsafe(6)}{{:x}}".format, count())


def now_ms() -> int:
    return time_ns() // 1_000_000


SOURCES = Sources(now_ms, _ids.__next__, secrets.token_bytes)
