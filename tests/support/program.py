"""The `fraylog` program, run as a user runs it. Keywords are environment variables."""

import os
import subprocess
import sys


def environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("FRAYLOG_")} | variables


def run(*words, piped=None, **variables):
    return subprocess.run(
        [sys.executable, "-m", "fraylog", *map(str, words)],
        stdin=piped,
        capture_output=True,
        encoding="utf-8",
        env=environment(COLUMNS="100", PYTHONUTF8="1") | variables,
        timeout=90,
    )


def output(*words, **variables):
    done = run(*words, **variables)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def failure(*words, status=1, **variables):
    """The one line with which the program fails."""
    done = run(*words, **variables)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    (line,) = done.stderr.splitlines()
    assert line.startswith("fraylog: ")
    assert line.isprintable()
    return line
