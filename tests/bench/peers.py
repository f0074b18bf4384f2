"""The measures on which Fraylog is compared with other products."""

from functools import partial
from typing import NamedTuple

from tests.bench import replay, sight
from tests.bench.contest import Contest
from tests.bench.generator import generate
from tests.bench.report import show
from tests.bench.rig import Contender

PATCHING = ("every 50 ms", "each command", "each loop turn")
COLYSEUS = [Contender("Colyseus", "colyseus", setting) for setting in PATCHING]
COLYSEUS_REDIS = [Contender("Colyseus + Redis", "colyseus", setting, stores=True) for setting in PATCHING]
BOARDGAME = [Contender("boardgame.io", "boardgame", setting) for setting in ("whole states", "deltas")]
EVENTSOURCING = Contender("eventsourcing", "")
VISIBILITY_POLYGON = Contender("visibility-polygon", "")


class Measure(NamedTuple):
    contest: str
    product: str
    figure: str
    target: float
    # Without one, the case that is worse for Fraylog counts.
    case: str | None = None


MEASURES = {
    "tables": Measure("tables", "Colyseus + Redis", "commands_per_s", 0.9, "one"),
    "tables_six": Measure("tables", "Colyseus + Redis", "commands_per_s", 0.75, "six"),
    "tables_bgio": Measure("tables", "boardgame.io", "commands_per_s", 4),
    "arena_p99": Measure("arena", "Colyseus", "spectator_p99_ms", 1),
    "arena_player_p99": Measure("arena", "Colyseus", "player_p99_ms", 4),
    "memory": Measure("memory", "Colyseus", "kb_per_connection", 2.1),
    "join": Measure("join", "Colyseus", "join_ms", 2.2),
    "replay": Measure("replay", "eventsourcing", "entries_per_s", 7),
    "sight": Measure("sight", "visibility-polygon", "polygon_ms", 2, "cave of 10,000 segments"),
    "sight_small": Measure("sight", "visibility-polygon", "polygon_ms", 2, "49 rooms"),
}


def _contest(name, peers, options, run):
    counted = {measure.figure for measure in MEASURES.values() if measure.contest == name}
    return Contest(name, peers, options, counted, run)


def _loaded(name, peers, options, **sizes):
    run = partial(generate, options=options, workload=name, turns=options.turns, **sizes)
    return _contest(name, peers, options, run)


def tables(options):
    sizes = {
        "rooms": options.size(200, 20),
        "warm_s": options.size(1.5, 0.5),
        "seconds": options.size(2.5, 1),
    }
    return _loaded("tables", COLYSEUS + COLYSEUS_REDIS + BOARDGAME, options, senders=options.senders, **sizes)


def arena(options):
    sizes = {
        "spectators": options.size(2000, 200),
        "warm_s": options.size(1, 0.5),
        "seconds": options.size(5, 1),
    }
    return _loaded("arena", COLYSEUS, options, rates=[20, 200], **sizes)


def memory(options):
    return _loaded("memory", COLYSEUS[:1], options, connections=options.size(4000, 2000))


def join(options):
    sizes = {"moves": options.size(10_000, 1000), "joins": options.size(50, 10)}
    return _loaded("join", COLYSEUS[-1:], options, **sizes)


def replays(options):
    with replay.logs(options, options.size(50_000, 5000)) as run:
        return _contest("replay", [EVENTSOURCING], options, run)


def sights(options):
    return _contest("sight", [VISIBILITY_POLYGON], options, sight.runner(options))


CONTESTS = {
    "tables": tables,
    "arena": arena,
    "memory": memory,
    "join": join,
    "replay": replays,
    "sight": sights,
}


def comparisons(contest):
    return {
        name: contest.compare(measure.product, measure.figure, measure.case)
        for name, measure in MEASURES.items()
        if measure.contest == contest.title and measure.case in (None, *contest.cases)
    }


def show_ratios(compared):
    rows = []
    for name, found in compared.items():
        target = MEASURES[name].target
        verdict = "yes" if found["ratio"] >= target else "NO"
        figures = (found[key] for key in ("case", "ours", "theirs", "peer", "ratio"))
        rows.append((name, *figures, f"{target:g}", verdict, ", ".join(found["generator_busy"])))
    headings = ("case", "Fraylog", "peer", "peer's best", "ratio", "target", "met")
    show("Above 1, Fraylog is better", ("measure", *headings, "generator at its limit for"), rows)
