"""Running one node in this process, or several in processes of their own on one port."""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from typing import cast

import uvicorn
from starlette.applications import Starlette

from fraylog.app import server_config
from fraylog.compute.threads import Threads
from fraylog.hosting import logs
from fraylog.hosting.collector import take_over_collection
from fraylog.hosting.errors import HostingError
from fraylog.hosting.listening import BACKLOG, reserve_descriptors
from fraylog.settings.node import Settings
from fraylog.web.metrics import share_readings

logger = logging.getLogger(__name__)

STOP_TIMEOUT_S = 15
RESTART_PAUSE_S = 0.5


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(Threads())
        await super().startup(sockets)
        take_over_collection(cast(Starlette, self.config.app).state.node.counters)
        self._ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # On a second Ctrl+C, uvicorn would abandon the stop with a traceback, to save a few seconds at most.
        if not self.should_exit:
            super().handle_exit(sig, frame)


def run_node(settings: Settings, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until a signal says to stop. `ready` is called once requests are answered."""
    reserve_descriptors(listener)
    _Server(server_config(settings, backlog=BACKLOG), ready).run([listener])


def run_workers(
    count: int, settings: Settings, listener: socket.socket, log_level: str, ready: Callable[[], None]
) -> None:
    """Serve with `count` nodes until interrupted, replacing any that dies."""
    context = multiprocessing.get_context("spawn")
    workers: list[BaseProcess] = []
    # Else the first worker's start would start it, which clears the mask below.
    resource_tracker.ensure_running()

    def start(number: int) -> Connection:
        reader, writer = context.Pipe(duplex=False)
        arguments = (settings, listener, log_level, writer, Path(folder, str(number)))
        worker = context.Process(target=_work, args=arguments)
        # A worker inherits the mask, so Ctrl+C never catches it while it loads. We stop it ourselves.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            worker.start()
            workers[number : number + 1] = [worker]
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        writer.close()
        return reader

    with TemporaryDirectory(prefix="fraylog-") as folder:
        try:
            for started in [start(number) for number in range(count)]:
                try:
                    started.recv_bytes()
                except EOFError:
                    raise HostingError("A worker could not start; the log above says why.") from None
            ready()
            while True:
                wait([worker.sentinel for worker in workers])
                time.sleep(RESTART_PAUSE_S)
                for number, worker in enumerate(workers):
                    if not worker.is_alive():
                        logger.error("A worker ended; starting another", extra={"status": worker.exitcode})
                        start(number).close()
        finally:
            listener.close()
            for worker in workers:
                worker.terminate()
            for worker in workers:
                worker.join(STOP_TIMEOUT_S)
                worker.kill()


def _work(
    settings: Settings, listener: socket.socket, log_level: str, started: Connection, readings: Path
) -> None:
    def ready() -> None:
        share_readings(cast(Starlette, config.app), readings)
        logger.info("A worker is ready")
        with started, suppress(BrokenPipeError):
            started.send_bytes(b"")

    logs.configure(log_level)
    config = server_config(settings, backlog=BACKLOG)
    server = _Server(config, ready)
    # The parent's signal may come before or after uvicorn listens for it.
    signal.signal(signal.SIGTERM, server.handle_exit)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    server.run([listener])


def _end_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port from the next start."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGKILL)
