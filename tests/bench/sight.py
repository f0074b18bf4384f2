"""One viewer's sight: Fraylog's geometry, and the `visibility-polygon` library in Node, on the same walls."""

import json
import subprocess
import time
from statistics import median

import numpy as np

from fraylog_events.geometry.arrays.barriers import floorplan_of
from fraylog_events.geometry.arrays.visibility import find_horizon, seen_region
from fraylog_events.geometry.layout import segments_of
from fraylog_events.geometry.measure import nudged
from fraylog_events.model.walls import MAX_RANGE
from tests.bench.rig import FRAYLOG, SERVER_CORE, on_core
from tests.bench.tools import JS, node
from tests.support.dungeons import board_of, box, cave, cave_floor, rooms

EYES = 12


def _maps():
    """By name, the board's side, the walls and the eyes. No two walls cross, as the library requires."""
    in_rooms = [(n * 7 % 42 + 1.37, n * 11 % 36 + 2.41) for n in range(EYES)]
    found = {"49 rooms": (42, rooms(7, 7)[0], in_rooms)}
    for side, count in ((50, 1000), (150, 10_000)):
        walls = [box(0, 0, side, side), *cave(side, count)]
        found[f"cave of {count:,} segments"] = side, walls, cave_floor(side, count, EYES)
    return found


def _fraylog(side, walls, eyes, seconds):
    index, eyes = floorplan_of(board_of(walls, columns=side, rows=side)).index, list(map(nudged, eyes))

    def timed(look):
        start, looks = time.process_time(), 0
        while time.process_time() < start + seconds:
            looks += len([look(find_horizon(index, *eye, MAX_RANGE)) for eye in eyes])
        return (time.process_time() - start) * 1000 / looks

    polygons = [find_horizon(index, *eye, MAX_RANGE).corners() for eye in eyes]
    areas = [abs(np.sum(x[1:] * y[:-1] - x[:-1] * y[1:])) / 2 for x, y in polygons]
    with_ground = timed(lambda horizon: seen_region(horizon, side, side))
    return {"polygon_ms": timed(lambda horizon: horizon.corners()), "with_ground_ms": with_ground}, areas


def _library(side, walls, eyes, seconds):
    given = json.dumps({"segments": list(segments_of(walls)), "eyes": eyes, "seconds": seconds})
    found = json.loads(subprocess.check_output([node(), "sight.js"], cwd=JS, input=given, text=True))
    return {"polygon_ms": found["ms"], "with_ground_ms": found["ms"]}, found["areas"]


def runner(options):
    """Gives a function that times a contender on each map, and checks that all contenders see the same."""
    maps, agreed = _maps(), {}

    def run(contender):
        figures = {}
        for name, setting in maps.items():
            yield
            with on_core(SERVER_CORE):
                figures[name], areas = (_fraylog if contender is FRAYLOG else _library)(
                    *setting, options.size(0.4, 0.1)
                )
            ratio = median(np.divide(areas, agreed.setdefault(name, areas)))
            if abs(ratio - 1) > 0.01:
                raise RuntimeError(f"{contender.name} sees {ratio:.2f} times as much of the {name}.")
        return figures

    return run
