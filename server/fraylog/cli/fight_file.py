"""A fight in a file: an export, or one that a person wrote in JSON or TOML."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from fraylog.cli.documents import read_document
from fraylog.cli.output import Failure
from fraylog_events.decide import decide
from fraylog_events.dice.keyed import KeyedDice
from fraylog_events.draft import Draft, Mint
from fraylog_events.errors import Invalid, Rejected
from fraylog_events.model import commands as c
from fraylog_events.model.state import Fight
from fraylog_events.model.values import Data, Value, given
from fraylog_events.rules.reading import convert
from fraylog_events.rules.rulebook import Rulebook, open_rulebook
from fraylog_events.timeline.staging import stage_new


class Entrant(c.AddCombatant, frozen=True):
    count: Annotated[int, Meta(ge=1, le=c.MAX_COMBATANTS)] = 1


class FightFile(Value, frozen=True):
    ruleset: str
    name: str = ""
    # One of the ruleset's example fights, which `combatants` then join.
    example: str | None = None
    options: Data = {}
    board: c.SetBoard = c.SetBoard()
    combatants: Annotated[tuple[Entrant, ...], Meta(max_length=c.MAX_COMBATANTS)] = ()


def read_fight(path: Path) -> tuple[Rulebook, Fight]:
    """Raises Failure or Rejected."""
    return _read_export(path) if _is_export(path) else _read_written(path)


def _is_export(path: Path) -> bool:
    """`fraylog export` saves under any name, and gzip's first bytes start no text."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def _read_export(path: Path) -> tuple[Rulebook, Fight]:
    # Exports bring the image libraries with them, which are slow to import.
    import asyncio

    from fraylog.files.exports.reading import open_export
    from fraylog.settings.limits import Limits

    with path.open("rb") as file:
        encounter = asyncio.run(open_export(file, Limits().import_unpacked_bytes)).encounter
    return open_rulebook(encounter.table.ruleset), encounter.table.with_played_as_playable(encounter.fight)


def _read_written(path: Path) -> tuple[Rulebook, Fight]:
    try:
        written = convert(read_document(path), FightFile, "the fight")
    except Invalid as error:
        raise Failure(f"{path}, {error}") from None
    _, fight = stage_new(written.ruleset, "", written.options, written.example, b"example")
    draft = Draft(fight, open_rulebook(written.ruleset), KeyedDice(lambda _: b""), Mint(b"", "file"))
    decide(draft, written.board)
    for entrant in written.combatants:
        try:
            decide(draft, c.AddCombatant(**given(entrant, but="count")))
            first = draft.mint.minted[-1]
            for _ in range(entrant.count - 1):
                decide(draft, c.Duplicate(first))
        except Rejected as error:
            raise Failure(f"{path}, {entrant.name!r}: {error}") from None
    return draft.rulebook, draft.fight
