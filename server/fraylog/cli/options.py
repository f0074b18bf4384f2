"""Options that say where the encounters are kept."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

DEFAULT_DATA_DIR = platformdirs.user_data_path("fraylog")

DataDir = Annotated[
    Path, typer.Option(envvar="FRAYLOG_DATA_DIR", help="Where Fraylog's own Redis keeps the encounters.")
]
RedisUrl = Annotated[
    str | None,
    typer.Option(
        envvar="FRAYLOG_REDIS_URL", help="Use this Redis, or its Cluster, in place of Fraylog's own."
    ),
]
