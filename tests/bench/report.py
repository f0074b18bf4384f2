"""Tables for the terminal."""

import math
import sys

from rich import box
from rich.console import Console
from rich.table import Column, Table


def number(value):
    if not isinstance(value, int | float):
        return value
    if math.isinf(value):
        return "saturated"
    return f"{value:,.0f}" if abs(value) >= 100 or isinstance(value, int) else f"{value:.2f}"


def show(title, headings, rows):
    columns = [
        Column(heading, justify="right" if index else "left") for index, heading in enumerate(headings)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*map(number, row))
    Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 180).print(title, table)


def show_sizes(title, headings, small, large):
    """Figures by name, at two sizes."""
    rows = [(name, was, large[name], large[name] / was if was > 0 else "") for name, was in small.items()]
    show(title, ("", *headings, "times"), rows)


def progress(text):
    print(text, file=sys.stderr, flush=True)
