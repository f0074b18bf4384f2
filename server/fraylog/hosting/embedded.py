"""A private Redis in the data directory, which lives as long as the server does."""

import logging
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self
from urllib.parse import quote

import msgspec
from filelock import FileLock, Timeout, lock_descriptor

from fraylog.hosting.child import Child
from fraylog.hosting.errors import HostingError
from fraylog.hosting.programs import Release, find_redis
from fraylog.store.admin import is_ready, shut_down

logger = logging.getLogger(__name__)

# The limit is 104 on macOS and 108 on Linux.
MAX_SOCKET_PATH_BYTES = 100
LEFTOVER_TIMEOUT_S = 60
POLL_S = 0.01
MIN_RESTART_PAUSE_S = 0.05
MAX_RESTART_PAUSE_S = 2.0

SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    "save": "",
    "maxmemory-policy": "noeviction",
}


class DirectoryInUse(HostingError):
    """Another server has the data directory."""


def _last_url(data_dir: Path) -> str | None:
    """Return the address at which the directory's Redis last listened."""
    try:
        return (data_dir / "redis" / "url").read_text()
    except FileNotFoundError:
        return None


class EmbeddedRedis:
    """Within `with`, a Redis answers at `url`, and is started again whenever it dies.

    Entering raises `HostingError` if the directory is in use or Redis cannot start.
    """

    url: str

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir.absolute()
        self._folder = self._data_dir / "redis"
        self._stopping = threading.Event()
        self._changing = threading.Lock()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            try:
                stack.enter_context(FileLock(self._data_dir / "lock", blocking=False))
            except Timeout:
                raise DirectoryInUse(
                    f"The data directory {self._data_dir} is in use by another Fraylog. "
                    "Stop that one, or choose another with --data-dir."
                ) from None
            self._end_leftover()
            self._program = self._choose_program()
            self._socket = self._folder / "socket"
            if len(os.fsencode(self._socket)) > MAX_SOCKET_PATH_BYTES:
                # Not TMPDIR, which can itself be long.
                self._socket = Path(tempfile.mkdtemp(prefix="fraylog-", dir="/tmp")) / "socket"
                stack.callback(shutil.rmtree, self._socket.parent, ignore_errors=True)
            self.url = f"unix://{quote(str(self._socket))}"
            _replace(self._folder / "url", self.url.encode())
            self._launch()
            stack.callback(self._stop)
            self._await_ready()
            threading.Thread(target=self._supervise, name="redis", daemon=True).start()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def _end_leftover(self) -> None:
        """Wait out the Redis of a server that was killed: two must never share the files."""
        deadline = time.monotonic() + LEFTOVER_TIMEOUT_S
        with (self._folder / "lock").open("a") as lock:
            while not lock_descriptor(lock.fileno(), blocking=False):
                if time.monotonic() > deadline:
                    raise HostingError(f"An earlier Redis still uses {self._folder}. End it and start again.")
                if url := _last_url(self._data_dir):
                    shut_down(url)
                time.sleep(POLL_S)

    def _choose_program(self) -> str:
        record = self._folder / "written-by.json"
        try:
            writer = msgspec.json.decode(record.read_bytes(), type=Release) if record.exists() else None
        except msgspec.DecodeError as error:
            raise HostingError(f"{record} is damaged: {error}") from None
        program, release = find_redis(writer)
        if release != writer:
            _replace(record, msgspec.json.encode(release))
        return program

    def _launch(self) -> None:
        settings = {**SETTINGS, "dir": str(self._folder), "unixsocket": str(self._socket)}
        arguments = [word for name, value in settings.items() for word in (f"--{name}", value)]
        with (self._folder / "lock").open("a") as lock, (self._folder / "redis.log").open("wb") as log:
            # Redis inherits the lock, so it is held for exactly as long as Redis or a fork of it lives.
            lock_descriptor(lock.fileno())
            for path in self._folder.glob("appendonlydir/*.incr.aof"):
                _drop_unwritten_tail(path)
            self._child = Child([self._program, *arguments], log, pass_fds=[lock.fileno()])

    def _await_ready(self) -> None:
        # No timeout: a large log takes long to load, and a Redis that cannot load it exits.
        while self._child.process.poll() is None:
            if is_ready(self.url):
                return
            time.sleep(POLL_S)
        raise HostingError(f"Redis could not start on {self._folder}: {self._last_words()}")

    def _supervise(self) -> None:
        pause_s = MIN_RESTART_PAUSE_S
        while True:
            since = time.monotonic()
            status = self._child.wait()
            if self._stopping.is_set():
                return
            logger.error(
                "Redis ended; starting it again", extra={"status": status, "said": self._last_words()}
            )
            if time.monotonic() - since > MAX_RESTART_PAUSE_S:
                pause_s = MIN_RESTART_PAUSE_S
            self._stopping.wait(pause_s)
            pause_s = min(pause_s * 2, MAX_RESTART_PAUSE_S)
            with self._changing:
                if self._stopping.is_set():
                    return
                try:
                    self._launch()
                except OSError as error:
                    logger.error("Redis could not be started", extra={"error": str(error)})

    def _stop(self) -> None:
        self._stopping.set()
        with self._changing:
            self._child.stop()

    def _last_words(self) -> str:
        with suppress(OSError, IndexError):
            lines = (self._folder / "redis.log").read_text(errors="replace").splitlines()
            return lines[-1].split(" # ", 1)[-1]
        return ""


@contextmanager
def borrow_redis(data_dir: Path) -> Iterator[str]:
    """Yield the address of the directory's Redis: a running server's, or else one for the time being."""
    with ExitStack() as stack:
        try:
            url = stack.enter_context(EmbeddedRedis(data_dir)).url
        except DirectoryInUse:
            if (running := _last_url(data_dir)) is None:
                raise
            url = running
        yield url


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_suffix(".new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _drop_unwritten_tail(path: Path) -> None:
    """Cut the zeros that a power cut leaves where a write was under way.

    Redis mends a file that stops short, but not this. A whole record ends in a line break, and
    nothing is acknowledged before it is on disk, so no acknowledged entry is in them.
    """
    with path.open("r+b") as file:
        size = end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(0, end - 2**16))
            end = start + len(file.read(end - start).rstrip(b"\0"))
            if end > start:
                break
        if end < size:
            file.truncate(end)
