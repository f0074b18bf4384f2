"""What all the rooms of a node share."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from ..settings.limits import Limits
from ..store.parties import Parties
from ..store.store import Store


@dataclass(slots=True)
class Counters:
    """The figures of `GET metrics`."""

    commands: int = 0
    rejections: int = 0
    appends: int = 0
    conflicts: int = 0
    sockets: int = 0
    # Sockets that were dropped for not reading.
    cut_off: int = 0


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    parties: Parties
    limits: Limits
    counters: Counters
    threads: ThreadPoolExecutor
    node_id: str = field(default_factory=lambda: secrets.token_hex(4))
