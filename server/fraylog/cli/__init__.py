"""The `fraylog` program. Each subcommand is a module here with a function named `command`."""

import importlib
import sys

import typer

from fraylog.cli.output import Failure
from fraylog.cli.terminal import printable
from fraylog.hosting.errors import HostingError
from fraylog_events.errors import Rejected

# Subcommand to module, in the order of the help page.
COMMANDS = {
    "serve": "serve",
    "odds": "odds",
    "stats": "stats",
    "simulate": "simulate",
    "roster": "roster",
    "map": "map",
    "export": "export",
    "import": "import_",
    "verify": "verify",
    "replay": "replay",
    "backup": "backup",
    "restore": "restore",
}


def build(names: list[str]) -> typer.Typer:
    """Make the program with only these subcommands, so that none pays for another's imports."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def fraylog() -> None:
        """Run tabletop fights for groups who are not in one room."""

    for name in names:
        module = importlib.import_module(f"{__name__}.{COMMANDS[name]}")
        app.command(name, context_settings=getattr(module, "CONTEXT", None))(module.command)
    return app


def main() -> None:
    """Run the subcommand on the command line. A failure is one line on stderr and status 1."""
    named = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        build(named or list(COMMANDS))(prog_name="fraylog")
    except (Failure, HostingError, Rejected, OSError) as error:
        sys.exit(f"fraylog: {printable(_describe(error))}")


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
