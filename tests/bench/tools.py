"""Installs what the generator and the peers need."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from fraylog.hosting.programs import fetch

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
JS = HERE / "js"
OUT = HERE / "out"

# What Colyseus asks for.
NODE_MAJOR = 22
NODE_PREFIX = ROOT / ".tools" / "bench-node"


def version_of(program):
    return subprocess.check_output([program, "--version"], text=True).strip()


def _find_node():
    found = shutil.which("node")
    if found and int(version_of(found).lstrip("v").partition(".")[0]) >= NODE_MAJOR:
        return Path(found)
    fetched = NODE_PREFIX / "bin" / "node"
    if not fetched.exists():
        fetch(f"nodejs {NODE_MAJOR}.*", NODE_PREFIX)
    return fetched


@cache
def node():
    """The Node program, with the packages of the lock file installed."""
    program, stamp = _find_node(), JS / "node_modules" / ".installed"
    lock = (JS / "package-lock.json").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != lock:
        environment = {**os.environ, "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=JS, env=environment, check=True)
        stamp.write_bytes(lock)
    return str(program)
