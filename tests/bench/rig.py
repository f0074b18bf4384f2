"""A contender's server and Redis, fresh for each run, on a core of their own."""

import json
import os
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from fraylog.settings.limits import Limits
from tests.bench.profiles import Profile
from tests.bench.tools import JS, node
from tests.support.servers import UNHURRIED, RedisProcess, ServerProcess, free_port

# macOS cannot pin a process.
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
PINNED = len(CORES) > 1
SERVER_CORE, GENERATOR_CORE = 0, -1
# For all that is frozen. When a shell exits, Linux hangs up on any job of its that has a stopped process.
APART = {"process_group": 0}


@dataclass(frozen=True)
class Options:
    quick: bool
    runs: int
    only_fraylog: bool
    senders: tuple[str, ...]
    fsync: str
    profile: bool
    soak_s: float
    groups: list[str] | None
    loads: list[str] | None
    tables: list[int] | None = None

    @property
    def turns(self):
        """Into how many parts a contender's timed work is cut."""
        return 1 if self.quick or self.profile else 5

    def size(self, full, quick):
        return quick if self.quick else full


@dataclass(frozen=True)
class Contender:
    product: str
    adapter: str
    setting: str = ""
    stores: bool = False

    @property
    def name(self):
        return f"{self.product}, {self.setting}" if self.setting else self.product


FRAYLOG = Contender("Fraylog", "fraylog", stores=True)


@contextmanager
def on_core(*cores):
    """Processes that start within the block stay on that core, or on those."""
    if not PINNED:
        yield
        return
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {CORES[core] for core in cores})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


class PeerProcess:
    host_key = None

    def __init__(self, contender, redis_socket):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        orders = {"port": port, "setting": contender.setting, "redis": redis_socket}
        self._command = [
            node(),
            "--expose-gc",
            JS / "servers" / f"{contender.adapter}.js",
            json.dumps(orders),
        ]

    def start(self, **popen):
        environment = {**os.environ, "NODE_ENV": "production"}
        self.process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True, **popen
        )
        self._expect("ready")
        return self

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def collect_garbage(self):
        print(file=self.process.stdin, flush=True)
        self._expect("collected")
        # V8 hands pages back on another thread.
        time.sleep(0.5)

    def _expect(self, word):
        if f"{word}\n" not in self.process.stdout:
            raise RuntimeError("The peer's server stopped.")


class Rig:
    """The generator calls `begin`, `end` and `memory`."""

    def __init__(self, contender, options, *, default_rates=False):
        self.contender = contender
        self._default_rates = default_rates
        self.redis = None
        self._options = options
        self._profile = None

    def __enter__(self):
        with ExitStack() as stack, on_core(SERVER_CORE):
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            # A unix socket, as the embedded Redis has.
            socket = str(self.folder / "redis.sock") if self.contender.stores else None
            if socket:
                redis = RedisProcess(
                    self.folder / "redis", unixsocket=socket, appendfsync=self._options.fsync
                )
                self.redis, self.redis_url = redis.start(**APART), f"unix://{socket}"
                stack.callback(redis.kill)
            server = self._fraylog() if self.contender is FRAYLOG else PeerProcess(self.contender, socket)
            self.server = server.start(**APART)
            stack.callback(server.stop)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        with self._stack:
            self._stop_profile()

    def restart(self):
        self.server.stop()
        with on_core(SERVER_CORE):
            self.server.start()

    @contextmanager
    def frozen(self, generator_pid):
        """So that timers and garbage collection take nothing from the contender whose turn it is."""
        generator = psutil.Process(generator_pid)
        with ExitStack() as stack:
            for process in (generator, *generator.children(), *self._processes()):
                process.suspend()
                stack.callback(process.resume)
            yield

    def begin(self, label):
        if self._options.profile and self.contender is FRAYLOG:
            self._profile = Profile(self.server.process.pid, label)
        return self._cpu()

    def end(self):
        used = self._cpu()
        self._stop_profile()
        return used

    def memory(self, collect_garbage=False):
        if collect_garbage and self.contender is not FRAYLOG:
            self.server.collect_garbage()
        server, *redis = (each.memory_info().rss for each in self._processes())
        return {"server_bytes": server, "redis_bytes": sum(redis)}

    def stored_entries(self):
        with self.redis.client() as redis:
            return sum(redis.xlen(key) for key in redis.scan_iter(count=1000, _type="stream"))

    def _fraylog(self):
        arguments = [] if self._options.fsync == "always" else ["--accept-data-loss"]
        rates = {f"FRAYLOG_{name.upper()}": str(getattr(Limits(), name)) for name in UNHURRIED}
        environment = rates if self._default_rates else None
        return ServerProcess(
            self.folder / "server", *arguments, redis_url=self.redis_url, environment=environment
        )

    def _processes(self):
        return [psutil.Process(each.process.pid) for each in (self.server, self.redis) if each]

    def _cpu(self):
        server, *redis = times = [each.cpu_times() for each in self._processes()]
        return {
            "clock_s": time.monotonic(),
            "server_s": server.user + server.system,
            # Redis's children rewrite its file.
            "redis_s": sum(t.user + t.system + t.children_user + t.children_system for t in redis),
            "kernel_s": sum(t.system for t in times),
        }

    def _stop_profile(self):
        if self._profile:
            self._profile.stop()
            self._profile = None
