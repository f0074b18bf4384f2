"""Writing a file that holds a fight's secrets."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedRandom
from pathlib import Path
from tempfile import TemporaryDirectory

from fraylog.cli.output import Failure


@contextmanager
def saving(path: Path, mode: int = 0o600) -> Iterator[BufferedRandom]:
    """Yield a file, by default for its owner alone. It takes the place of `path` once it is whole and on disk."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir() or (path.exists() and not path.is_file()):
        raise Failure(f"Cannot write {path}: name a file in a folder that exists.")
    if not os.access(target.parent, os.W_OK):
        raise Failure(f"Cannot write {path}: you may not write in its folder.")
    with TemporaryDirectory(dir=target.parent, prefix=".fraylog-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode)
        with draft.open("r+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
