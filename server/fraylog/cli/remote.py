"""Requests to a running server."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import httpx

from fraylog.cli.output import Failure

# A server checks all of a large import before it answers.
_TIMEOUT = httpx.Timeout(900, connect=10)


@contextmanager
def request(
    method: str, server: str, path: str, key: str, body: Iterable[bytes] | None = None, *, refused: str
) -> Iterator[httpx.Response]:
    """A successful response, with its body yet to be read. Raises Failure, with `refused` for a wrong key."""
    if not server.startswith(("http://", "https://")):
        raise Failure("A server's address starts with http:// or https://, as in http://localhost:8420.")
    headers = {b"Authorization": f"Bearer {key.strip()}".encode(errors="replace")}
    try:
        with httpx.stream(
            method, f"{server}/{path}", headers=headers, content=body, timeout=_TIMEOUT
        ) as response:
            if not response.is_success:
                raise Failure(_message(response, server, refused))
            yield response
    except httpx.LocalProtocolError:
        raise Failure("That key or link has characters that none has.") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise Failure(f"The connection to {server} failed: {error}") from None


def foreign(response: httpx.Response, server: str) -> str:
    return f"{server} answers {response.status_code} {response.reason_phrase}, not as Fraylog does."


def _message(response: httpx.Response, server: str, refused: str) -> str:
    response.read()
    try:
        error = response.json()
        return refused if error["code"] == "forbidden" else str(error["message"])
    except (ValueError, KeyError, TypeError):
        if response.status_code == httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            return (
                f"A proxy in front of {server} refuses a file this large; the tunnel of --share takes 100 MB. "
                "Send it to the server's own address."
            )
        return foreign(response, server)
