"""Reaching the store from the command line, where a failure is one line."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from fraylog.hosting.errors import HostingError
from fraylog.hosting.logs import without_secrets
from fraylog.store.errors import StoreError, StoreUnreachable
from fraylog.store.store import Store, open_store


@asynccontextmanager
async def reach(url: str) -> AsyncIterator[Store]:
    """Yield the store at `url`. Each of its errors becomes a `HostingError`."""
    shown = without_secrets(url)
    try:
        async with AsyncExitStack() as stack:
            try:
                store = await stack.enter_async_context(open_store(url))
            except ValueError:
                raise HostingError(
                    "--redis-url must look like redis://HOST:PORT, rediss://... or unix://PATH."
                ) from None
            yield store
    except StoreUnreachable as error:
        raise HostingError(f"Cannot reach Redis at {shown}: {error}") from None
    except StoreError as error:
        raise HostingError(f"Redis at {shown} refused: {error}") from None
