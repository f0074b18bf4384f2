"""Every feature at its usual size and at ten times that, through the Python client, HTTP, the CLI and the page."""

import asyncio
import json
import math
import subprocess
import sys
from collections import defaultdict
from statistics import median

from fraylog.client import connect
from fraylog.settings.limits import Limits
from fraylog_events.rules.rulebook import ruleset_ids
from tests.bench import clicks, exploring
from tests.bench.fights import (
    ROUND,
    SIDES,
    batch,
    correction,
    fight,
    fill_start_page,
    full_fog,
    lift_fog,
    noisy_map,
    play_until,
    step_back,
    timed,
)
from tests.bench.report import progress, show, show_sizes
from tests.bench.rig import FRAYLOG, GENERATOR_CORE, SERVER_CORE, Rig, on_core
from tests.bench.tools import ROOT
from tests.support.servers import ServerProcess

TILE_PX = 512
STAT_BLOCK = ROOT / "tests/rulesets/d20/stat_blocks/newer.txt"


class Stopwatch:
    """Gathers milliseconds by feature."""

    def __init__(self, rig, repeats):
        self.server = rig.server
        self.folder = rig.folder
        self.repeats = repeats
        self.samples = defaultdict(list)
        # For figures that are too coarse to sample one by one.
        self.totals = defaultdict(float)

    async def once(self, name, awaitable):
        task = asyncio.ensure_future(awaitable)
        self.samples[name].append(await timed(task))
        return task.result()

    async def often(self, name, act):
        """Times `act(number)` a few times, and gives its last result."""
        return [await self.once(name, act(number)) for number in range(self.repeats)][-1]

    async def ask(self, client, type, **fields):
        return await self.often(f"{type} ({client.role})", lambda _: client.ask({"type": type, **fields}))

    async def cli(self, name, *arguments, how="", cores=(GENERATOR_CORE,)):
        command = [sys.executable, "-m", "fraylog", name, *arguments]

        def run():
            with on_core(*cores):
                return subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

        done = await self.once(f"fraylog {name}{how}", asyncio.to_thread(run))
        if done.returncode:
            raise RuntimeError(f"fraylog {name} failed: {done.stderr.decode()}")


async def _ok(request):
    return (await request).raise_for_status()


async def _join(link):
    async with connect(link):
        pass


