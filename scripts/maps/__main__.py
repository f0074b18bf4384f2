"""Paints the stock maps: `python -m scripts.maps [NAME...]`, or all of them with no name."""

import sys
from pathlib import Path

from fraylog_events import maps
from fraylog_events.rules.examples import STOCK_MAPS

from . import indoors, outdoors
from .canvas import Canvas

for paint in (*outdoors.MAPS, *indoors.MAPS):
    name = paint.__name__.replace("_", "-")
    if name in sys.argv[1:] or not sys.argv[1:]:
        canvas, path = Canvas(name), Path(maps.__file__).with_name(f"{name}.webp")
        paint(canvas, STOCK_MAPS[name])
        canvas.image.reduce(2).save(path, quality=68, method=6)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
