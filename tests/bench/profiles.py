"""Samples the running server with py-spy."""

import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.bench.report import show
from tests.bench.tools import OUT

SHOWN_FUNCTIONS = 30


class Profile:
    """Writes collapsed stacks, which speedscope and flamegraph.pl read."""

    def __init__(self, pid, label):
        self.path = OUT / f"profile-{label}.txt"
        self.path.unlink(missing_ok=True)
        settings = ["--format", "raw", "--rate", "250", "--nonblocking", "--function", "--output", self.path]
        self._process = subprocess.Popen(
            [Path(sys.executable).with_name("py-spy"), "record", "--pid", str(pid), *settings],
            stdout=subprocess.PIPE,
        )
        # It says something once it has attached.
        self._process.stdout.readline()

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.communicate()
        if not self.path.exists():
            raise RuntimeError("py-spy wrote no profile. It needs the right to trace another process.")
        own, within = Counter(), Counter()
        for line in self.path.read_text().splitlines():
            stack, _, samples = line.rpartition(" ")
            functions = stack.split(";")
            own[functions[-1]] += int(samples)
            within.update(dict.fromkeys(functions, int(samples)))
        total = own.total()
        rows = [
            (name, 100 * n / total, 100 * within[name] / total)
            for name, n in own.most_common(SHOWN_FUNCTIONS)
        ]
        show(f"{self.path.name}: {total} samples", ("function", "own %", "with callees %"), rows)