async def combatants(watch, count):
    async with fight(watch.server, count) as (links, gm), watch.server.http(links.gm) as http:
        first, second, *_ = ids = list(gm.view["combatants"])
        async with connect(links.player, name="Ann") as ann, connect(links.spectator):
            await gm.send({"type": "assign", "combatant": first, "seat": ann.seat})
            await watch.often("move", lambda n: ann.send(step_back(gm, n)))
            await watch.often("say", lambda _: ann.send({"type": "say", "text": "/roll 3d6"}))
            edit = {"type": "update_combatant", "combatant": first}
            await watch.often("edit a sheet", lambda n: gm.send({**edit, "sheet": {"melee": n}}))
            await watch.often("duplicate", lambda _: gm.send({"type": "duplicate", "combatant": first}))
            await watch.often("undo", lambda _: gm.send({"type": "undo"}))
            harms = batch({"type": "harm", "combatant": id, "amount": 1} for id in ids)
            await watch.once("harm everyone", gm.send(harms))
            await gm.send({"type": "undo"})
            await gm.send({"type": "move", "combatant": first, "to": [4, 2]})
            await watch.often("join and leave", lambda _: _join(links.gm))
            await watch.ask(ann, "odds", combatant=first, feat={"type": "attack", "target": second})
        await watch.ask(gm, "forecast", fights=10)
        await watch.often("copy", lambda _: _ok(http.post("api/table/copy", json={"name": "Copy"})))
        roster = await watch.often("roster download", lambda _: _ok(http.get("api/table/roster?format=csv")))
        await watch.often(
            "roster preview", lambda _: _ok(http.post("api/table/roster", content=roster.content))
        )
    (watch.folder / "roster.csv").write_bytes(roster.content)
    await watch.cli("roster", "totte", watch.folder / "roster.csv")
    sides = [{"name": side, "side": side, "count": count // 2} for side in SIDES]
    (watch.folder / "fight.json").write_text(json.dumps({"ruleset": "totte", "combatants": sides}))
    await watch.cli("simulate", watch.folder / "fight.json", "--fights", "10")


def _by_turns(gm):
    """With no player among them, the one command plays everyone's turn."""
    yield {"type": "roll_initiative"}
    yield {"type": "play_turn", "combatant": gm.view["next"]["acting"][0], "all": True}


async def rounds(watch, count):
    async with watch.server.http() as http:
        rulesets = [each["id"] for each in (await _ok(http.get("api/rulesets"))).json()]
    for ruleset in rulesets:
        async with fight(watch.server, count, ruleset) as (links, gm), connect(links.spectator):
            start = gm.head
            for _ in range(watch.repeats):
                for command in _by_turns(gm) if gm.view["next"]["by_turns"] else ROUND:
                    await watch.once(f"{ruleset}: {command['type']}", gm.send(command))
                await gm.send({"type": "rewind", "to": start, "reroll": True})


async def fireball(watch, count):
    async with watch.server.http() as http:
        rulesets = [each["id"] for each in (await _ok(http.get("api/rulesets"))).json()]
        saves = {id: (await _ok(http.get(f"api/rulesets/{id}"))).json()["saves"][0] for id in rulesets}
    for ruleset, save in saves.items():
        async with fight(watch.server, count, ruleset) as (links, gm), connect(links.spectator):
            start, caster = gm.head, next(iter(gm.view["combatants"]))
            area = {"area": "circle", "size": 100, "unit": "cells", "at": [20, 20]}
            feat = {
                "type": "act",
                "effect": "harm",
                "amount": "2d4",
                "save": save,
                "condition": "Burning",
                **area,
            }
            for _ in range(watch.repeats):
                await watch.once(ruleset, gm.send({"type": "perform", "combatant": caster, "feat": feat}))
                await gm.send({"type": "rewind", "to": start, "reroll": True})


async def stat_blocks(watch, count):
    text, file = STAT_BLOCK.read_text("utf-8"), watch.folder / "monsters.txt"
    name = text.splitlines()[0]
    file.write_text("\n\n".join(text.replace(name, f"{name} {n}") for n in range(count)), "utf-8")
    async with fight(watch.server, 2, "d20") as (links, _), watch.server.http(links.gm) as http:
        await watch.once("bestiary, at first", _ok(http.get("api/rulesets/d20/compendiums/bestiary")))
        await watch.often("bestiary", lambda _: _ok(http.get("api/rulesets/d20/compendiums/bestiary")))
        await watch.often("preview", lambda _: _ok(http.post("api/table/roster", content=file.read_bytes())))
    await watch.cli("roster", "d20", file)
    await watch.cli("bestiary", "d20", "goblin")


async def entries(watch, count):
    server, file = watch.server, watch.folder / "fight.fraylog"
    async with fight(server, 20) as (links, gm), connect(links.spectator, patience_s=300) as spectator:
        await play_until(gm, count)
        for client in (gm, spectator):
            await watch.ask(client, "log")
            await watch.ask(client, "timeline")
            await watch.ask(client, "moment", seq=count // 2)
        for query in ("steps", "actions", "branches"):
            await watch.ask(gm, query)
        await watch.once("recap", gm.ask({"type": "recap"}))
        amend = await correction(gm, count // 100)
        await watch.once("preview, a hundredth back", gm.ask({"type": "preview", "command": amend}))
        await watch.once("amend, a hundredth back", gm.send(amend))
    async with server.http(links.gm) as table, server.http(server.host_key) as host:
        if count <= Limits().replay_entries:
            await watch.once("replay file", _ok(table.get("api/table/replay")))
        export = await watch.once("export", _ok(table.get("api/table/export", timeout=600)))
        await watch.once("import", _ok(host.post("api/import", content=export.content, timeout=600)))
    await watch.cli("export", links.gm, file)
    await watch.cli("import", file, "--server", server.url, "--host-key", server.host_key)
    await watch.cli("verify", file)
    await watch.cli("verify", file, how=", on two cores", cores=(SERVER_CORE, GENERATOR_CORE))
    await watch.cli("replay", file)


async def encounters(watch, count):
    async with watch.server.http(watch.server.host_key) as host:
        wish = {"ruleset": "totte", "example": "toll-bridge"}
        for _ in range(count):
            await watch.once("create", _ok(host.post("api/encounters", json=wish)))
        listed = (await watch.often("list", lambda _: _ok(host.get("api/encounters")))).json()
        await watch.often("delete", lambda n: _ok(host.delete(f"api/encounters/{listed[n]['id']}")))


async def start_up(watch, count):
    """On the embedded Redis, as `make run` starts it."""
    with on_core(SERVER_CORE):
        server = ServerProcess(watch.folder / "embedded")
        await watch.once("first start", asyncio.to_thread(server.start))
        try:
            await fill_start_page(server, count)
            await watch.once("stop", asyncio.to_thread(server.stop))
            await watch.once("start again", asyncio.to_thread(server.start))
        finally:
            server.stop()


async def dice(watch, count):
    await watch.cli("odds", f"{count}d6")
    (watch.folder / "sheet.json").write_text(json.dumps({"weapon": "battle axe"}))
    await watch.cli("stats", "totte", watch.folder / "sheet.json")


async def megapixels(watch, count):
    picture, file = noisy_map(count), watch.folder / "map.jpg"
    file.write_bytes(picture)
    await watch.cli("map", file)
    async with (
        fight(watch.server, 20) as (links, gm),
        connect(links.spectator) as spectator,
        watch.server.http(links.gm) as table,
        watch.server.http(links.spectator) as public,
    ):
        placed = (await watch.once("upload", _ok(table.post("api/table/maps", content=picture)))).json()
        await gm.send({"type": "set_board", **placed})
        tiles, across = (
            f"api/table/tiles/{placed['map']['image']}",
            math.ceil(math.sqrt(count) * 1000 / TILE_PX),
        )
        await watch.often("tile", lambda n: _ok(table.get(f"{tiles}/0/{n % across}/0")))

        await watch.once("paint a full fog", gm.send(full_fog(placed)))
        await watch.often("lift some fog", lambda n: gm.send(lift_fog(n)))
        await watch.often("move under fog", lambda n: gm.send(step_back(gm, n)))
        await watch.often("join under fog", lambda _: _join(links.spectator))
        await spectator.sync()
        await watch.often(
            "tile under fog", lambda n: _ok(public.get(f"{tiles}/0/{n % across}/{n // across}"))
        )
        widest = math.ceil(math.log2(across))
        await watch.once("whole map under fog", _ok(public.get(f"{tiles}/{widest}/0/0")))


# Each group's usual size and what that counts, and its size in a quick run.
GROUPS = {
    "combatants": (combatants, 20, "combatants", 4),
    "rounds": (rounds, 20, "combatants", 2),
    "fireball": (fireball, 50, "targets", 2),
    "stat-blocks": (stat_blocks, 20, "stat blocks", 2),
    "entries": (entries, 10_000, "entries", 100),
    "encounters": (encounters, 100, "encounters", 5),
    "start-up": (start_up, 100, "encounters", 2),
    "dice": (dice, 5, "dice", 5),
    "maps": (megapixels, 4, "megapixels", 0.5),
    "dungeon": (exploring.segments, 1000, "segments", 100),
    "page-combatants": (clicks.combatants, 20, "combatants", 4),
    "page-entries": (clicks.entries, 10_000, "entries", 100),
    "page-maps": (clicks.megapixels, 4, "megapixels", 0.5),
    "page-encounters": (clicks.encounters, 100, "encounters", 5),
}

# By group: the size at which it has targets, and the most milliseconds by feature.
TARGETS = {
    "fireball": ("50 targets", dict.fromkeys(ruleset_ids(), 25)),
    "entries": (
        "100,000 entries",
        {"import": 2500, "fraylog verify": 4000, "fraylog verify, on two cores": 4000},
    ),
    "dungeon": ("10,000 segments", {f"move of {cells}, mean server CPU": 5 for cells in (1, 6)}),
}


def measure(options):
    found = {}
    for name in options.groups or GROUPS:
        group, usual, unit, quick = GROUPS[name]
        found[name] = sizes = {}
        for count in (options.size(usual, quick), 10 * options.size(usual, quick)):
            progress(f"features: {name}, {count:,g} {unit}")
            with Rig(FRAYLOG, options) as rig:
                watch = Stopwatch(rig, options.size(5, 1))
                rig.begin(f"features-{name}-{count:g}")
                asyncio.run(group(watch, count))
            sizes[f"{count:,g} {unit}"] = {
                feature: median(ms) for feature, ms in watch.samples.items()
            } | watch.totals
        show_sizes(f"{name}, in ms", sizes, *sizes.values())
        size, targets = TARGETS.get(name, ("", {}))
        if size in sizes:
            rows = [(feature, sizes[size][feature], most) for feature, most in targets.items()]
            show(f"{name}, {size}", ("", "ms", "at most"), rows)
    return found
