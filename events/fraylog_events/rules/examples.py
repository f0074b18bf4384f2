"""Example fights, ready-made combatants and tables, which a ruleset keeps in TOML files beside its code."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from .. import maps
from ..model.commands import AddCombatant, SetBoard
from ..model.conditions import Condition
from ..model.values import Data, given
from .fields import Record

T = TypeVar("T")


class Preset(Record, frozen=True):
    name: str
    sheet: Data
    # The page offers it only at a table whose options have these values.
    options: Data = {}


class Example(Record, frozen=True):
    id: str
    name: str
    description: str
    # Mark the heroes `playable`, and everyone `open` so that new players see odds.
    combatants: tuple[AddCombatant, ...]
    options: Data = {}
    board: SetBoard = SetBoard()
    # The name of a stock map, or of a picture in the ruleset's package that is as wide as the board; or "none".
    # An example that does not say, and that does not lay out a board of its own, is set in a clearing.
    map: str = ""
    # Where `read_examples` found the example.
    package: str = ""
    # Those that its table keeps.
    conditions: tuple[Condition, ...] = ()

    def laid_out(self) -> SetBoard:
        """The board, with the walls of its stock map."""
        return replace(STOCK_MAPS.get(self._map, SetBoard()), **given(self.board))

    def picture(self) -> Traversable | None:
        if self._map in STOCK_MAPS:
            return files(maps) / f"{self._map}.webp"
        return None if self._map == "none" else files(self.package) / self._map

    @property
    def _map(self) -> str:
        has_layout = given(self.board).keys() & {"columns", "rows", "walls", "map"}
        return self.map or ("none" if has_layout else "clearing")


class SetUp(Record, frozen=True):
    """A table's own rules: its options, and the conditions that it keeps."""

    name: str = ""
    options: Data = {}
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=100)] = ()


class _ExampleFile(Record, frozen=True):
    examples: tuple[Example, ...] = ()
    presets: tuple[Preset, ...] = ()


class _SetUpFile(Record, frozen=True):
    setups: tuple[SetUp, ...]


def read_table(package: str, file: str, shape: type[T]) -> T:
    """Reads a TOML file that ships in `package`. Call it at import, not from a rule."""
    return msgspec.convert(_read_toml(package, file), shape)


def _read_toml(package: str, file: str) -> Data:
    return tomllib.loads(files(package).joinpath(file).read_text("utf-8"))


def read_setups(package: str, file: str = "setups.toml") -> tuple[SetUp, ...]:
    return read_table(package, file, _SetUpFile).setups


def read_examples(
    package: str, file: str = "examples.toml", setups: Sequence[SetUp] = ()
) -> tuple[tuple[Example, ...], tuple[Preset, ...]]:
    """In an example, the name of a preset can stand in the place of a sheet, and `setup` can name one of `setups`."""
    data = _read_toml(package, file)
    sheets = {each["name"]: each["sheet"] for each in data.get("presets", ())}
    for example in data.get("examples", ()):
        if name := example.pop("setup", None):
            setup = {each.name: each for each in setups}[name]
            example.update(options=setup.options, conditions=msgspec.to_builtins(setup.conditions))
        for each in example["combatants"]:
            if isinstance(each.get("sheet"), str):
                each["sheet"] = sheets[each["sheet"]]
    found = msgspec.convert(data, _ExampleFile)
    return tuple([replace(each, package=package) for each in found.examples]), found.presets


STOCK_MAPS = read_table(maps.__name__, "maps.toml", dict[str, SetBoard])
