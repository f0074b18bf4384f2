"""`fraylog backup`."""

import asyncio
import shutil
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Annotated

import typer

from fraylog.cli.options import DEFAULT_DATA_DIR, DataDir, RedisUrl
from fraylog.cli.output import Failure, JsonFlag, print_json
from fraylog.cli.saving import saving
from fraylog.encounters.backups import save
from fraylog.files.backups import Manifest
from fraylog.hosting.embedded import borrow_redis
from fraylog.hosting.redis_connect import reach


def command(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    as_json: JsonFlag = False,
) -> None:
    """Save all encounters, with their images, links and library. The server may keep running."""
    if not redis_url and not (data_dir / "redis").exists():
        raise Failure(f"{data_dir} holds no Fraylog data. Say where it is with --data-dir or --redis-url.")
    with saving(file) as draft, nullcontext(redis_url) if redis_url else borrow_redis(data_dir) as url:
        manifest = asyncio.run(_save(url, draft))
        # The last backup may be the only sound copy of what is damaged now.
        earlier = file.with_stem(f"{file.stem}.before-damage")
        if manifest.damaged and file.exists() and not earlier.exists():
            shutil.copy2(file, earlier)
    if as_json:
        size = file.stat().st_size
        print_json(
            {"file": str(file), "encounters": manifest.encounters, "damaged": manifest.damaged, "bytes": size}
        )
    if manifest.damaged:
        kept = f" The backup that was there before is kept as {earlier}." if earlier.exists() else ""
        raise Failure(
            f"{' '.join(manifest.damaged.values())} All that could be read is saved in {file}.{kept}"
        )
    if not as_json:
        typer.echo(f"Encounters saved in {file}: {len(manifest.encounters)}.")


async def _save(url: str, file: IO[bytes]) -> Manifest:
    async with reach(url) as store:
        return await save(store, file)
