"""`GET metrics`, for Prometheus. A command only bumps plain integers, which are read here."""

import resource
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response

from ..node import Node

SHARE_EVERY_S = 1.0

COUNTERS = {
    "commands": "Commands stored.",
    "rejections": "Commands rejected.",
    "appends": "Appends to a log.",
    "conflicts": "Appends that another node got in ahead of.",
    "cut_off": "Sockets cut off for falling behind.",
    "cpu_seconds": "Processor time used.",
}
GAUGES = {
    "rooms": "Encounters in memory.",
    "sockets": "Open websockets.",
    "storing": "1 while Redis can store, else 0.",
    "peak_memory_bytes": "The most memory that the process has held.",
}

Readings = dict[str, float]


def read(node: Node) -> Readings:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        **{name: getattr(node.counters, name) for name in COUNTERS if name != "cpu_seconds"},
        "cpu_seconds": time.process_time(),
        "rooms": len(node.rooms),
        "sockets": node.counters.sockets,
        "storing": int(node.store.available),
        "peak_memory_bytes": peak if sys.platform == "darwin" else peak * 1024,
    }


def share_readings(app: Starlette, path: Path) -> None:
    """Keep this worker's readings in `path`, beside the others', since a scrape reaches only one of them."""

    def write() -> None:
        draft = path.with_suffix(".new")
        with suppress(OSError):
            draft.write_bytes(msgspec.json.encode(read(app.state.node)))
            draft.replace(path.with_suffix(".json"))

    def keep_writing() -> None:
        while True:
            time.sleep(SHARE_EVERY_S)
            write()

    app.state.readings = path
    write()
    threading.Thread(target=keep_writing, name="metrics", daemon=True).start()


@dataclass
class _Scrape:
    workers: dict[str, Readings]

    def collect(self) -> Iterator[Metric]:
        for kind, names in ((CounterMetricFamily, COUNTERS), (GaugeMetricFamily, GAUGES)):
            for name, meaning in names.items():
                family = kind(f"fraylog_{name}", meaning, labels=["worker"])
                for worker, readings in sorted(self.workers.items()):
                    family.add_metric([worker], readings[name])
                yield family


def _readings(app: Starlette) -> dict[str, Readings]:
    own: Path | None = getattr(app.state, "readings", None)
    if own is None:
        return {"0": read(app.state.node)}
    # Its own too: a fresh reading now and an older one from the next scrape would look like a restart.
    return {path.stem: msgspec.json.decode(path.read_bytes()) for path in own.parent.glob("*.json")}


async def metrics(request: Request) -> Response:
    return Response(generate_latest(_Scrape(_readings(request.app))), media_type=CONTENT_TYPE_LATEST)
