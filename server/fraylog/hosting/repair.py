"""Repairs the files of Fraylog's own Redis. It keeps a copy first, and tells the host what was lost."""

import logging
import re
import shutil
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from fraylog.encounters.names import name_of
from fraylog.hosting.disk import copy_file, replace_file
from fraylog.settings.limits import MB
from fraylog.store.aof import Salvaged, last_write_is_torn, salvage
from fraylog.store.replaying import replay
from fraylog.store.store import Store

logger = logging.getLogger(__name__)

# Longer than any write that holds an entry from play.
LAST_WRITE_BYTES = 8 * MB


class RedisFiles:
    """A base file, the increments that follow it, and a manifest that lists them."""

    def __init__(self, redis_folder: Path) -> None:
        self.folder = redis_folder / "appendonlydir"
        self._manifest = self.folder / "appendonly.aof.manifest"
        self._sizes = redis_folder / "sizes.json"

    def note_sizes(self) -> None:
        """A file that is cut between two writes looks whole, unless its size was noted."""
        with suppress(OSError):
            sizes = {path.name: path.stat().st_size for path in self._numbered("incr")}
            replace_file(self._sizes, msgspec.json.encode(sizes))

    def look_damaged(self) -> bool:
        """A quick look for the damage that Redis would load without a word."""
        for path in self._numbered("incr")[-1:]:
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - LAST_WRITE_BYTES))
                if last_write_is_torn(file.read()):
                    return True
        return self._manifest_is_incomplete() or self._missing_bytes() > 0

    def repair(self) -> "Repair | None":
        """Makes the files of a stopped Redis fit to load. None if it finds nothing that it can repair."""
        relist, missing_bytes = self._manifest_is_incomplete(), self._missing_bytes()
        increments = self._numbered("incr")
        if not relist and increments:
            # A crash can leave files that the manifest marks as history.
            listed = self._manifest.read_text(errors="replace")
            increments = [path for path in increments if re.search(rf"{path.name} seq \d+ type i", listed)]
        salvaged = salvage(b"".join(path.read_bytes() for path in increments))
        if not (relist or missing_bytes or salvaged):
            return None
        repair = Repair(self._keep_copy(), relist, missing_bytes, salvaged)
        if relist:
            lines = [_listed(path, "b") for path in self._numbered("base")[:1]]
            replace_file(
                self._manifest, "".join(lines + [_listed(path, "i") for path in increments]).encode()
            )
        if salvaged:
            for path in reversed(increments):
                replace_file(path, salvaged.sound if path == increments[0] else b"")
        self.note_sizes()
        return repair

    def _numbered(self, kind: str) -> list[Path]:
        paths = [
            path
            for ending in ("aof", "rdb")
            for path in self.folder.glob(f"appendonly.aof.*.{kind}.{ending}")
        ]
        return sorted(paths, key=_number_of)

    def _manifest_is_incomplete(self) -> bool:
        listed = self._manifest.read_text(errors="replace") if self._manifest.exists() else ""
        # A crash during a rewrite can leave a new base, or an empty increment, that is not listed yet.
        needed = self._numbered("base")[:1] + [path for path in self._numbered("incr") if path.stat().st_size]
        return not all(
            re.search(rf"^file {path.name} seq \d+ type \w.*\n", listed, re.MULTILINE) for path in needed
        )

    def _missing_bytes(self) -> int:
        try:
            noted = msgspec.json.decode(self._sizes.read_bytes(), type=dict[str, int])
        except (FileNotFoundError, msgspec.DecodeError):
            return 0
        return sum(max(0, noted.get(path.name, 0) - path.stat().st_size) for path in self._numbered("incr"))

    def _keep_copy(self) -> Path:
        copy = Path(tempfile.mkdtemp(prefix=f"damaged-{datetime.now():%Y-%m-%d}-", dir=self.folder.parent))
        try:
            (copy / self.folder.name).mkdir()
            for path in self.folder.iterdir():
                copy_file(path, copy / self.folder.name / path.name)
        except OSError:
            shutil.rmtree(copy)
            raise
        return copy


class Repair(msgspec.Struct):
    """What was done to the files."""

    copy: Path
    relisted: bool
    missing_bytes: int
    salvaged: Salvaged | None

    async def finish(self, store: Store) -> None:
        """Brings back what lay beyond the damage, and reports. `store` has loaded the repaired files."""
        lines = ["Redis's files were damaged, and have been repaired."]
        if self.relisted:
            lines.append("Their manifest was missing or incomplete, and was written again.")
        unreadable_bytes = len(self.salvaged.lost) if self.salvaged else 0
        if unreadable_bytes:
            lines.append(f"{unreadable_bytes:,} bytes could not be read, and what they stored is lost.")
        for id, count in (await replay(store, self.salvaged)).items() if self.salvaged else ():
            name, length = await name_of(store, id), await store.count_entries(id)
            lines.append(f"{name} now ends at entry {length:,}. Entries lost: at least {count:,}.")
        if self.missing_bytes and (unreadable_bytes or not self.salvaged):
            listings = await store.listings(await store.encounter_ids())
            newest_ms = max([each.updated_ms for each in listings], default=0)
            since = (
                f" after {datetime.fromtimestamp(newest_ms / 1000):%Y-%m-%d %H:%M:%S}" if newest_ms else ""
            )
            lines.append(
                f"They were {self.missing_bytes:,} bytes too short, so all that was played{since} is lost."
            )
        elif not unreadable_bytes:
            lines.append("Nothing was lost.")
        lines.append(f"A copy of the files as they were is kept in {self.copy}.")
        logger.error(" ".join(lines))
        (self.copy / "report.txt").write_text("\n".join([*lines, ""]), "utf-8")


def _number_of(path: Path) -> int:
    return int(path.name.split(".")[2])


def _listed(path: Path, kind: str) -> str:
    return f"file {path.name} seq {_number_of(path)} type {kind}\n"
