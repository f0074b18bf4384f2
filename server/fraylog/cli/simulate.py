"""`fraylog simulate`: a forecast of a fight in a file."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.fight_file import read_fight
from fraylog.cli.output import JsonFlag, print_json, printable
from fraylog.compute.forecasts import share_out
from fraylog.compute.workers import CORES, Workers
from fraylog_events.forecast import MAX_FIGHTS, Figure, Forecast
from fraylog_events.model.state import Fight


def command(
    file: Annotated[Path, typer.Argument(help="A fight in JSON or TOML, or an export.")],
    fights: Annotated[int, typer.Option(min=1, max=MAX_FIGHTS, help="How many times to play it.")] = 1000,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same forecast.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Forecast how a fight is likely to end."""
    rulebook, fight = read_fight(file)
    forecast = asyncio.run(_play(rulebook.ruleset.id, fight, fights, seed))
    if as_json:
        print_json(forecast)
    else:
        _draw(forecast)


async def _play(ruleset: str, fight: Fight, fights: int, seed: int | None) -> Forecast:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console, workers = Console(stderr=True), Workers(CORES, niceness=0)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task("Fighting", total=fights)

            def report(so_far: Forecast) -> None:
                ahead = max(so_far.sides, key=lambda each: each.wins.value)
                words = f"{printable(ahead.side)} wins {ahead.wins.low:.0%} to {ahead.wins.high:.0%}"
                progress.update(bar, completed=so_far.fights, description=escape(words))

            return await share_out(workers, ruleset, fight, fights, report, seed)
    finally:
        await workers.finish()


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
