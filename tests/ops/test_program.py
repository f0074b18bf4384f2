"""What holds for every subcommand."""

import asyncio
import json
import os
import re
import shlex
import socket
import stat
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

from fraylog.cli import COMMANDS, build
from fraylog.client import connect
from tests.golden.record import log_path
from tests.ops.waiting import is_asleep, until
from tests.support.program import environment, failure, output
from tests.support.servers import ServerProcess

DOCS = Path(__file__).parents[2] / "docs"
EXPORT = log_path("totte")
SUBCOMMANDS = typer.main.get_command(build(list(COMMANDS))).commands


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.mark.parametrize("name", COMMANDS)
def test_each_takes_json_explains_itself_and_is_in_the_manual(name):
    parameters = SUBCOMMANDS[name].params
    assert any("--json" in each.opts for each in parameters)
    assert [each.name for each in parameters if not each.help] == []
    assert f"`fraylog {name}" in (DOCS / "commands.md").read_text("utf-8")


def test_the_manual_has_every_setting_of_serve():
    rows = re.findall(r"^\| `(--\S+)` \| (?:`(\w+)` )?\|", (DOCS / "hosting.md").read_text("utf-8"), re.M)
    assert dict(rows) == {each.opts[0]: each.envvar or "" for each in SUBCOMMANDS["serve"].params}


def test_the_manuals_console_examples_print_what_it_says(tmp_path):
    examples = re.findall(r"```console\n(.*?)```", (DOCS / "odds.md").read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        lines = example.splitlines()
        typed = [line[2:] for line in lines if line.startswith("$ ")]
        script = "\n".join([f'fraylog() {{ {shlex.quote(sys.executable)} -m fraylog "$@"; }}', *typed])
        printed = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, text=True, env=environment())
        assert list(map(str.rstrip, printed.splitlines())) == [line for line in lines if line[:2] != "$ "]


def test_the_manuals_roster_is_read(tmp_path):
    file = tmp_path / "roster.csv"
    file.write_text(re.search(r"```csv\n(.*?)```", (DOCS / "files.md").read_text("utf-8"), re.DOTALL)[1])
    names = [each["name"] for each in json.loads(output("roster", "totte", file, "--json"))]
    assert names == ["Bert", "Goblin", "Goblin 2", "Goblin 3", "Goblin 4"]


def test_alone_it_shows_its_help():
    assert set(COMMANDS) <= set(output().split())
    assert re.fullmatch(r"fraylog \d+\.\d+\S*\n", output("--version"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["odds"], "fraylog odds --help"),
        (["ods\x1b[2J"], "fraylog --help"),
        (["simulate", "fight.toml", "--fights", "0"], "--fights"),
        (["backup", "all.zip", "--data-dir", __file__], "is a file"),
    ],
)
def test_a_wrong_command_line_is_one_line(words, cause):
    assert cause in failure(*words, status=2)


@pytest.mark.parametrize("words", ["stats duel", "simulate", "roster duel", "map", "verify", "replay"])
def test_a_file_that_is_missing_or_empty_is_one_line(words, tmp_path):
    file = tmp_path / "file"
    assert "No such file" in failure(*words.split(), file)
    file.touch()
    failure(*words.split(), file, "--json")


def test_a_files_text_cannot_steer_the_terminal(tmp_path):
    name, file = "Åsa\x9b2J\u202e", tmp_path / "roster.json"
    file.write_text(json.dumps([{"name": name, "side": "a", "sheet": {}}]))
    printed = output("roster", "duel", file, "--json")
    assert printed.isascii()
    assert json.loads(printed)[0]["name"].startswith("Åsa")
    assert all(map(str.isprintable, output("roster", "duel", file).splitlines()))
    assert "?sa" in output("roster", "duel", file, PYTHONIOENCODING="ascii")


def test_a_closed_pipe_is_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        command = [sys.executable, "-m", "fraylog", "odds", "3d6"]
        done = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "")


def test_an_export_goes_in_by_a_pipe_and_comes_out_as_a_private_file(site, tmp_path):
    with subprocess.Popen(["cat", EXPORT], stdout=subprocess.PIPE) as cat:
        words = ("import", "/dev/stdin", "--server", site.url, "--json")
        links = json.loads(output(*words, piped=cat.stdout, FRAYLOG_HOST_KEY=site.host_key))

    async def role_of(link):
        async with connect(link, name="Cy" if link == links["player"] else None) as client:
            return client.role

    assert (
        [asyncio.run(role_of(link)) for link in links.values()]
        == list(links)
        == ["gm", "player", "spectator"]
    )
    file, link, pipe = tmp_path / "any name", tmp_path / "link", tmp_path / "pipe"
    link.symlink_to(file)
    output("export", links["gm"], link)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert json.loads(output("simulate", file, "--fights", 2, "--json"))["fights"] == 2

    saved = file.read_bytes()
    assert "Only the GM's link" in failure("export", links["player"], file)
    os.mkfifo(pipe)
    assert "name a file" in failure("export", links["gm"], pipe)
    assert (file.read_bytes(), pipe.is_fifo()) == (saved, True)


def test_import_says_what_it_needs(site):
    words = ("import", EXPORT, "--server")
    assert "FRAYLOG_HOST_KEY" in failure(*words, site.url)
    assert "not the host key" in failure(*words, site.url, FRAYLOG_HOST_KEY="another")
    assert "starts with http://" in failure(*words, site.url.removeprefix("http://"), FRAYLOG_HOST_KEY="key")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert f"{url} failed" in failure(*words, url, FRAYLOG_HOST_KEY="key")


def test_an_export_that_is_stopped_leaves_nothing_behind(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        link = f"http://127.0.0.1:{silent.getsockname()[1]}/#/table/token"
        command = [sys.executable, "-m", "fraylog", "export", link, tmp_path / "fight"]
        with (
            subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as export,
            silent.accept()[0] as asked,
        ):
            asked.recv(1)
            # Python can miss a signal that comes just as it starts to wait.
            asyncio.run(until(lambda: is_asleep(export.pid), "the export to wait for an answer"))
            export.terminate()
            assert (export.stderr.read(), export.wait()) == ("", 130)
    assert list(tmp_path.iterdir()) == []
