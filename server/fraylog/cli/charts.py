"""Tables and bars for the terminal."""

from decimal import ROUND_HALF_UP, Decimal

from rich.bar import Bar
from rich.console import Console, RenderableType
from rich.table import Column, Table

BAR_WIDTH = 40


def table(*headings: str, right: int = 0, left: int = 0) -> Table:
    """After the first `left` columns, the next `right` hold numbers."""
    columns = [
        Column(heading, justify="right", no_wrap=True)
        if left <= place < left + right
        else Column(heading, overflow="fold")
        for place, heading in enumerate(headings)
    ]
    return Table(*columns, box=None, pad_edge=False, show_header=any(headings))


def bar(share: float) -> RenderableType:
    if Console().options.ascii_only:
        return "#" * round(share * BAR_WIDTH)
    return Bar(1, 0, share, width=BAR_WIDTH, color="cyan")


def percent(chance: float, places: int = 2) -> str:
    """Rounded half up, but never to a certainty that is not one."""
    step = Decimal(10) ** -places
    rounded = (Decimal(chance) * 100).quantize(step, ROUND_HALF_UP)
    if chance > 0 and rounded == 0:
        return f"<{step}%"
    return f">{100 - step}%" if chance < 1 and rounded == 100 else f"{rounded}%"


def show(*parts: RenderableType) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for part in parts:
        console.print(part)
