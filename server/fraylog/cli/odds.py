"""`fraylog odds`: the exact distribution of a dice expression."""

from collections.abc import Mapping
from math import fsum, lcm, sqrt
from typing import Annotated

import typer

from fraylog.cli.output import JsonFlag, print_json
from fraylog_events.dice.distribution import chances_of
from fraylog_events.dice.notation import Expression, parse

# A few seconds' worth: nobody else waits for a terminal.
WORK = 6_000_000
MAX_ROWS = 100
# Values that cannot come up are listed too, unless there would be more entries than this.
MAX_FILLED = 100_000
# A chart too long to show in full leaves out the values beyond this chance, at either end.
FAINT = 0.00005
# So that the -2 of an unquoted 3d6 -2 is not taken for an option.
CONTEXT = {"ignore_unknown_options": True}


def command(
    expression: Annotated[
        list[str], typer.Argument(help="Such as 4d6dl1, 3d6-2, 4dF, '10d6>4' or 'max(3d6,3d6)'.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """Show the exact odds of a dice expression."""
    roll = parse(" ".join(expression))
    chances = chances_of(roll.root, WORK)
    # Whole numbers add far faster than fractions, and their quotient is rounded only once.
    cases = lcm(*{chance.denominator for chance in chances.values()})
    ways = {value: chance.numerator * (cases // chance.denominator) for value, chance in chances.items()}
    mean = sum(value * count for value, count in ways.items()) / cases
    low, high = min(ways), max(ways)
    at_least, left = {}, cases
    for value in range(low, high + 1) if high - low < MAX_FILLED else ways:
        at_least[value] = left / cases
        left -= ways.get(value, 0)
    if as_json:
        print_json({"mean": mean, "at_least": at_least})
    else:
        _draw(roll, mean, {value: count / cases for value, count in ways.items()}, at_least)


def _draw(roll: Expression, mean: float, exactly: Mapping[int, float], at_least: Mapping[int, float]) -> None:
    from fraylog.cli.charts import bar, percent, show, table

    spread = sqrt(fsum(chance * (value - mean) ** 2 for value, chance in exactly.items()))
    values = list(exactly)
    if len(values) > MAX_ROWS / 2:
        values = [value for value in values if FAINT < at_least[value] < 1 - FAINT + exactly[value]]
    width = -(-len(values) // MAX_ROWS)
    rows = [values[start : start + width] for start in range(0, len(values), width)]
    shares = [fsum(exactly[value] for value in row) for row in rows]
    chart = table("roll", "chance", "at least", "", right=3)
    for row, share in zip(rows, shares, strict=True):
        label = str(row[0]) if len(row) == 1 else f"{row[0]} to {row[-1]}"
        chart.add_row(label, percent(share), percent(at_least[row[0]]), bar(share / max(shares)))
    show(
        f"{roll.notation}: mean {mean:.2f}, standard deviation {spread:.2f}",
        *filter(None, [roll.reading]),
        chart,
    )
    if len(values) < len(exactly):
        show(f"Rolls beyond these are left out: together, at most {2 * FAINT:.2%}.")
