"""`fraylog restore`."""

import asyncio
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.options import DEFAULT_DATA_DIR, DataDir, RedisUrl
from fraylog.cli.output import JsonFlag, print_json
from fraylog.encounters.backups import Restored, restore
from fraylog.files.backups import check
from fraylog.hosting.embedded import borrow_redis
from fraylog.hosting.redis_connect import reach


def command(
    file: Annotated[Path, typer.Argument(help="A file from `fraylog backup`.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    as_json: JsonFlag = False,
) -> None:
    """Bring back what a backup has and the server lacks. The server may keep running."""
    manifest = check(file)

    async def run(url: str) -> Restored:
        async with reach(url) as store:
            return await restore(store, file, manifest)

    with nullcontext(redis_url) if redis_url else borrow_redis(data_dir) as url:
        report = asyncio.run(run(url))
    if as_json:
        print_json(report)
    else:
        typer.echo(f"Encounters restored: {len(report.restored)}.")
        if report.kept:
            typer.echo(f"Already there, and left as they are: {len(report.kept)}.")
