"""Fraylog's benchmarks. docs/performance.md gives the method."""

import argparse
import json
import platform
import signal
import time
from dataclasses import asdict
from importlib.metadata import version

import psutil

from tests.bench import browser, features, forecasts, heavy, history, neighbour, peers, play, plot, soak
from tests.bench.report import show
from tests.bench.rig import GENERATOR_CORE, PINNED, Options, on_core
from tests.bench.tools import JS, OUT, node, version_of

FULL_RUNS = 3
ALONE = {
    "neighbour": neighbour.measure,
    "play": play.measure,
    "history": history.measure,
    "features": features.measure,
    "forecasts": forecasts.measure,
    "soak": soak.measure,
}
NAMES = [*peers.CONTESTS, *ALONE, "browser", "plot"]


def parse():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"{', '.join(NAMES)}; the comparisons and neighbour by default",
    )
    add("--quick", action="store_true", help="small sizes and one run, to see that it works")
    add("--runs", type=int, help=f"how many runs a median is taken of; {FULL_RUNS} by default")
    add("--only-fraylog", action="store_true", help="leave the peers out")
    add("--senders", choices=("one", "six"), help="only this way of loading tables")
    add("--fsync", choices=("always", "everysec"), default="always", help="for every contender's Redis")
    add("--profile", action="store_true", help="sample Fraylog's server with py-spy")
    add("--soak-seconds", type=float, help="for each of the soak's two loads; 600 by default")
    add("--groups", nargs="+", choices=features.GROUPS, help="only these groups of features")
    add("--loads", nargs="+", choices=heavy.LOADS, help="only these loads beside the quiet table")
    add("--tables", nargs="+", type=int, metavar="N", help="only these numbers of tables in play")
    given = parser.parse_args()
    if unknown := set(given.names) - set(NAMES):
        parser.error(f"{', '.join(sorted(unknown))}: choose from {', '.join(NAMES)}")
    if given.runs is not None and given.runs < 1:
        parser.error("--runs must be at least 1")
    return given.names or [*peers.CONTESTS, "neighbour"], Options(
        quick=given.quick,
        runs=given.runs or (1 if given.quick or given.profile else FULL_RUNS),
        only_fraylog=given.only_fraylog,
        senders=(given.senders,) if given.senders else ("one", "six"),
        fsync=given.fsync,
        profile=given.profile,
        soak_s=given.soak_seconds or (5 if given.quick else 600),
        groups=given.groups,
        loads=given.loads,
        tables=given.tables,
    )


def conditions(options):
    return {
        **asdict(options),
        "pinned": PINNED,
        "other_load_percent": psutil.cpu_percent(0.3),
        "system": platform.platform(),
        "python": platform.python_version(),
        "node": version_of(node()),
        "redis": version_of("redis-server"),
        "eventsourcing": version("eventsourcing"),
        "packages": json.loads((JS / "package.json").read_text())["dependencies"],
    }


def save(name, value):
    (OUT / name).write_text(json.dumps(value, indent=2) + "\n")


def measure_browser():
    figures = browser.measure()
    rows = [(name, figure, browser.BUDGETS.get(name, "")) for name, figure in figures.items()]
    show("browser", ("", "figure", "at most"), rows)
    return figures


def main():
    names, options = parse()
    # Unwinds as Ctrl+C does, so that no server is left running.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    OUT.mkdir(exist_ok=True)
    start, compared = time.monotonic(), {}
    figures = {"conditions": conditions(options), "comparisons": compared}
    print(
        f"Redis: appendfsync {options.fsync}. Cores: {'pinned' if PINNED else 'NOT pinned'}. "
        f"Other load: {figures['conditions']['other_load_percent']:.0f}%. CPU is given as a share of one core."
    )
    for name in (name for name in names if name != "plot"):
        if name == "browser":
            figures[name] = measure_browser()
        elif name in ALONE:
            with on_core(GENERATOR_CORE):
                figures[name] = ALONE[name](options)
        else:
            with on_core(GENERATOR_CORE):
                contest = peers.CONTESTS[name](options)
            contest.show()
            figures[name] = {contender.name: runs for contender, runs in contest.runs.items()}
            compared |= {} if options.only_fraylog else peers.comparisons(contest)
        save("figures.json", figures)
    ratios = {name: round(found["ratio"], 3) for name, found in compared.items()}
    if compared:
        peers.show_ratios(compared)
    if "neighbour" in figures:
        ratios["neighbour"] = round(figures["neighbour"]["longest_wait_ms"], 1)
    if (
        options.quick
        or options.profile
        or options.runs < FULL_RUNS
        or len(options.senders) == 1
        or options.loads
    ):
        print("This was not a full run, so ratios.json is left as it was.")
    elif ratios:
        save("ratios.json", ratios)
    if "plot" in names:
        plot.write()
    print(f"Done in {time.monotonic() - start:.0f} s. The figures are in tests/bench/out/.")


if __name__ == "__main__":
    main()
