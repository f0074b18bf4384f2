"""One node under a steady load for a long time: does its memory stay flat?"""

from tests.bench.contest import take_turns
from tests.bench.generator import generate
from tests.bench.report import progress, show
from tests.bench.rig import FRAYLOG

MB = 2**20
# A human pace: something moves at each table this often.
PAUSE_S = 4


def measure(options):
    spectators, rooms = options.size(10_000, 300), options.size(2000, 30)
    loads = {
        f"{spectators:,} spectators": {"rooms": 1, "spectators": spectators, "moves_per_s": 2},
        f"{rooms:,} tables": {"rooms": rooms, "spectators": 0, "moves_per_s": rooms / PAUSE_S},
    }
    found = {}
    for name, sizes in loads.items():
        progress(f"soak: {name} for {options.soak_s:g} s")
        (found[name],) = take_turns([generate(FRAYLOG, options, "soak", seconds=options.soak_s, **sizes)])
    columns = [_summary(figures) for figures in found.values()]
    show("soak", ("", *found), [(name, *(column[name] for column in columns)) for name in columns[0]])
    return found


def _summary(figures):
    server = [sample["server_bytes"] / MB for sample in figures["memory"]]
    return {
        "server at the start, MB": server[0],
        "server halfway, MB": server[len(server) // 2],
        "server at the end, MB": server[-1],
        "server at most, MB": max(server),
        "Redis at the end, MB": figures["memory"][-1]["redis_bytes"] / MB,
        **{name.replace("_", " "): value for name, value in figures.items() if name != "memory"},
    }
