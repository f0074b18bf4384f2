"""Writing files so that they survive a crash, and keeping room on the disk."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fraylog.settings.limits import KB, MB

# Left free for Redis's next writes.
HEADROOM_BYTES = MB
# The reserve changes in these steps, so that most looks at it write nothing.
STEP_BYTES = 128 * KB


def replace_file(path: Path, content: bytes) -> None:
    draft = path.with_suffix(".new")
    draft.write_bytes(content)
    _sync(draft)
    draft.replace(path)


def copy_file(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    _sync(target)


def _sync(path: Path) -> None:
    with path.open("rb") as file:
        os.fsync(file.fileno())


class Reserve:
    """A file that holds as much of the disk as Redis's files take.

    Redis gives back the room of what was deleted only by writing new files before it removes the old ones.
    On a full disk, the reserve is what makes that possible.
    """

    def __init__(self, path: Path, data_folder: Path) -> None:
        self._path = path
        self._data_folder = data_folder
        self._changing = threading.Lock()
        self._lent = False
        # Whether the reserve did not fit when it was last adjusted. Redis must not grow then.
        self.disk_is_full = False

    def adjust(self) -> None:
        with self._changing:
            if self._lent:
                return
            wanted = (self._data_bytes() // STEP_BYTES + 2) * STEP_BYTES
            held = self._path.stat().st_size if self._path.exists() else 0
            size = max(0, min(wanted, held + shutil.disk_usage(self._path.parent).free - HEADROOM_BYTES))
            try:
                if size != held:
                    self._resize(held, size)
            except OSError:
                # A quota can be used up while the disk has room. Deleting needs a little of it.
                with suppress(OSError):
                    os.truncate(self._path, held if self.disk_is_full else max(0, held - STEP_BYTES))
                size = 0
            self.disk_is_full = size < wanted

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Within the block, the reserve's room is free."""
        with self._changing:
            was_lent, self._lent = self._lent, True
            self._path.unlink(missing_ok=True)
        try:
            yield
        finally:
            self._lent = was_lent
            self.adjust()

    def _data_bytes(self) -> int:
        total = 0
        for path in self._data_folder.glob("appendonly.*"):
            with suppress(FileNotFoundError):
                total += path.stat().st_size
        return total

    def _resize(self, held: int, size: int) -> None:
        with self._path.open("ab") as file:
            if size < held:
                file.truncate(size)
            elif hasattr(os, "posix_fallocate"):
                os.posix_fallocate(file.fileno(), held, size - held)
            else:
                # macOS has no such call.
                file.writelines(bytes(min(MB, size - start)) for start in range(held, size, MB))
