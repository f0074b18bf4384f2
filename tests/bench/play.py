"""How many tables one core carries, when they play in a dungeon as people do."""

from tests.bench.contest import take_turns
from tests.bench.generator import generate
from tests.bench.report import progress, show
from tests.bench.rig import FRAYLOG
from tests.support.dungeons import rooms

LIMIT_MS = 50
# At each table, someone does something this often.
PAUSE_S = 3
PATIENCE_S = 1800
COUNTS = [50, 100, 150, 200, 250, 300, 400, 500, 600, 800, 1000]


def measure(options):
    walls, doors = rooms(7, 5)
    board = {"columns": 42, "rows": 30, "walls": walls, "doors": [{"ends": each} for each in doors]}
    sizes = {
        "board": board | {"sight": True, "dark": True},
        "counts": options.tables or options.size(COUNTS, [10]),
        "seconds": options.size(20, 3),
    }
    progress(f"play: more and more tables, until a command's p99 is over {LIMIT_MS} ms")
    run = generate(FRAYLOG, options, "play", PATIENCE_S, pause_s=PAUSE_S, limit_ms=LIMIT_MS, **sizes)
    (levels,) = take_turns([run])
    names = [name for name in levels[0] if name not in ("seconds", "kernel_cpu")]
    show(
        "play",
        [name.replace("_", " ") for name in names],
        [[each[name] for name in names] for each in levels],
    )
    carried = max([each["tables"] for each in levels if each["command_p99_ms"] <= LIMIT_MS], default=0)
    print(f"One core carries {carried} tables with a p99 under {LIMIT_MS} ms.")
    return {"tables": carried, "levels": levels}
