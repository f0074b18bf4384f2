"""How fast the page is, with 200 tokens on a 6,000-pixel map and a log of 10,000 cards.

Run it alone with `python -m tests.bench.browser`. Script is timed in CPU time of the page's main thread.
"""

import asyncio
import gzip
import statistics
import tempfile

from playwright.async_api import expect

from fraylog.client import connect
from tests.bench.dungeon import measure_dungeon
from tests.bench.fights import noisy_map
from tests.browser import boards
from tests.browser.pages import WAIT_MS, Visitors, chromium, sit
from tests.support.servers import ServerProcess

TOKENS = 200
MAP_MEGAPIXELS = 36
CARDS = 10_000
PATCHES = 15
DRAG_STEPS = 30
IDLE_S = 2

# What each figure must not exceed.
BUDGETS = {
    "drag_frames_late": 0,
    "move_patch_script_ms": 4,
    "harm_patch_script_ms": 4,
    "idle_draws": 0,
    "pan_frame_script_ms": 16.7,
    "log_frame_cpu_ms": 16.7,
    "script_gzip_kb": 110,
    "new_ground_ms": 150,
    "cave_player_frame_ms": 17,
    "cave_gm_frame_ms": 17,
}

COUNT_TOKEN_PAINTS = """() => {
  const ctx = document.querySelector(".board-surface").children[1].getContext("2d"), {clearRect} = ctx;
  window.paints = 0;
  ctx.clearRect = (...area) => (paints++, clearRect.apply(ctx, area));
}"""

# The page's own listeners run first, so a frame that they ask for is painted before this one's check.
WATCH_DRAG = """() => {
  window.late = [];
  addEventListener("pointermove", async () => {
    const before = paints;
    let frames = -1;
    do await new Promise(requestAnimationFrame); while (++frames < 60 && paints === before);
    late.push(frames);
  });
}"""

