"""Finding a Redis program that can read our data, or fetching one from conda-forge."""

import asyncio
import logging
import re
import shutil
import subprocess
from pathlib import Path

import msgspec
import platformdirs
from filelock import FileLock

from fraylog.hosting.errors import HostingError

logger = logging.getLogger(__name__)


class Release(msgspec.Struct, frozen=True):
    """A release of Redis or Valkey. The format of their files changes only with these two numbers."""

    name: str
    major: int
    minor: int

    def reads(self, writer: "Release | None") -> bool:
        """Whether it can run Fraylog on files that `writer` wrote, or on none."""
        oldest = writer or Release(self.name, OLDEST.major, OLDEST.minor)
        return self.name == oldest.name and (self.major, self.minor) >= (oldest.major, oldest.minor)


OLDEST = Release("redis", 7, 0)


def release_of(program: str) -> Release | None:
    """Ask a program which release it is. None means that it does not run or does not say."""
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout
    except OSError:
        return None
    found = re.search(r" v=(\d+)\.(\d+)", said)
    # Some systems install Valkey under the name redis-server.
    return found and Release("redis" if said.startswith("Redis") else "valkey", int(found[1]), int(found[2]))


def find_redis(writer: Release | None) -> tuple[str, Release]:
    """Return a server that can read what `writer` wrote: the one on PATH, else conda-forge's."""
    wanted = writer or OLDEST
    package = f"{wanted.name}-server"
    prefix = platformdirs.user_cache_path("fraylog") / package
    fetched = str(prefix / "bin" / package)
    for program in (shutil.which("redis-server"), shutil.which("valkey-server"), fetched):
        if program and (release := release_of(program)) and release.reads(writer):
            return program, release
    spec = f"{package} >={wanted.major}.{wanted.minor}"
    fetch(spec, prefix)
    if (release := release_of(fetched)) and release.reads(writer):
        return fetched, release
    raise HostingError(f"{fetched} does not run on this machine. Install {spec} and put it on PATH.")


def fetch(spec: str, prefix: Path) -> None:
    """Install a conda-forge package under `prefix`, which needs no privileges."""
    import rattler  # Slow to load, and most starts never need it.

    async def install() -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [spec], virtual_packages=machine)
        await rattler.install(records, prefix, show_progress=False)

    logger.info("Fetching a program from conda-forge", extra={"package": spec})
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_suffix(".lock")):
        try:
            asyncio.run(install())
        except Exception as error:  # rattler's errors share no base class.
            reason = str(error).strip().partition("\n")[0]
            raise HostingError(
                f"This needs {spec}, which is not on PATH and could not be fetched from conda-forge "
                f"({reason}). Install it and start again."
            ) from error
