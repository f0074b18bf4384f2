"""A tunnel through `cloudflared`, for a GM behind a home router."""

import logging
import os
import queue
import re
import shutil
import subprocess
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from fraylog.hosting.child import Child
from fraylog.hosting.errors import HostingError

logger = logging.getLogger(__name__)

OPEN_TIMEOUT_S = 45
# The address stands alone in a box. Other lines hold addresses too: the terms of use, the API in an error.
ADDRESS = re.compile(r"\|\s+(https://[\w.-]+)\s+\|")


@contextmanager
def tunnel(local_url: str) -> Iterator[str]:
    """Yield a public address that leads to `local_url`. Raises `HostingError` if there is none."""
    program = shutil.which("cloudflared")
    if program is None:
        raise HostingError(
            "--share needs the program cloudflared on PATH. Get it from "
            "https://github.com/cloudflare/cloudflared/releases or with `brew install cloudflared`."
        )
    # The rules in a user's own configuration file would take the place of --url.
    arguments = [program, "tunnel", "--config", os.devnull, "--no-autoupdate", "--url", local_url]
    child = Child(arguments, subprocess.PIPE)
    outcome: queue.SimpleQueue[str | HostingError] = queue.SimpleQueue()
    closing = threading.Event()
    threading.Thread(target=_follow, args=(child.process.stdout, outcome, closing), daemon=True).start()
    try:
        try:
            address = outcome.get(timeout=OPEN_TIMEOUT_S)
        except queue.Empty:
            raise HostingError(f"cloudflared opened no tunnel in {OPEN_TIMEOUT_S} seconds.") from None
        if isinstance(address, HostingError):
            raise address
        yield address
    finally:
        closing.set()
        child.process.kill()  # Asked politely, it waits half a minute for requests that cannot come.
        child.wait()


def _follow(
    output: Iterable[bytes], outcome: queue.SimpleQueue[str | HostingError], closing: threading.Event
) -> None:
    """Read to the end, since a full pipe would stall the tunnel."""
    opened, line = False, ""
    for raw in output:
        line = raw.decode(errors="replace").strip() or line
        if not opened and (found := ADDRESS.search(line)):
            opened = True
            outcome.put(found[1])
    if not opened:
        outcome.put(HostingError(f"cloudflared could not open a tunnel: {line}"))
    elif not closing.is_set():
        logger.error("The tunnel closed; start Fraylog again for a new address", extra={"said": line})
