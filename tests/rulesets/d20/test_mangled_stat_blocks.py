"""Stat blocks and downloads with strange words, damage and odd values."""

import json
import re
from random import Random

import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.d20.samples import DRAKE, SAMPLES, WARDEN, read
from tests.support.fights import Fray


@pytest.mark.parametrize("text", [DRAKE, WARDEN], ids=["older", "newer"])
def test_strange_words_are_never_lost(text):
    """Put at the end of any line or clause, they are on the sheet, in the notes or in what the preview says."""
    for end in re.finditer(r"[.,:\n]", text):
        changed = f"{text[: end.start()]} if zyzzyva{text[end.start() :]}"
        assert "zyzzyva" in json.dumps(read(changed)).casefold(), changed[max(0, end.start() - 40) :][:80]


def mangled(rng, text):
    odd = [
        "\n",
        "(",
        ")",
        "*",
        "|",
        ".",
        ":",
        '"',
        "0",
        "-",
        "999999",
        "d",
        "\u00bd",
        "\u0663",
        "\u017f",
        "\u0130",
        "&#99;",
        "Actions\n",
    ]
    for _ in range(rng.randint(1, 6)):
        start, other = rng.randrange(len(text)), rng.randrange(len(text))
        put = rng.choice(["", rng.choice(odd), text[other : other + rng.randint(1, 200)]])
        text = text[:start] + put + text[start + rng.choice([0, 1, 5, 40]) :]
    return text


def with_odd_values(rng, value):
    if rng.random() < 0.04:
        return rng.choice(
            [None, True, -1, 1e300, 10**30, "", "x" * 90, [], [[None]], {}, {"name": {"name": 3}}]
        )
    if isinstance(value, dict):
        return {key: with_odd_values(rng, each) for key, each in value.items()}
    if isinstance(value, list):
        return [with_odd_values(rng, each) for each in value]
    return (
        mangled(rng, value * 2)
        if isinstance(value, str) and len(value) > 50 and rng.random() < 0.3
        else value
    )


@pytest.mark.parametrize("file", SAMPLES)
def test_mangled_files_are_refused_or_give_combatants_that_can_be_added(file):
    rng, added = Random(file), 0
    for _ in range(25):
        text = SAMPLES[file]
        text = (
            json.dumps(with_odd_values(rng, json.loads(text)))
            if file.endswith("json")
            else mangled(rng, text)
        )
        try:
            combatants = read(text).combatants
        except Rejected:
            continue
        for each in combatants:
            Fray("d20").do("add_combatant", **{key: value for key, value in each.items() if key != "stats"})
            added += 1
    assert added > 5
