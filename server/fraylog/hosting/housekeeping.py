"""Looks after Redis's disk while the server runs: deleted encounters leave the files, and a full disk stops growth."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from time import monotonic

from fraylog.hosting.disk import Reserve
from fraylog.store.errors import StoreError, StoreUnreachable
from fraylog.store.store import Store, open_store

logger = logging.getLogger(__name__)

POLL_S = 0.25
RETRY_REWRITE_S = 300
STOP_TIMEOUT_S = 10


@contextmanager
def housekeeping(url: str, reserve: Reserve | None) -> Iterator[None]:
    """Works in a thread for as long as the block lasts. Only Fraylog's own Redis has a `reserve`."""
    keeper = _Housekeeper(url, reserve)
    thread = threading.Thread(target=lambda: asyncio.run(keeper.run()), name="housekeeping", daemon=True)
    thread.start()
    try:
        yield
    finally:
        keeper.stopping.set()
        thread.join(STOP_TIMEOUT_S)


class _Housekeeper:
    def __init__(self, url: str, reserve: Reserve | None) -> None:
        self._url = url
        self._reserve = reserve
        self._refusing = False
        # After a rewrite has failed: how many deletions it was for, and when to try again if no more come.
        self._failed = (0, 0.0)
        self.stopping = threading.Event()

    async def run(self) -> None:
        while not self.stopping.is_set():
            with suppress(StoreError, OSError):
                async with open_store(self._url) as store:
                    while not self.stopping.is_set():
                        # The loop has nothing else to do. One more round follows the order to stop.
                        self.stopping.wait(POLL_S)
                        await self._rewrite_after_deletions(store)
                        await self._watch_disk(store)
            self.stopping.wait(POLL_S)

    async def _rewrite_after_deletions(self, store: Store) -> None:
        count, (failed_count, retry_at) = await store.admin.deletions(), self._failed
        if count == 0 or (count == failed_count and monotonic() < retry_at):
            return
        try:
            with self._reserve.lent() if self._reserve else nullcontext():
                await store.admin.rewrite_files()
        except StoreUnreachable:
            raise
        except StoreError as error:
            self._failed = count, monotonic() + RETRY_REWRITE_S
            logger.warning("What was deleted is still in Redis's files", extra={"error": str(error)})
        else:
            await store.admin.forget_deletions(count)

    async def _watch_disk(self, store: Store) -> None:
        if self._reserve is None:
            return
        self._reserve.adjust()
        full = self._reserve.disk_is_full
        # Every time, because a Redis that was started again has the setting of that moment.
        await store.admin.allow_growth(not full)
        if full and not self._refusing:
            logger.error("The disk is full, so nothing more is stored. Free some of it, or delete a fight")
        elif self._refusing and not full:
            logger.info("The disk has room again")
        self._refusing = full
