"""How every subcommand reports and fails."""

import json
import re
from typing import Annotated, Any

import msgspec
import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# Control characters, line separators, and the marks that reorder the text after them.
_OBEYED = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Failure(Exception):
    """Ends the program with this one sentence on stderr and status 1."""


def printable(text: str) -> str:
    """Other people's text on one line, with nothing in it that a terminal would obey."""
    return _OBEYED.sub(" ", text)


def print_json(value: Any) -> None:
    """Print plain data or msgspec structs as one line of JSON, in ASCII, which is safe on any terminal."""
    typer.echo(json.dumps(msgspec.to_builtins(value), separators=(",", ":")))
