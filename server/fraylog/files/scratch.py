"""Temporary folders that do not outlast a killed server for long.

Each is locked while it is in use, and the system lifts the lock when its process dies.
"""

import asyncio
import os
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "fraylog-upload-"
# The lock's file gets this name once it is held, so that a sweep never takes a folder that was only just made.
_LOCK = "lock"


@asynccontextmanager
async def scratch_folder() -> AsyncIterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
    with FileLock(folder / "new"):
        try:
            (folder / "new").rename(folder / _LOCK)
            yield folder
        finally:
            # Shielded, because a stopping server cancels a request more than once.
            await asyncio.shield(
                asyncio.get_running_loop().run_in_executor(None, shutil.rmtree, folder, True)
            )


def sweep_scratch() -> None:
    """Removes the folders of processes that have died."""
    for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_LOCK}"):
        # A lock that is held raises TimeoutError, which is an OSError.
        with suppress(OSError):
            if path.parent.lstat().st_uid == os.getuid():
                with FileLock(path, blocking=False):
                    shutil.rmtree(path.parent)
