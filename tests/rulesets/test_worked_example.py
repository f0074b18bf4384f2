import re
from pathlib import Path

from fraylog_events.rules.rulebook import ruleset_ids

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "tests/sixth_ruleset"


def test_a_separate_package_is_found_by_its_entry_point():
    assert "duel" in ruleset_ids()


def test_the_manual_shows_every_file_of_the_package_as_it_is():
    manual = (ROOT / "docs/writing-a-ruleset.md").read_text("utf-8")
    shown = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", manual, re.DOTALL | re.MULTILINE))
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".toml")]
    assert shown == {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in files}
