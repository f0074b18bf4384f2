"""How a call to the store fails. No error of the Redis client gets past this package."""

from collections.abc import Iterator
from contextlib import contextmanager

from redis import exceptions

from fraylog_events.errors import Rejected


class StoreError(Exception):
    """Any call to the store can raise one of its two kinds."""


class StoreUnavailable(StoreError):
    """Redis is away or cannot store. A write may have run all the same."""


class StoreUnreachable(StoreUnavailable):
    """Redis gave no answer at all, as opposed to a refusal."""


class StoreFull(StoreUnavailable):
    """Redis has no room for more, and can still be read."""


class StoreDamaged(StoreError, Rejected):
    """An encounter is not as Fraylog left it. Trying again does not help, so this is also a refusal to show."""

    def __init__(self, how: str) -> None:
        super().__init__(
            "invalid", f"This encounter is damaged: {how}. The host can replace it from a backup."
        )


@contextmanager
def translating_errors() -> Iterator[None]:
    try:
        yield
    except (exceptions.ConnectionError, exceptions.TimeoutError, exceptions.RedisClusterException) as error:
        raise StoreUnreachable(str(error)) from error
    except exceptions.RedisError as error:
        raise translated(error) from error


def translated(error: Exception) -> StoreError:
    if "WRONGTYPE" in str(error):
        return StoreDamaged("one of its keys in Redis has the wrong type")
    if isinstance(error, exceptions.OutOfMemoryError):
        return StoreFull(str(error))
    return StoreUnavailable(str(error))
