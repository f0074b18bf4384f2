"""How every subcommand reports and fails."""

from typing import Annotated, Any

import msgspec
import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Failure(Exception):
    """Ends the program with this one sentence on stderr and status 1."""


def print_json(value: Any) -> None:
    """Print plain data or msgspec structs as one line of JSON."""
    typer.echo(msgspec.json.encode(value))
