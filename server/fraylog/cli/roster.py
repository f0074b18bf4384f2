"""`fraylog roster`."""

from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.output import Failure, JsonFlag, print_json, printable
from fraylog.files.rosters.cells import write_cell
from fraylog.files.rosters.columns import columns_of
from fraylog.files.rosters.reading import read_roster
from fraylog.settings.limits import MB, Limits
from fraylog_events.model.board import Board
from fraylog_events.model.state import Fight
from fraylog_events.model.values import MAX_CELLS
from fraylog_events.rules.rulebook import open_rulebook


def command(
    ruleset: Annotated[str, typer.Argument(help="The ruleset whose sheets the roster holds.")],
    file: Annotated[Path, typer.Argument(help="A workbook, CSV, tab-separated rows or JSON.")],
    as_json: JsonFlag = False,
) -> None:
    """Read and check a roster of combatants."""
    limit_bytes = Limits().roster_bytes
    with file.open("rb") as opened:
        raw = opened.read(limit_bytes + 1)
    if len(raw) > limit_bytes:
        raise Failure(f"A roster can be at most {limit_bytes // MB} MB.")
    rulebook = open_rulebook(ruleset)
    # With no fight to join, the board is as large as any can be.
    fight = Fight(rulebook.read_options({}), board=Board(columns=MAX_CELLS, rows=MAX_CELLS))
    combatants, skipped, warnings = read_roster(raw, ruleset, fight)
    if skipped:
        warnings.insert(0, f"Skipped columns: {', '.join(skipped)}")
    for line in warnings:
        typer.echo(printable(line), err=True)
    if as_json:
        print_json([{key: value for key, value in each.items() if key != "stats"} for each in combatants])
        return
    from fraylog.cli.charts import show, table

    columns, ordinary = columns_of(rulebook).sheet, rulebook.read_sheet({}, fight.options)
    rows = table("name", "side", "sheet, where it is not the default")
    for each in combatants:
        sheet = [
            f"{field} {write_cell(value, columns[field].shape)}"
            for field, value in each["sheet"].items()
            if value != ordinary[field]
        ]
        rows.add_row(*map(printable, (each["name"], each["side"], ", ".join(sheet))))
    show(rows)
