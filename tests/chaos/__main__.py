"""`make chaos`: many faults from a seed, each followed by the checker."""

import argparse
import asyncio
import shutil
import tempfile
from functools import partial
from pathlib import Path

from tests.chaos.faults import run

parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
parser.add_argument("--faults", type=int, default=200)
parser.add_argument("--seed", type=int, default=1, help="fixes the order of faults, but not the timing")
arguments = parser.parse_args()

folder = Path(tempfile.mkdtemp(prefix="fraylog-chaos-"))
print(f"If this fails, Redis's files and the servers' logs stay in {folder}")
acked = asyncio.run(run(folder, arguments.faults, arguments.seed, partial(print, flush=True)))
shutil.rmtree(folder)
print(
    f"{arguments.faults} faults. Each of {acked} acknowledged commands is stored once, and all views agree."
)
