"""The examples of docs/bots.md, run as they stand against `fraylog serve` with its default limits."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.servers import UNHURRIED, ServerProcess

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text()


def test_each_example_prints_what_the_page_says(tmp_path, monkeypatch):
    for limit in list(UNHURRIED):
        monkeypatch.delitem(UNHURRIED, limit)
    examples = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) == PAGE.count("```python") > 0
    with ServerProcess(tmp_path) as server:
        environment = {**os.environ, "FRAYLOG_URL": server.url, "FRAYLOG_HOST_KEY": server.host_key}
        for program, printed in examples:
            ran = subprocess.run(
                [sys.executable, "-c", program], env=environment, capture_output=True, text=True, timeout=60
            )
            assert (ran.stderr, ran.stdout) == ("", printed)
    assert server.process.returncode == 0
