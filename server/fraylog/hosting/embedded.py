"""A private Redis in the data directory, which lives as long as the server does."""

import asyncio
import errno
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
from fraylog.hosting.disk import Reserve, replace_file
from fraylog.hosting.errors import HostingError
from fraylog.hosting.programs import Release, find_redis
from fraylog.hosting.redis_connect import reach
from fraylog.hosting.repair import RedisFiles, Repair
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
    # Else Redis would cut a damaged file by itself, with no copy and no word.
    "aof-load-truncated": "no",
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
        self._files = RedisFiles(self._folder)
        self.reserve = Reserve(self._folder / "reserve", self._files.folder)
        self._child: Child | None = None
        self._stopping = threading.Event()
        self._changing = threading.Lock()

    def __enter__(self) -> Self:
        with _naming_a_full_disk(self._data_dir), ExitStack() as stack:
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
            self.reserve.adjust()
            self._program = self._choose_program()
            self._socket = self._folder / "socket"
            if len(os.fsencode(self._socket)) > MAX_SOCKET_PATH_BYTES:
                # Not TMPDIR, which can itself be long.
                self._socket = Path(tempfile.mkdtemp(prefix="fraylog-", dir="/tmp")) / "socket"
                stack.callback(shutil.rmtree, self._socket.parent, ignore_errors=True)
            self.url = _url_of(self._socket)
            if self.url != _last_url(self._data_dir):
                replace_file(self._folder / "url", self.url.encode())
            stack.callback(self._stop)
            self._start()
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
            replace_file(record, msgspec.json.encode(release))
        return program

    def _start(self) -> None:
        """Returns once Redis answers. Its files are repaired if they look damaged, or if it refuses them."""
        if not self._files.look_damaged() and self._launch(self._socket):
            self._files.note_sizes()
            return
        with self.reserve.lent():
            # On a socket that no node knows, so that none stores anything before the repair is finished.
            socket = self._socket.with_name("repair")
            if (repair := self._files.repair()) and self._launch(socket, repairing=True):
                asyncio.run(_finish(repair, _url_of(socket)))
                self._stop_child()
        if not self._launch(self._socket):
            kept = (
                f" Its files were repaired in vain, and {repair.copy} has them as they were."
                if repair
                else ""
            )
            raise HostingError(
                f"Redis could not start on {self._folder}: {self._last_words()}{kept} "
                f"If the files are damaged, move {self._files.folder} away and restore a backup."
            )

    def _launch(self, socket: Path, *, repairing: bool = False) -> bool:
        """Whether Redis has loaded its files. There is no timeout, since a Redis that cannot load them exits."""
        settings = {**SETTINGS, "dir": str(self._folder), "unixsocket": str(socket)}
        with (self._folder / "lock").open("a") as lock, (self._folder / "redis.log").open("wb") as log:
            # Redis inherits the lock, so it is held for exactly as long as Redis or a fork of it lives.
            lock_descriptor(lock.fileno())
            self.reserve.adjust()
            if self.reserve.disk_is_full and not repairing:
                settings["maxmemory"] = "1"
            arguments = [word for name, value in settings.items() for word in (f"--{name}", value)]
            child = self._child = Child([self._program, *arguments], log, pass_fds=[lock.fileno()])
        while child.process.poll() is None:
            if is_ready(_url_of(socket)):
                return True
            time.sleep(POLL_S)
        child.wait()
        return False

    def _supervise(self) -> None:
        pause_s = MIN_RESTART_PAUSE_S
        while True:
            since = time.monotonic()
            status = self._child and self._child.wait()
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
                    self._start()
                except (OSError, HostingError) as error:
                    logger.error("Redis could not be started", extra={"error": str(error)})

    def _stop(self) -> None:
        self._stopping.set()
        with self._changing:
            if self._stop_child():
                self._files.note_sizes()

    def _stop_child(self) -> bool:
        """Whether Redis was running."""
        running = self._child is not None and self._child.process.poll() is None
        if self._child:
            self._child.stop()
        return running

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


def _url_of(socket: Path) -> str:
    return f"unix://{quote(str(socket))}"


async def _finish(repair: Repair, url: str) -> None:
    async with reach(url) as store:
        await repair.finish(store)


@contextmanager
def _naming_a_full_disk(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise HostingError(
            f"The disk that holds {data_dir} is full. Free some of it, and start again."
        ) from None
