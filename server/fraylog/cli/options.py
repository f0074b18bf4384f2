"""Options that say where the encounters are kept, and within what limits."""

import os
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs
import typer

from fraylog.cli.output import Failure
from fraylog.settings.limits import Limits

DEFAULT_DATA_DIR = platformdirs.user_data_path("fraylog")


def _folder(path: Path) -> Path:
    # No shell expands the ~ in a variable of a service file.
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for an unknown user)
    if path.exists() and not path.is_dir():
        raise typer.BadParameter(f"{path} is a file, not a folder.")
    return path


DataDir = Annotated[
    Path,
    typer.Option(
        envvar="FRAYLOG_DATA_DIR",
        callback=_folder,
        help="Where the host key and Fraylog's own Redis are kept.",
    ),
]
RedisUrl = Annotated[
    str | None,
    typer.Option(
        envvar="FRAYLOG_REDIS_URL", help="Use this Redis, or its Cluster, in place of Fraylog's own."
    ),
]


def limits_from_environment() -> Limits:
    try:
        return Limits.from_environment(os.environ)
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at `$.")
        raise Failure(f"FRAYLOG_{where.rstrip('`').upper()}: {problem}.") from None
