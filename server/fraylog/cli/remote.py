"""Requests to a running server."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import httpx

from fraylog.cli.output import Failure

# A server checks all of a large import before it answers.
_TIMEOUT = httpx.Timeout(900, connect=10)


@contextmanager
def request(
    method: str, server: str, path: str, key: str, body: Iterable[bytes] | None = None
) -> Iterator[httpx.Response]:
    """A successful response, with its body yet to be read. Raises Failure."""
    headers = {b"Authorization": f"Bearer {key.strip()}".encode()}
    try:
        with httpx.stream(
            method, f"{server}/{path}", headers=headers, content=body, timeout=_TIMEOUT
        ) as response:
            if not response.is_success:
                raise Failure(_message(response, server))
            yield response
    except httpx.LocalProtocolError:
        raise Failure("That key or link has characters that none has.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Failure(f"The connection to {server} failed: {error}") from None


def _message(response: httpx.Response, server: str) -> str:
    response.read()
    try:
        return str(response.json()["message"])
    except (ValueError, KeyError, TypeError):
        return f"{server} answers {response.status_code} {response.reason_phrase}, not as Fraylog does."
