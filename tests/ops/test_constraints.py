"""`constraints.txt` must name the versions that the tests run on."""

from importlib.metadata import requires, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def needed_by(name):
    for requirement in map(Requirement, requires(name) or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            yield canonicalize_name(requirement.name)
            yield from needed_by(requirement.name)


def test_every_package_that_the_server_needs_is_pinned_to_the_tested_version():
    lines = (Path(__file__).parents[2] / "constraints.txt").read_text().splitlines()
    pins = [line.split("==") for line in lines if not line.startswith("#")]
    pinned = {canonicalize_name(name): pin for name, pin in pins}
    needed = set(needed_by("fraylog"))
    assert {name: pinned.get(name) for name in needed} == {name: version(name) for name in needed}
