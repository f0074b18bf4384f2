"""Put the named programs under .tools/bin, unless PATH has them already. The Makefile runs this."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from fraylog.hosting.errors import HostingError
from fraylog.hosting.programs import fetch, find_redis

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
# What Vite asks for.
NODE_IS_RECENT = """
const [major, minor] = process.versions.node.split(".").map(Number);
process.exit(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19) ? 0 : 1);
"""


def expose(name: str, program: Path | str) -> None:
    """A script and not a link, since some programs look for their files beside the name they ran by."""
    script = TOOLS / "bin" / name
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f'#!/bin/sh\nexec {shlex.quote(str(program))} "$@"\n')
    script.chmod(0o755)


def from_debian(package: str) -> bool:
    if sys.platform != "linux" or os.geteuid() != 0 or platform.freedesktop_os_release()["ID"] != "debian":
        return False
    quietly = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    steps = (["update"], ["install", "-y", "--no-install-recommends", package])
    return all(subprocess.call(["apt-get", "-qq", *step], env=quietly) == 0 for step in steps)


def from_conda_forge(spec: str, *names: str) -> None:
    prefix = TOOLS / names[0]
    fetch(spec, prefix)
    for name in names:
        expose(name, next(prefix.glob(f"*bin/{name}")))


def install(name: str) -> None:
    found = shutil.which(name)
    if name == "node":
        if not found or subprocess.call([found, "-e", NODE_IS_RECENT]):
            from_conda_forge("nodejs 22.*", "node", "npm", "npx")
    elif name == "chromium-headless-shell":
        if not found and not from_debian(name):
            # Playwright keeps this in a folder of its own, and finds it there.
            subprocess.run([sys.executable, "-m", "playwright", "install", name], check=True)
    elif name == "firefox-esr":
        if not found and not from_debian(name):
            fetch("firefox", TOOLS / name)
            expose(name, TOOLS / name / "bin" / "firefox")
    elif name == "Xvfb":
        if not found and sys.platform == "linux" and not from_debian("xvfb"):
            sys.exit("The Firefox tests need Xvfb. Install it with your system's package manager.")
    elif name == "redis-server":
        if (program := find_redis(None)[0]) != found:
            expose(name, program)
    elif not found:
        # Debian's comes second here, since installing it also starts it as a service.
        from_conda_forge(name, name)


def main() -> None:
    for name in sys.argv[1:]:
        try:
            install(name)
        except HostingError as error:
            with suppress(OSError):
                if name != "node" and from_debian(name):
                    continue
            sys.exit(str(error))


if __name__ == "__main__":
    main()
