"""A tunnel through `cloudflared`, for a GM behind a home router."""

import logging
import os
import re
import shutil
import subprocess
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from fraylog.hosting.child import Child
from fraylog.hosting.errors import HostingError

logger = logging.getLogger(__name__)

# Where UDP is blocked, cloudflared tries it several times before it falls back to TCP.
OPEN_TIMEOUT_S = 120
# The address stands alone in a box. Other lines hold addresses too: the terms of use, the API in an error.
ADDRESS = re.compile(r"\|\s+(https://[\w.-]+)\s+\|")
# The address is printed before the tunnel has connected, and leads to an error page until this is.
CONNECTED = "Registered tunnel connection"
DISCONNECTED = re.compile(r"Unregistered tunnel connection|Retrying connection|Connection terminated")
PROBLEM = re.compile(r"^\S+ (?:ERR|FTL) +(.+)")

OPTIONS = {
    # The rules in a user's own configuration file would take the place of --url.
    "--config": os.devnull,
    "--loglevel": "info",
    # Below the 5 s after which we close an idle connection. A request that is sent just then would fail.
    "--proxy-keepalive-timeout": "4s",
}


@contextmanager
def tunnel(local_url: str) -> Iterator[str]:
    """Yield a public address that leads to `local_url`. Raises `HostingError` if there is none."""
    program = shutil.which("cloudflared")
    if program is None:
        raise HostingError(
            "--share needs the program cloudflared on PATH. Get it from "
            "https://github.com/cloudflare/cloudflared/releases or with `brew install cloudflared`."
        )
    options = [word for pair in OPTIONS.items() for word in pair]
    child = Child([program, "tunnel", "--no-autoupdate", *options, "--url", local_url], subprocess.PIPE)
    watcher = _Watcher()
    threading.Thread(target=watcher.follow, args=(child.process.stdout,), daemon=True).start()
    try:
        in_time = watcher.decided.wait(OPEN_TIMEOUT_S)
        if not watcher.opened:
            how = "could not open a tunnel" if in_time else f"opened no tunnel in {OPEN_TIMEOUT_S} seconds"
            raise HostingError(f"cloudflared {how}: {watcher.reason}")
        yield watcher.address
    finally:
        watcher.closing = True
        child.process.kill()  # Asked politely, it waits half a minute for requests that cannot come.
        child.wait()


class _Watcher:
    """Follows cloudflared's log to its end, since a full pipe would stall the tunnel."""

    def __init__(self) -> None:
        self.address = ""
        self.opened = self.closing = False
        # Set once the tunnel has opened, or cloudflared has ended.
        self.decided = threading.Event()
        self._connected = False
        self._last_problem = self._last_line = ""

    @property
    def reason(self) -> str:
        return self._last_problem or self._last_line

    def follow(self, output: Iterable[bytes]) -> None:
        for raw in output:
            if line := raw.decode(errors="replace").strip():
                self._read(line)
        self.decided.set()
        if self.opened and not self.closing:
            logger.error(
                "The tunnel closed; start Fraylog again for a new address", extra={"said": self.reason}
            )

    def _read(self, line: str) -> None:
        self._last_line = line
        if problem := PROBLEM.search(line):
            self._last_problem = problem[1]
        if not self.address and (found := ADDRESS.search(line)):
            self.address = found[1]
        elif self.address and CONNECTED in line:
            if self.opened and not self._connected:
                logger.info("The tunnel is connected again, at the same address")
            self.opened = self._connected = True
            self._last_problem = ""
            self.decided.set()
        elif DISCONNECTED.search(line) and (self._connected or not self.opened):
            self._connected = False
            logger.warning(
                "The tunnel is not connected; cloudflared keeps trying", extra={"said": self.reason}
            )
