"""`fraylog simulate`: a forecast of a fight in a file."""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from fraylog.cli.fight_file import read_fight
from fraylog.cli.output import JsonFlag, print_json, printable
from fraylog_events.forecast import MAX_FIGHTS, Figure, Forecast, Tally, chunk_size, play_fights, summarise


def command(
    file: Annotated[Path, typer.Argument(help="A fight in JSON or TOML, or an export.")],
    fights: Annotated[int, typer.Option(min=1, max=MAX_FIGHTS, help="How many times to play it.")] = 1000,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same forecast.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Forecast how a fight is likely to end."""
    from rich.console import Console
    from rich.progress import track

    rulebook, fight = read_fight(file)
    random, tally, chunk, console = Random(seed), Tally(), chunk_size(fight), Console(stderr=True)
    chunks = range(0, fights, chunk)
    for done in track(chunks, "Fighting", console=console, transient=True, disable=not console.is_terminal):
        tally += play_fights(rulebook, fight, min(chunk, fights - done), random)
    forecast = summarise(fight, tally)
    if as_json:
        print_json(forecast)
    else:
        _draw(forecast)


def _draw(forecast: Forecast) -> None:
    from fraylog.cli.charts import bar, percent, show, table

    def chart(headings: tuple[str, str], rows: list[tuple[str, Figure]]) -> None:
        drawn = table(*headings, "likely between", "", left=1, right=2)
        for name, figure in rows:
            between = f"{percent(figure.low, 1)} and {percent(figure.high, 1)}"
            drawn.add_row(printable(name), percent(figure.value, 1), between, bar(figure.value))
        show("", drawn)

    rounds = forecast.rounds
    show(
        f"Fights played: {forecast.fights:,}. "
        f"Mean length: {rounds.value:.1f} rounds, likely between {rounds.low:.1f} and {rounds.high:.1f}."
    )
    chart(
        ("side", "wins"),
        [*((each.side, each.wins) for each in forecast.sides), ("(undecided)", forecast.undecided)],
    )
    chart(("combatant", "falls"), [(each.name, each.falls) for each in forecast.falls])
