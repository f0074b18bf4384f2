"""Example fights, ready-made combatants and tables, which a ruleset keeps in TOML files beside its code."""

import tomllib
from importlib.resources import files
from typing import TypeVar

import msgspec

from ..model.commands import AddCombatant, SetBoard
from ..model.values import Data
from .fields import Record

T = TypeVar("T")


class Preset(Record, frozen=True):
    name: str
    sheet: Data


class Example(Record, frozen=True):
    id: str
    name: str
    description: str
    # Mark the heroes `playable`, and everyone `open` so that new players see odds.
    combatants: tuple[AddCombatant, ...]
    options: Data = {}
    board: SetBoard = SetBoard()


class StatBlocks(Record, frozen=True):
    # Each is an object as in a JSON roster, such as {"name": "Ogre", "sheet": {"hp": 59}}. They are checked later.
    combatants: tuple[Data, ...]
    # Sentences for the GM about what was left out.
    warnings: tuple[str, ...] = ()


class _ExampleFile(Record, frozen=True):
    examples: tuple[Example, ...] = ()
    presets: tuple[Preset, ...] = ()


def read_table(package: str, file: str, shape: type[T]) -> T:
    """Reads a TOML file that ships in `package`. Call it at import, not from a rule."""
    return msgspec.convert(tomllib.loads(files(package).joinpath(file).read_text("utf-8")), shape)


def read_examples(
    package: str, file: str = "examples.toml"
) -> tuple[tuple[Example, ...], tuple[Preset, ...]]:
    found = read_table(package, file, _ExampleFile)
    return found.examples, found.presets
