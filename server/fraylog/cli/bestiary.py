"""`fraylog bestiary`."""

from typing import Annotated

import typer

from fraylog.cli.output import Failure, JsonFlag, print_json, printable
from fraylog_events.rules.rulebook import open_rulebook


def command(
    ruleset: Annotated[str, typer.Argument(help="The ruleset whose bestiary to search.")],
    words: Annotated[
        list[str] | None, typer.Argument(help="Words of a name, or of a kind of creature.")
    ] = None,
    rank: Annotated[str, typer.Option("--rank", "--challenge", help="Only this challenge or level.")] = "",
    compendium: Annotated[str, typer.Option("--in", help="Another compendium, such as spells.")] = "bestiary",
    as_json: JsonFlag = False,
) -> None:
    """Search a ruleset's creatures or spells. With --json, creatures are printed as a roster."""
    source = open_rulebook(ruleset).compendium(compendium)
    sought = " ".join(words or ()).casefold().split()
    found = [
        each
        for each in source.load()
        if rank in ("", each.rank)
        and all(word in f"{each.name} {each.summary}".casefold() for word in sought)
    ]
    if not found:
        raise Failure("Nothing there fits that search.")
    if as_json:
        print_json([{"name": each.name} | each.value for each in found])
        return
    from fraylog.cli.charts import show, table

    rows = table("name", source.rank_title.lower(), "figures", left=1, right=1)
    for each in found:
        rows.add_row(*map(printable, (each.name, each.rank, each.summary)))
    show(rows, source.credit)
