"""How fast the page is with sight, on a 6,000-pixel map: in a dungeon of rooms, and in a cave of 10,000 segments."""

import asyncio
import statistics

from fraylog.client import connect
from tests.bench.fights import noisy_map
from tests.browser import boards
from tests.support.dungeons import cave, cave_floor, rooms

MAP_MEGAPIXELS = 36
SIDE = 84
SEGMENTS = 10_000
STEPS = 9
FRAMES = 90
UNDISTURBED_S = 0.4
PLAYING_ZOOM = 50

# Notes when the pointer lets go, and the end of the last frame that painted a tile for the first time.
WATCH_TILES = """() => {
  const ctx = document.querySelector(".board-surface").children[0].getContext("2d"), {drawImage} = ctx;
  const known = new WeakSet();
  addEventListener("pointerup", () => { window.dropped = performance.now(); window.shown = 0; }, true);
  ctx.drawImage = (image, ...rest) => {
    if (image instanceof ImageBitmap && !known.has(image)) setTimeout(() => { window.shown = performance.now(); });
    known.add(image);
    drawImage.call(ctx, image, ...rest);
  };
}"""

# A turn of the wheel in each frame repaints everything. In and out by turns, it fetches nothing new.
FRAMES_A_SECOND = """async (frames) => {
  const surface = document.querySelector(".board-surface"), {x, y, width, height} = surface.getBoundingClientRect();
  const began = await new Promise(requestAnimationFrame);
  let now = began;
  for (let frame = 0; frame < frames; frame++) {
    const deltaY = frame % 10 < 5 ? 4 : -4;
    surface.dispatchEvent(new WheelEvent("wheel", {deltaY, clientX: x + width / 2, clientY: y + height / 2}));
    now = await new Promise(requestAnimationFrame);
  }
  return 1000 * frames / (now - began);
}"""


async def _explore(site, links, gm, seated, walls, at):
    """Sets the map, and returns the id of the player's scout."""
    async with site.http(links.gm) as http:
        uploaded = (
            (await http.post("api/table/maps", content=noisy_map(MAP_MEGAPIXELS))).raise_for_status().json()
        )
    placed = {**uploaded["map"], "cell_px": uploaded["map"]["width_px"] / SIDE}
    await gm.send(
        {"type": "set_board", "map": placed, "columns": SIDE, "rows": SIDE, "walls": walls, "sight": True}
    )
    scout = (await gm.send({"type": "add_combatant", "name": "Scout", "side": "party", "at": at})).combatant
    await gm.send({"type": "assign", "combatant": scout, "seat": seated.seat})
    await gm.send({"type": "explore"})
    return scout


async def _look(gm, page, at, zoom):
    await gm.signal({"type": "look", "at": at, "zoom": zoom})
    await boards.until(page, f"Math.abs({boards.CAMERA}.zoom - {zoom}) < 0.01")
    await boards.until_idle(page)


async def _open(visit, link):
    page = await visit(link)
    await page.evaluate(boards.WATCH_CANVASES)
    return page


async def _new_ground(site, visit):
    """From the drop of a token in the next room until the last of the new tiles has been painted."""
    links, times = await site.create(), []
    async with connect(links.gm) as gm, connect(links.player, name="Ann") as seated:
        await _explore(site, links, gm, seated, rooms(SIDE // 6, SIDE // 6)[0], [3, 39])
        page = await _open(visit, seated.link)
        await page.evaluate(WATCH_TILES)
        for x in range(3, 3 + 6 * STEPS, 6):
            await _look(gm, page, [x + 3, 39], PLAYING_ZOOM)
            await boards.drag(page, (x + 0.5, 39.5), (x + 6.5, 39.5))
            # Asking the page in every frame would take from the two cores that it shares with the server.
            await asyncio.sleep(UNDISTURBED_S)
            await boards.until(page, "shown > 0")
            await boards.until_idle(page)
            times.append(await page.evaluate("shown - dropped"))
        await page.close()
    return {"new_ground_ms": statistics.median(times), "new_ground_slowest_ms": max(times)}


async def _frames(site, visit):
    """With most of the cave explored, for each viewer at the worst of three zooms, of which the last shows it all."""
    links, figures = await site.create(), {}
    async with connect(links.gm) as gm, connect(links.player, name="Ann") as seated:
        scout = await _explore(site, links, gm, seated, cave(SIDE, SEGMENTS), [0, 0])
        for x, y in [*cave_floor(SIDE, SEGMENTS, 300), (SIDE / 2, SIDE / 2)]:
            await gm.send({"type": "move", "combatant": scout, "to": [x - 0.5, y - 0.5]})
        for who, link in (("player", seated.link), ("gm", links.gm)):
            page, rates = await _open(visit, link), []
            for zoom in (PLAYING_ZOOM, 22, 8):
                await _look(gm, page, [SIDE / 2, SIDE / 2], zoom)
                rates.append(await page.evaluate(FRAMES_A_SECOND, FRAMES))
            figures[f"cave_{who}_frame_ms"] = 1000 / min(rates)
            await page.close()
    return figures


async def measure_dungeon(site, visit):
    return await _new_ground(site, visit) | await _frames(site, visit)
