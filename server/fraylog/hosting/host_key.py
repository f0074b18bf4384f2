"""The key that lets someone create and list encounters.

Every link derives from it, so it is never in Redis: a copy of Redis opens no table.
"""

import os
import re
import secrets
from pathlib import Path

from filelock import lock_descriptor

from fraylog.hosting.errors import HostingError


def given_host_key() -> str | None:
    return _checked(os.environ.get("FRAYLOG_HOST_KEY", ""), "FRAYLOG_HOST_KEY") or None


def kept_host_key(data_dir: Path) -> str:
    """Return the directory's key. The first server that asks makes it."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = data_dir / "host-key"
    path.touch(0o600)
    with path.open("r+", encoding="utf-8-sig", errors="replace") as file:
        lock_descriptor(file.fileno())
        if key := _checked(file.read(), str(path)):
            return key
        key = secrets.token_urlsafe(24)
        os.write(file.fileno(), f"{key}\n".encode())
        os.fsync(file.fileno())
        return key


def _checked(key: str, source: str) -> str:
    if not re.fullmatch(r"[!-~]*", key.strip()):
        raise HostingError(f"{source}: a host key can have only ASCII letters, digits and punctuation.")
    return key.strip()
