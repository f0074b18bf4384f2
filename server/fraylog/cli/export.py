"""`fraylog export`."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.output import Failure, JsonFlag, print_json
from fraylog.cli.remote import request
from fraylog.client import split_link
from fraylog.exports.format import Entries, Image, read_records


def command(
    gm_link: Annotated[str, typer.Argument(help="The GM's link to the table.")],
    file: Annotated[Path, typer.Argument(help="Where to save it, such as barn-door.fraylog.")],
    as_json: JsonFlag = False,
) -> None:
    """Save a whole encounter, with all its branches and images, as one file."""
    server, token = split_link(gm_link)
    if file.is_dir() or not file.parent.is_dir():
        raise Failure(f"{file} must name a file in a folder that exists.")
    entries = images = 0
    # An older file of that name is replaced only by one that has arrived whole.
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".fraylog-") as folder:
        partial = Path(folder, "export")
        with partial.open("w+b") as saved:
            with request("GET", server, "api/table/export", token) as response:
                saved.writelines(response.iter_bytes())
            saved.seek(0)
            for record in read_records(saved, 2**63):
                entries += len(record.entries) if isinstance(record, Entries) else 0
                images += isinstance(record, Image)
        partial.replace(file)
    if as_json:
        print_json({"file": str(file), "entries": entries, "images": images, "bytes": file.stat().st_size})
    else:
        typer.echo(f"Saved {file}. Entries: {entries:,}. Images: {images:,}.")
