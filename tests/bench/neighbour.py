"""The longest wait for a move at a quiet table, while another table does the heaviest things that it can."""

import asyncio
import gc
import sys
from statistics import median

from fraylog.settings.limits import MB
from tests.bench.fights import fight, step_back, timed
from tests.bench.heavy import LOADS
from tests.bench.report import progress, show
from tests.bench.rig import FRAYLOG, Rig
from tests.bench.tools import ROOT

TARGET_MS = 25
# The quiet table stays within its seat's rate of commands.
PAUSE_S = 0.005


def measure(options):
    """For each load, the median over the runs of its longest wait and of the server's peak memory."""
    runs = []
    for number in range(options.runs):
        progress(f"neighbour, run {number + 1} of {options.runs}")
        with Rig(FRAYLOG, options, default_rates=True) as rig:
            runs.append(asyncio.run(_run(rig, options.loads or options.size(list(LOADS), ["a visitor"]))))
    rows = {
        load: [median(each) for each in zip(*(run[load] for run in runs), strict=True)] for load in runs[0]
    }
    headings = ("", "moves", "median wait, ms", "longest wait, ms", "server's memory, MB")
    show("neighbour", headings, [(load, *row) for load, row in rows.items()])
    longest_ms = max(row[2] for row in rows.values())
    print(f"The longest wait is {longest_ms:.0f} ms. The target is {TARGET_MS}.")
    return {
        "longest_wait_ms": longest_ms,
        "loads": {load: dict(zip(headings[1:], row, strict=True)) for load, row in rows.items()},
    }


async def _run(rig, loads):
    samples = {"at rest": []}

    async def follow(process):
        async for line in process.stdout:
            samples[line.decode().strip()] = []
        if await process.wait():
            raise RuntimeError("A load failed.")

    async with fight(rig.server, 20) as (_, quiet):
        command = [sys.executable, "-m", "tests.bench.heavy", rig.server.url, *loads]
        process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, cwd=ROOT)
        following = asyncio.create_task(follow(process))
        # A collection in this process would count as a wait.
        gc.disable()
        try:
            while not following.done():
                current = samples[next(reversed(samples))]
                wait_ms = await timed(quiet.send(step_back(quiet, len(current))))
                current.append((wait_ms, rig.memory()["server_bytes"] / MB))
                await asyncio.sleep(PAUSE_S)
        finally:
            gc.enable()
            if process.returncode is None:
                process.kill()
        await following
    return {load: _summary(each or [(0, 0)]) for load, each in samples.items()}


def _summary(samples):
    waits, memory = zip(*samples, strict=True)
    return len(waits), median(waits), max(waits), max(memory)
