"""How a call to the store fails. No error of the Redis client gets past this package."""

from collections.abc import Iterator
from contextlib import contextmanager

from redis import exceptions


class StoreError(Exception):
    """Any call to the store can raise one of its two kinds."""


class StoreUnavailable(StoreError):
    """Redis is away or cannot store. A write may have run all the same."""


class StoreUnreachable(StoreUnavailable):
    """Redis gave no answer at all, as opposed to a refusal."""


class StoreDamaged(StoreError):
    """What is stored is not as Fraylog left it, so trying again does not help."""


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
    return StoreUnavailable(str(error))
