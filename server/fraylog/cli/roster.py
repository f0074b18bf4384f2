"""`fraylog roster`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from fraylog.cli.output import Failure, JsonFlag, print_json, printable
from fraylog.files.rosters.cells import write_cell
from fraylog.files.rosters.columns import columns_of
from fraylog.files.rosters.reading import Roster, read_for_library, read_roster
from fraylog.settings.limits import MB, Limits
from fraylog_events.model.board import Board
from fraylog_events.model.state import Fight
from fraylog_events.model.values import MAX_CELLS, Data
from fraylog_events.rules.rulebook import Rulebook, open_rulebook

_NOT_THE_GM = "Only the GM's link can add a roster. This one is somebody else's, or no longer works."
_LONGEST_VALUE = 200


def command(
    ruleset: Annotated[str, typer.Argument(help="The ruleset whose sheets the roster holds.")],
    file: Annotated[Path, typer.Argument(help="A workbook, CSV, tab-separated rows, JSON or stat blocks.")],
    gm_link: Annotated[str, typer.Option("--into", help="The GM's link to a table to add them to.")] = "",
    library: Annotated[
        bool, typer.Option("--library", help="They are for the library, not the fight.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Read and check a roster of combatants, or add it to a table."""
    limits = Limits()
    with file.open("rb") as opened:
        raw = opened.read(limits.roster_bytes + 1)
    if len(raw) > limits.roster_bytes:
        raise Failure(f"A roster can be at most {limits.roster_bytes // MB} MB.")
    rulebook = open_rulebook(ruleset)
    # With no fight to join, the board is as large as any can be.
    fight = Fight(rulebook.read_options({}), board=Board(columns=MAX_CELLS, rows=MAX_CELLS))
    if gm_link:
        import asyncio

        roster = asyncio.run(_send(raw, ruleset, gm_link, library))
    elif library:
        roster = read_for_library(raw, ruleset, fight.options, limits.library_combatants)
    else:
        roster = read_roster(raw, ruleset, fight)
    _warn(roster)
    if as_json:
        print_json(list(map(_without_stats, roster.combatants)))
    elif gm_link:
        typer.echo(f"Added to the {'library' if library else 'fight'}: {len(roster.combatants)}.")
    else:
        _show(roster, rulebook, fight.options)


def _without_stats(combatant: Data) -> Data:
    return {key: value for key, value in combatant.items() if key != "stats"}


async def _send(raw: bytes, ruleset: str, gm_link: str, library: bool) -> Roster:
    from fraylog.cli.remote import request
    from fraylog.client import connect, split_link

    server, token = split_link(gm_link)

    def post(path: str) -> Any:
        with request("POST", server, path, token, [raw], refused=_NOT_THE_GM) as response:
            response.read()
            return response.json()

    roster = Roster(**post("api/table/roster" + "?for=library" * library))
    async with connect(gm_link) as gm:
        if gm.view["ruleset"] != ruleset:
            raise Failure(f"That table plays {gm.view['ruleset']}, not {ruleset}.")
        if not library:
            adds = [{"type": "add_combatant", **_without_stats(each)} for each in roster.combatants]
            await gm.send({"type": "batch", "commands": adds})
    if library:
        post("api/table/library/roster")
    return roster


def _warn(roster: Roster) -> None:
    lines = [f"Skipped columns: {', '.join(roster.skipped)}"] * bool(roster.skipped) + roster.warnings
    for each, names in zip(roster.combatants, roster.by_hand, strict=True):
        if names:
            lines.append(f"Not automatic for {each['name']}: {', '.join(names)}")
    for line in lines:
        typer.echo(printable(line), err=True)


def _show(roster: Roster, rulebook: Rulebook, options: Data) -> None:
    from fraylog.cli.charts import show, table

    columns, ordinary = columns_of(rulebook).sheet, rulebook.read_sheet({}, options)

    def in_brief(field: str, value: Any) -> str:
        text = write_cell(value, columns[field].shape)
        is_named = isinstance(value, list) and all(
            isinstance(each, dict) and "name" in each for each in value
        )
        return (
            "; ".join([each["name"] for each in value]) if is_named and len(text) > _LONGEST_VALUE else text
        )

    rows = table("name", "side", "sheet, where it is not the default")
    for each in roster.combatants:
        sheet = [
            f"{field} {in_brief(field, value)}"
            for field, value in each["sheet"].items()
            if value != ordinary[field]
        ]
        rows.add_row(*map(printable, (each["name"], each["side"], ", ".join(sheet))))
    show(rows)
