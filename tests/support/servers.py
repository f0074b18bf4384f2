"""Real Redis and real Fraylog servers on loopback, for tests."""

import asyncio
import json
import os
import select
import socket
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import redis
import uvicorn
from msgspec.structs import replace

from fraylog import client
from fraylog.app import server_config
from fraylog.settings.limits import Limits
from fraylog.settings.node import Settings

HOST_KEY = "host-key-for-tests"
START_TIMEOUT_S = 60

# Tests send commands far faster than people do.
UNHURRIED = {
    f"{what}_per_s": 10**6
    for what in ("messages", "guest_messages", "commands", "signals", "queries", "requests", "fetches")
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def bearer(link_or_key):
    """The header for a table's link, a bare token or the host key."""
    token = client.split_link(link_or_key)[1] if "#/table/" in link_or_key else link_or_key
    return {"Authorization": f"Bearer {token}"}


async def eventually(condition, within_s=20):
    """Waits for a condition that nothing announces."""
    async with asyncio.timeout(within_s):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class RedisProcess:
    """A Redis on a port of its own, which it keeps across restarts. Keywords are Redis settings."""

    def __init__(self, folder, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.settings = {"appendonly": "yes", "appendfsync": "always", "save": ""}
        self.settings |= {name.replace("_", "-"): value for name, value in settings.items()}

    def start(self, **popen):
        settings = {**self.settings, "bind": "127.0.0.1", "port": self.port, "dir": self.folder}
        words = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        self.process = subprocess.Popen(["redis-server", *words, "--logfile", "redis.log"], **popen)
        deadline = time.monotonic() + START_TIMEOUT_S
        with self.client() as probe:
            while self.process.poll() is None and time.monotonic() < deadline:
                with suppress(redis.ConnectionError):
                    probe.ping()
                    return self
                time.sleep(0.01)
        self.kill()
        raise RuntimeError(f"Redis did not start: {(self.folder / 'redis.log').read_text()}")

    def client(self):
        return redis.Redis.from_url(self.url)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class Reachable:
    """What both kinds of server offer. `url` has no closing slash."""

    url: str
    host_key = HOST_KEY

    async def create(self, ruleset="totte", name="Barn door", **more):
        return await client.create(self.url, self.host_key, ruleset=ruleset, name=name, **more)

    def http(self, link_or_key=None):
        """An `httpx.AsyncClient` for paths such as "api/encounters"."""
        headers = bearer(link_or_key) if link_or_key else {}
        return httpx.AsyncClient(base_url=f"{self.url}/", headers=headers, timeout=60, verify=False)

    def link(self, link_or_token):
        """The same link, leading to this server."""
        return client.table_link(self.url, bearer(link_or_token)["Authorization"].removeprefix("Bearer "))


class LocalServer(Reachable):
    def __init__(self, url, node):
        self.url = url
        self.node = node


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self):
        yield

    async def main_loop(self):
        """uvicorn's own looks at `should_exit` only ten times a second."""
        await self.finished.wait()


@asynccontextmanager
async def serve(redis_url, *, port=0, host_key=HOST_KEY, public_urls=(), warm=False, **limits):
    """A server on the running event loop. Other keywords are limits."""
    with socket.create_server(("127.0.0.1", port), backlog=2048) as listener:
        # asyncio sets this itself only on sockets that name their protocol. Accepted ones inherit it.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        settings = Settings(
            redis_url=redis_url,
            host_key=host_key,
            port=listener.getsockname()[1],
            public_urls=public_urls,
            warm=warm,
            limits=replace(Limits(), **UNHURRIED | limits),
        )
        config = server_config(settings)
        server = _Uvicorn(config)
        server.finished = asyncio.Event()
        running = asyncio.create_task(server.serve([listener]))
        await eventually(lambda: server.started or running.done())
        try:
            local = LocalServer(f"http://127.0.0.1:{settings.port}", config.app.state.node)
            local.host_key = host_key
            yield local
        finally:
            server.finished.set()
            await running


class ServerProcess(Reachable):
    """`fraylog serve`, on its embedded Redis unless given `redis_url`. It keeps its port across restarts.

    What it logs is in the file `log`.
    """

    def __init__(self, folder, *arguments, redis_url=None, environment=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / "server.log"
        self.port = 0
        self._arguments = [*arguments, *(["--redis-url", redis_url] if redis_url else [])]
        self._environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("FRAYLOG_")},
            **{f"FRAYLOG_{name.upper()}": str(value) for name, value in UNHURRIED.items()},
            "FRAYLOG_HOST_KEY": self.host_key,
            **(environment or {}),
        }

    def start(self, **popen):
        command = [sys.executable, "-m", "fraylog", "serve", "--no-open", "--json", "--port", str(self.port)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--data-dir", str(self.folder / "data"), *self._arguments],
                stdout=subprocess.PIPE,
                stderr=log,
                env=self._environment,
                **popen,
            )
        ready, _, _ = select.select([self.process.stdout], [], [], START_TIMEOUT_S)
        line = self.process.stdout.readline() if ready else b""
        if not line:
            self.kill()
            raise RuntimeError(f"The server did not start: {self.log.read_text()}")
        self.url = json.loads(line)["url"].rstrip("/")
        self.port = urlsplit(self.url).port
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