SCROLL_LOG = """async (frames) => {
  const scroller = document.querySelector(".log-scroll"), gaps = [];
  scroller.scrollTop = -scroller.scrollHeight / 2;
  let last = await new Promise(requestAnimationFrame);
  while (gaps.length < frames) {
    scroller.scrollTop -= 120;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


class Meter:
    """Reads Chromium's own account of where the page's main thread spent its time."""

    @classmethod
    async def on(cls, page):
        meter = cls()
        meter.session = await page.context.new_cdp_session(page)
        await meter.session.send("Performance.enable", {"timeDomain": "threadTicks"})
        return meter

    async def ms(self, name):
        metrics = (await self.session.send("Performance.getMetrics"))["metrics"]
        return next(each["value"] for each in metrics if each["name"] == name) * 1000


async def crowd(site, links, gm):
    """Sets the map and opens a round in which everyone has declared. Returns the combatants."""
    async with site.http(links.gm) as http:
        uploaded = (
            (await http.post("api/table/maps", content=noisy_map(MAP_MEGAPIXELS))).raise_for_status().json()
        )
    await gm.send({"type": "set_board", **uploaded})
    arrivals = [
        {
            "type": "add_combatant",
            "name": f"Spearman {index + 1}",
            "side": ("north", "south")[index // 15 % 2],
            "at": [10 + index % 15, 10 + index // 15],
        }
        for index in range(TOKENS)
    ]
    await gm.send({"type": "batch", "commands": arrivals})
    await gm.send({"type": "start"})
    await gm.send({"type": "declare_defaults"})
    return list(gm.view["combatants"])


async def patch_cost(page, gm, commands):
    """The median script time from a patch's arrival to its first painted frame and the panels' update."""
    meter, costs = await Meter.on(page), []
    for command in commands:
        await boards.until_idle(page)
        await page.evaluate("paints = 0")
        before = await meter.ms("ScriptDuration")
        await gm.send(command)
        await boards.until(page, "paints > 0")
        costs.append(await meter.ms("ScriptDuration") - before)
    return statistics.median(costs)


async def pan_cost(page):
    """A pan repaints every tile and token in sight."""
    await boards.carry(page, (17.5, 16.5), (18.5, 16.5), button="middle")
    meter, goal = await Meter.on(page), await boards.pixel_of(page, (16.5, 15.5))
    await page.evaluate("paints = 0")
    before = await meter.ms("ScriptDuration")
    await page.mouse.move(*goal, steps=DRAG_STEPS)
    return (await meter.ms("ScriptDuration") - before) / await page.evaluate("paints")


async def measure_board(site, visit):
    links = await site.create()
    async with connect(links.gm) as gm:
        ids = await crowd(site, links, gm)
        page, scripts = await visit.blank(), []
        page.on("response", lambda got: got.request.resource_type == "script" and scripts.append(got))
        await page.add_init_script(boards.WATCH_CANVASES)
        await sit(page, links.gm)
        await boards.until_token(page, (17.5, 16.5))
        await boards.until_pixel(page, boards.GROUND, (17.5, 16.5), "r > 40")
        await boards.until_idle(page)
        figures = {"script_gzip_kb": sum([len(gzip.compress(await each.body())) for each in scripts]) / 1000}

        await page.evaluate(COUNT_TOKEN_PAINTS)
        moves = [{"type": "move", "combatant": ids[n], "to": [10 + n, 9]} for n in range(PATCHES)]
        figures["move_patch_script_ms"] = await patch_cost(page, gm, moves)
        harms = [{"type": "harm", "combatant": id, "amount": 1} for id in ids[-PATCHES:]]
        figures["harm_patch_script_ms"] = await patch_cost(page, gm, harms)

        await boards.until_idle(page)
        await asyncio.sleep(IDLE_S)
        figures["idle_draws"] = await page.evaluate("painted.frames")

        await boards.carry(page, (17.5, 16.5), (18.5, 16.5))
        await page.evaluate(WATCH_DRAG)
        await page.mouse.move(*await boards.pixel_of(page, (22.5, 20.5)), steps=DRAG_STEPS)
        await boards.until(page, f"late.length >= {DRAG_STEPS}")
        figures["drag_frames_late"] = await page.evaluate("Math.max(...late)")
        await page.mouse.up()
        figures["pan_frame_script_ms"] = await pan_cost(page)
        await page.close()
    return figures


async def measure_log(site, visit):
    links = await site.create()
    page = await visit(links.gm)
    async with connect(links.gm) as gm:
        # Once the page has read the log, it keeps every card that follows.
        await gm.send({"type": "say", "text": "Ready?"})
        await expect(page.locator(".log-page > *")).to_have_count(1)
        for start in range(0, CARDS, 100):
            lines = [f"Line {n}: the goblins rally at the barn door." for n in range(start, start + 100)]
            await asyncio.gather(*(gm.send({"type": "say", "text": line}) for line in lines))
    await expect(page.locator(".log-page > *")).to_have_count(CARDS + 1, timeout=120_000)
    meter = await Meter.on(page)
    before = await meter.ms("TaskDuration")
    gaps = await page.evaluate(SCROLL_LOG, 240)
    return {
        "log_frame_cpu_ms": (await meter.ms("TaskDuration") - before) / len(gaps),
        "log_frame_gap_p95_ms": statistics.quantiles(gaps, n=20)[-1],
    }


async def measure_all(site):
    expect.set_options(timeout=WAIT_MS)
    async with chromium() as browser:
        visit = Visitors(browser)
        figures = await measure_board(site, visit) | await measure_log(site, visit)
        figures |= await measure_dungeon(site, visit)
    if visit.errors:
        raise RuntimeError(f"The page failed while it was measured: {visit.errors[0]}")
    return figures


def measure():
    """Figures by name; less is better. It starts a server and an event loop of its own."""
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder) as site:
        return asyncio.run(measure_all(site))


if __name__ == "__main__":
    for name, figure in measure().items():
        budget = f"at most {BUDGETS[name]}" if name in BUDGETS else ""
        print(f"{name:24}{figure:8.2f}  {budget}")
