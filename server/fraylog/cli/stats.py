"""`fraylog stats`: what the rules derive from a sheet."""

from pathlib import Path
from typing import Annotated, Any

import typer

from fraylog.cli.documents import read_document
from fraylog.cli.output import JsonFlag, print_json, printable
from fraylog_events.rules.rulebook import open_rulebook


def command(
    ruleset: Annotated[str, typer.Argument(help="The ruleset's id.")],
    sheet_file: Annotated[Path, typer.Argument(help="A sheet, in JSON or TOML.")],
    options_file: Annotated[
        Path | None, typer.Option("--options", help="The encounter's options, in JSON or TOML.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the combat stats of a sheet."""
    rulebook = open_rulebook(ruleset)
    options = rulebook.read_options(read_document(options_file) if options_file else {})
    vitals = rulebook.assess_sheet(rulebook.read_sheet(read_document(sheet_file), options), options)
    if as_json:
        print_json(vitals.stats)
        return
    from fraylog.cli.charts import show, table

    stats = table("", "")
    for key, value in vitals.stats.items():
        word = rulebook.ruleset.stat_words.get(key, {}).get(value) if isinstance(value, int) else None
        stats.add_row(key.replace("_", " "), printable(f"{word} ({value})" if word else _in_words(value)))
    show(stats, *map(printable, vitals.notes))


def _in_words(value: Any) -> str:
    match value:
        case dict():
            return ", ".join(f"{str(key).replace('_', ' ')} {_in_words(each)}" for key, each in value.items())
        case list():
            return ", ".join(map(_in_words, value))
        case bool():
            return "yes" if value else "no"
    return "none" if value is None else str(value)
