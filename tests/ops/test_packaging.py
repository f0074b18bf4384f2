"""Installs as a user does, in new environments outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from tests.ops.playing import fight_a_round
from tests.support.program import environment

ROOT = Path(__file__).parents[2]
SOURCES = ["client_js", "events", "server"]
FILES = [".gitignore", "LICENSE", "NOTICE", "README.md", "hatch_build.py", "pyproject.toml"]

pytestmark = pytest.mark.timeout(900)


def run(*command, **options):
    subprocess.run(command, check=True, env=options.pop("env", environment()), **options)


def pip(*arguments, **options):
    run(sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments, **options)


def install(source, venv, **options):
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip("--python", venv / "bin/python", "install", "--no-compile", source, cwd=venv, **options)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packaging")
    # A repository of the working tree as it is, with nothing built in it.
    repository = folder / "repository"
    for name in SOURCES:
        unbuilt = shutil.ignore_patterns("node_modules", "static", "__pycache__")
        shutil.copytree(ROOT / name, repository / name, ignore=unbuilt)
    for name in FILES:
        shutil.copy(ROOT / name, repository)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for words in (["init", "--quiet"], ["add", "."], [*author, "commit", "--quiet", "--message=All"]):
        run("git", *words, cwd=repository)
    without_node = folder / "bin"
    without_node.mkdir()
    (without_node / "redis-server").symlink_to(shutil.which("redis-server"))

    def from_wheel():
        pip("wheel", "--no-deps", "--wheel-dir", folder, repository)
        install(next(folder.glob("*.whl")), folder / "wheel", env=environment(PATH=str(without_node)))

    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(from_wheel), pool.submit(install, f"git+{repository.as_uri()}", folder / "git")]
    for job in jobs:
        job.result()
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_it_serves_the_page_and_runs_a_fight_without_node(installed, source, tmp_path):
    command = [installed / source / "bin/fraylog", "serve", "--port", "0", "--no-open", "--json"]
    bare = {"PATH": str(installed / "bin"), "HOME": os.fspath(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path, env=bare) as server:  # noqa: ASYNC220
        try:
            url, _, key = json.loads(server.stdout.readline())["host_link"].partition("/#/host/")
            await fight_a_round(url, key)
            async with httpx.AsyncClient(base_url=url) as http:
                script = re.search(r'<script[^>]* src="([^"]+)"', (await http.get("/")).text)[1]
                assert "javascript" in (await http.get(script)).headers["content-type"]
                assert "SIL OPEN FONT LICENSE" in (await http.get("licenses.txt")).text
                rulesets = {ruleset["id"] for ruleset in (await http.get("api/rulesets")).json()}
            project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
            assert rulesets == set(project["entry-points"]["fraylog.rulesets"])
        finally:
            server.terminate()
