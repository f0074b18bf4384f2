"""`fraylog verify`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.output import Failure, JsonFlag, print_json, printable
from fraylog.files.exports.reading import open_export
from fraylog.files.exports.verifying import Difference, verify
from fraylog.settings.limits import Limits


def command(file: Annotated[Path, typer.Argument(help="An export.")], as_json: JsonFlag = False) -> None:
    """Check an export, and decide every recorded entry again with its recorded dice."""
    with file.open("rb") as opened:
        export = asyncio.run(open_export(opened, Limits().import_unpacked_bytes))
    verdict = asyncio.run(verify(export))
    if as_json:
        print_json(verdict)
    if verdict.differs:
        raise Failure(f"{_named(verdict.differs)} differs: {verdict.differs.detail}.")
    if as_json:
        return
    typer.echo(
        f"The export is whole. Entries: {verdict.entries:,}. Images: {verdict.images:,}. "
        f"Decided again: {verdict.decided:,}. Rolls checked: {verdict.rolls:,}."
    )
    if first := verdict.first_under_other_rules:
        age = "older" if first.cause == "older_rules" else "newer"
        typer.echo(
            f"{_named(first)} was made under {age} rules (revision {first.revision} of {verdict.ruleset}; this is "
            f"{verdict.revision}), and would come out otherwise here: {printable(first.detail)}. "
            f"Such entries keep their outcome; there are {verdict.under_other_rules:,}."
        )
    else:
        typer.echo("Every entry comes out as it was recorded.")


def _named(difference: Difference) -> str:
    when = f"round {difference.round}" if difference.round else "set-up"
    return f"Entry {difference.seq} ({when}: {printable(difference.label)})"
