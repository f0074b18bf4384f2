"""Programs that must not outlive the server."""

import subprocess
from collections.abc import Sequence
from typing import IO

STOP_TIMEOUT_S = 20


class Child:
    """A program that ends when this process does, even if this process is killed.

    It has a session of its own, so Ctrl+C does not reach it while the server still needs it.
    """

    def __init__(
        self, arguments: Sequence[str], output: IO[bytes] | int, pass_fds: Sequence[int] = ()
    ) -> None:
        self.process = subprocess.Popen(
            arguments,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            pass_fds=pass_fds,
            start_new_session=True,
        )
        # `read` returns when the pipe closes, which the kernel sees to however we end.
        self._tether = subprocess.Popen(
            ["/bin/sh", "-c", 'read -r _; kill "$0"', str(self.process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def wait(self) -> int:
        """Wait for the program to end, and return its status."""
        status = self.process.wait()
        # The id is free for another process now, so the tether must never fire.
        self._tether.kill()
        self._tether.wait()
        if self._tether.stdin:
            self._tether.stdin.close()
        return status

    def stop(self) -> None:
        """Ask the program to end, and insist if it does not."""
        self.process.terminate()
        try:
            self.process.wait(STOP_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            self.process.kill()
        self.wait()
