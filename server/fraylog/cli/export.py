"""`fraylog export`."""

from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.output import JsonFlag, print_json
from fraylog.cli.remote import request
from fraylog.cli.saving import saving
from fraylog.client import split_link
from fraylog.files.exports.format import Entries, Image, read_records

_NOT_THE_GM = "Only the GM's link can export. This one is somebody else's, or no longer works."


def command(
    gm_link: Annotated[str, typer.Argument(help="The GM's link to the table.")],
    file: Annotated[Path, typer.Argument(help="Where to save it, such as barn-door.fraylog.")],
    as_json: JsonFlag = False,
) -> None:
    """Save a whole encounter, with all its branches and images, as one file."""
    server, token = split_link(gm_link)
    entries = images = 0
    with saving(file) as draft:
        with request("GET", server, "api/table/export", token, refused=_NOT_THE_GM) as response:
            draft.writelines(response.iter_bytes())
        draft.seek(0)
        for record in read_records(draft, 2**63):
            entries += len(record.entries) if isinstance(record, Entries) else 0
            images += isinstance(record, Image)
    if as_json:
        print_json({"file": str(file), "entries": entries, "images": images, "bytes": file.stat().st_size})
    else:
        typer.echo(f"Saved {file}. Entries: {entries:,}. Images: {images:,}.")
