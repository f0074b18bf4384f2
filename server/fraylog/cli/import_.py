"""`fraylog import`."""

from functools import partial
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

import typer

from fraylog.cli.output import Failure, JsonFlag, print_json, printable
from fraylog.cli.remote import foreign, request
from fraylog.client import table_link

_LABELS = {"gm": "GM", "player": "Players", "spectator": "Spectators"}


def command(
    file: Annotated[Path, typer.Argument(help="An export.")],
    server: Annotated[
        str, typer.Option(help="The server's address, or the host link that `fraylog serve` prints.")
    ] = "http://127.0.0.1:8420",
    host_key: Annotated[
        str, typer.Option(envvar="FRAYLOG_HOST_KEY", help="Needed unless --server is the host link.")
    ] = "",
    as_json: JsonFlag = False,
) -> None:
    """Make a new encounter from an export, and print its links."""
    page, _, linked_key = server.strip().partition("#/host/")
    base, key = page.partition("#")[0].rstrip("/"), unquote(linked_key) or host_key
    if not key:
        raise Failure("Give the host link that `fraylog serve` prints as --server, or set FRAYLOG_HOST_KEY.")
    refused = f"That is not the host key of {base}. It is the end of the link that `fraylog serve` prints."
    with file.open("rb") as opened:
        # httpx would announce a pipe as empty.
        body = opened if file.is_file() else iter(partial(opened.read, 2**16), b"")
        with request("POST", base, "api/import", key, body, refused=refused) as response:
            response.read()
    try:
        links = {role: table_link(base, response.json()[role]) for role in _LABELS}
    except (ValueError, KeyError, TypeError):
        raise Failure(foreign(response, base)) from None
    if as_json:
        print_json(links)
    else:
        typer.echo("\n".join(f"{_LABELS[role] + ':':12}{printable(link)}" for role, link in links.items()))
