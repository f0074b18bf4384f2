import os
import subprocess
import sys


def run(*words):
    environment = {**os.environ, "COLUMNS": "100", "PYTHONUTF8": "1"}
    line = [sys.executable, "-m", "fraylog", *map(str, words)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", env=environment, check=False)


def output(*words):
    done = run(*words)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def failure(*words):
    done = run(*words)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line
