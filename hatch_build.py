"""Builds the browser app into the package, so that a wheel needs no Node."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ClientHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # The Makefile builds the app itself, whenever it changes.
        if version == "editable" and os.environ.get("FRAYLOG_SKIP_CLIENT"):
            return
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Fraylog from source needs Node 20.19 or later. A wheel needs none.")
        client = Path(self.root, "client_js")
        if not (client / "node_modules").exists():
            subprocess.run([npm, "ci", "--include=dev", "--no-audit", "--no-fund"], cwd=client, check=True)
        subprocess.run([npm, "run", "build"], cwd=client, check=True)
        Path(self.root, "server/fraylog/static/licenses.txt").write_bytes(bundled_licenses(client))


def bundled_licenses(client: Path) -> bytes:
    """The licences of the fonts, icons and code in the app, which ask to travel with them."""
    return b"\n\n".join(
        name.encode() + b"\n\n" + file.read_bytes()
        for name in json.loads((client / "package.json").read_bytes())["dependencies"]
        for file in (client / "node_modules" / name).glob("LICENSE*")
    )
