"""`fraylog backup`."""

import asyncio
import os
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from fraylog.backups.layout import Manifest
from fraylog.backups.saving import save
from fraylog.cli.options import DEFAULT_DATA_DIR, DataDir, RedisUrl
from fraylog.cli.output import Failure, JsonFlag, print_json
from fraylog.hosting.embedded import borrow_redis
from fraylog.hosting.reaching import reach


def command(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    as_json: JsonFlag = False,
) -> None:
    """Save all encounters, with their images, links and library. The server may keep running."""
    data_dir = data_dir.expanduser()
    if not redis_url and not (data_dir / "redis").exists():
        raise Failure(f"{data_dir} holds no Fraylog data. Say where it is with --data-dir or --redis-url.")
    if not file.parent.is_dir() or (file.exists() and not file.is_file()):
        raise Failure(f"Cannot write {file}: name a file in a folder that exists.")
    # Only a whole backup takes the place of the last one.
    with TemporaryDirectory(dir=file.parent, prefix=".fraylog-") as folder:
        draft = Path(folder, "backup")
        # It holds every secret of every fight.
        draft.touch(0o600)
        with nullcontext(redis_url) if redis_url else borrow_redis(data_dir) as url:
            manifest = asyncio.run(_save(url, draft))
        draft.replace(file)
    if as_json:
        print_json({"file": str(file), "encounters": manifest.encounters, "bytes": file.stat().st_size})
    else:
        typer.echo(f"Encounters saved in {file}: {len(manifest.encounters)}.")


async def _save(url: str, draft: Path) -> Manifest:
    async with reach(url) as redis:
        with draft.open("wb") as file:
            manifest = await save(redis, file)
            file.flush()
            os.fsync(file.fileno())
    return manifest
