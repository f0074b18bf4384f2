"""Usage: python -m scripts.bestiary MONSTERS SPELLS, the two JSON files of 5e-database for the SRD 5.1."""

import argparse
import re
from importlib.resources import files
from pathlib import Path

import msgspec

from fraylog_events.rules import Listing
from fraylog_events.rulesets.d20 import published

from .monsters import monster_listings
from .spells import spell_listings

# No run of this many words is shipped as the source has it.
_COPIED = 8


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\b(?!ft\b)[a-z']+", text.casefold())
    return {tuple(words[start : start + _COPIED]) for start in range(len(words) - _COPIED + 1)}


def _write(name: str, listings: list[Listing], source: str) -> None:
    """One listing to a line, so that a change can be read."""
    lines = b",\n".join(map(msgspec.json.encode, listings))
    texts = re.findall(r'"text":"([^"]*)"', lines.decode())
    if copied := {run for text in texts for run in _runs(text)} & _runs(source):
        raise SystemExit("These words are the source's:\n" + "\n".join(map(" ".join, sorted(copied))))
    Path(str(files(published) / name)).write_bytes(b"[\n" + lines + b"\n]\n")
    print(f"{name}: {len(listings)}")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("monsters", type=Path)
parser.add_argument("spells", type=Path)
arguments = parser.parse_args()
monsters, spells = arguments.monsters.read_text("utf-8"), arguments.spells.read_text("utf-8")
# The monsters' spells are looked up in this file, so it comes first.
_write("spells.json", spell_listings(msgspec.json.decode(spells)), spells)
_write("bestiary.json", monster_listings(monsters), monsters)
