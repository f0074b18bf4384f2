"""`fraylog map`."""

from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.output import Failure, JsonFlag, print_json
from fraylog.files.images.maps import read_map
from fraylog.settings.limits import MB, Limits


def command(
    file: Annotated[Path, typer.Argument(help="An image or a Universal VTT file.")],
    as_json: JsonFlag = False,
) -> None:
    """Read a map, and show its size, grid, walls, doors and lights."""
    limit_bytes = Limits().map_bytes
    if file.is_fifo():
        raise Failure(f"{file} is a pipe. Save the map as a file first.")
    if file.stat().st_size > limit_bytes:
        raise Failure(f"A map can be at most {limit_bytes // MB} MB.")
    source, layout, geometry = read_map(file, file.name)
    if as_json:
        print_json(
            {
                **layout._asdict(),
                "width_px": source.width_px,
                "height_px": source.height_px,
                **geometry.fields(),
            }
        )
        return
    typer.echo(
        f"{source.width_px} x {source.height_px} pixels: "
        f"{layout.columns} columns and {layout.rows} rows of {layout.cell_px:g} pixels"
    )
    if any(geometry):
        windows = sum(door.window for door in geometry.doors)
        typer.echo(
            f"Segments of wall: {sum(len(wall) - 1 for wall in geometry.walls):,}. "
            f"Doors: {len(geometry.doors) - windows:,}. Windows: {windows:,}. Lights: {len(geometry.lights):,}. "
            f"Left out as broken: {geometry.left_out:,}."
        )
