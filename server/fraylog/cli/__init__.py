"""The `fraylog` program. Each subcommand is a module here with a function named `command`."""

import importlib
import io
import signal
import sys
from typing import Annotated

import typer

from fraylog.cli.output import Failure, printable
from fraylog.compute.collection import collect_seldom
from fraylog.hosting.errors import HostingError
from fraylog_events.errors import Rejected

# Subcommand to module, in the order of the help page.
COMMANDS = {
    "serve": "serve",
    "odds": "odds",
    "stats": "stats",
    "simulate": "simulate",
    "roster": "roster",
    "bestiary": "bestiary",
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
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def fraylog(
        _: Annotated[
            bool, typer.Option("--version", callback=_show_version, help="Show the version.")
        ] = False,
    ) -> None:
        """Run tabletop fights for groups who are not in one room."""

    for name in names:
        module = importlib.import_module(f"{__name__}.{COMMANDS[name]}")
        app.command(name, context_settings=getattr(module, "CONTEXT", None))(module.command)
    return app


def main() -> None:
    """Run the subcommand on the command line.

    A failure is one line on stderr, with status 2 if the command line is at fault and else 1.
    """
    # As Ctrl+C does, so that half-written files are removed and other processes stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    words = sys.argv[1:] or ["--help"]
    named = [name for name in words[:1] if name in COMMANDS]
    try:
        sys.exit(build(named or list(COMMANDS))(words, prog_name="fraylog", standalone_mode=False))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except typer.TyperException as error:
        manual = " ".join(["fraylog", *named, "--help"])
        _fail(f"{error.format_message().rstrip('.')} (see `{manual}`)", error.exit_code)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    except (Failure, HostingError, Rejected) as error:
        _fail(str(error))


def _fail(message: str, status: int = 1) -> None:
    typer.echo(f"fraylog: {printable(message)}", err=True)
    sys.exit(status)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"fraylog {version('fraylog')}")
        raise typer.Exit
