"""Old logs open for ever. record.py says how to add one, and how to accept a change of wording."""

import json

import pytest

from fraylog_events.timeline import History
from tests.files.samples import open_bytes, verify_bytes
from tests.golden.record import FOLDER, RULESETS, log_path, shown_by
from tests.support.fights import Fray

LOGS = pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*.fraylog")), ids=lambda path: path.stem)
# In these, one more key is a combatant, seat or secret that was not there, not a new kind of field.
CLOSED = ("combatants", "seats", "fog", "drawings")
SECRETS = ("sheet", "stats", "feat", "notes", "alias")


def without_new_fields(shown, expected, name=""):
    if isinstance(shown, dict) and isinstance(expected, dict):
        return {
            key: without_new_fields(value, expected.get(key), key)
            for key, value in shown.items()
            if key in expected or name in CLOSED or key in SECRETS
        }
    if isinstance(shown, list) and isinstance(expected, list) and len(shown) == len(expected):
        return list(map(without_new_fields, shown, expected))
    return shown


@LOGS
def test_an_old_log_shows_what_it_always_did(path):
    expected = json.loads(path.with_suffix(".json").read_text())
    assert without_new_fields(shown_by(path), expected) == expected


@LOGS
def test_a_rule_that_changes_an_outcome_raises_the_revision(path):
    assert verify_bytes(path.read_bytes()).differs is None


@pytest.mark.parametrize("ruleset", RULESETS)
def test_todays_format_and_revision_have_a_log(ruleset):
    assert log_path(ruleset).exists(), "Run: python -m tests.golden.record"


@LOGS
def test_a_correction_that_touches_nothing_keeps_an_old_logs_outcomes(path):
    opened, fray = open_bytes(path.read_bytes()), Fray()
    fray.archive, fray.history, fray.encounter = opened.archive, History(opened.archive), opened.encounter

    def outcomes():
        kept = [
            card for card in fray.cards() if card["kind"] in ("feat", "initiative") and not card.get("undone")
        ]
        return [(card["text"], [check["terms"] for check in card.get("checks", ())]) for card in kept]

    before = outcomes()
    start = next(card["seq"] for card in fray.cards() if card["kind"] == "round")
    line = {"shape": "line", "points": [[5, 5], [6, 6]]}
    fray.do("amend", after=start, insert={"type": "draw", "drawing": line}, confirm=True)
    assert outcomes() == before
