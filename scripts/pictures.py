"""Plays the first evening of the GM's guide in Chromium, and saves its pictures in docs/pictures/."""

import asyncio
import io
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import Locator, Page, expect

from fraylog.client import Client, connect
from fraylog_events import maps
from fraylog_events.model.values import Point
from fraylog_events.rules.examples import STOCK_MAPS
from tests.browser.boards import WATCH_CANVASES, click, drop_file, tool, until_idle
from tests.browser.pages import (
    Visitors,
    button,
    chromium,
    confirm,
    dialog,
    log,
    named,
    press_next,
    row,
)
from tests.files.samples import universal_vtt
from tests.support.servers import ServerProcess

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
DESK = {"viewport": {"width": 1360, "height": 800}}
HEROES = {"Brenna": "Fighter", "Ysolde": "Wizard"}


def map_file() -> bytes:
    """The example dungeon, as a map-making program would save it."""

    def points(line: Iterable[Point]) -> list[dict[str, float]]:
        return [{"x": x, "y": y} for x, y in line]

    board = STOCK_MAPS["dungeon"]
    return universal_vtt(
        (files(maps) / "dungeon.webp").read_bytes(),
        24,
        16,
        line_of_sight=[points(wall) for wall in board.walls],
        portals=[{"bounds": points(door.ends), "closed": True} for door in board.doors],
    )


async def picture_of(page: Page) -> Image.Image:
    await page.mouse.move(0, 0)
    await expect(page.locator(".toast")).to_have_count(0)
    await page.wait_for_load_state("networkidle")
    await until_idle(page)
    return Image.open(io.BytesIO(await page.screenshot()))


async def save(name: str, *pages: Page) -> None:
    """The pages side by side."""
    parts, gap = [await picture_of(page) for page in pages], 24
    whole = Image.new("RGBA", (sum(part.width + gap for part in parts) - gap, parts[0].height))
    left = 0
    for part in parts:
        whole.paste(part, (left, 0))
        left += part.width + gap
    whole.save(FOLDER / f"{name}.webp", quality=85)


def card(page: Page, words: str) -> Locator:
    return log(page).locator(".card", has_text=words)


async def open_page(visit: Visitors, address: str, **options: object) -> Page:
    page = await visit.blank(**DESK | options)
    await page.add_init_script(WATCH_CANVASES)
    await page.goto(address)
    return page


async def prepare(gm: Page) -> None:
    await button(gm, "New fight").click()
    await dialog(gm).get_by_label("Name", exact=True).fill("The old crypt")
    await dialog(gm).get_by_role("radio", name="d20").check()
    await button(gm, "Create the fight").click()
    await drop_file(gm, (5, 5), "crypt.dd2vtt", map_file(), "")
    await confirm(gm, "Use sight")

    for name, count, room in (("Goblin", 4, (16.5, 11.5)), ("Ogre", 1, (17, 3))):
        await button(gm, "Bestiary").click()
        await dialog(gm).get_by_label("Search the bestiary").fill(name)
        await button(dialog(gm), f"Add {count}").click()
        await expect(dialog(gm)).to_contain_text("Added")
        if count > 1:
            await save("bestiary", gm)
        await confirm(gm, "Done")
        await click(gm, room)

    for name, preset in HEROES.items():
        await button(gm, "Add combatant").click()
        await button(dialog(gm), preset).click()
        await dialog(gm).get_by_label("Name", exact=True).fill(name)
        await dialog(gm).get_by_label("A player may take it").check()
        await confirm(gm, "Add")
        await click(gm, (5.5, 8.5))
    await click(gm, (5.5, 2.5))
    await save("prepared", gm)


async def seat(visit: Visitors, link: str, name: str, hero: str) -> Page:
    page = await open_page(visit, link, phone=True, viewport={"width": 390, "height": 800})
    await page.get_by_label("Your name").fill(name)
    await button(page, "Join the table").click()
    await press_next(page, "Take a combatant")
    await button(page, f"Take {hero}").click()
    return page


async def explore(gm: Page, script: Client, player: Page) -> None:
    await press_next(gm, "Explore")
    places = {"Goblin": [15, 10], "Goblin 2": [17, 9], "Goblin 3": [16, 12], "Goblin 4": [19, 11]}
    for name, cell in {**places, "Brenna": [8, 9], "Ysolde": [6, 10]}.items():
        await script.send({"type": "move", "combatant": named(script, name), "to": cell})
    for id, door in script.view["board"]["doors"].items():
        if door["ends"][0][1] == 9:
            await script.send({"type": "set_door", "door": id, "open": True})
    for name, cell in {"Brenna": [11, 9], "Ysolde": [9, 9]}.items():
        await script.send({"type": "move", "combatant": named(script, name), "to": cell})
    await expect(row(player, "Goblin")).to_have_count(1)
    await tool(player, "Show the whole board").click()
    await save("exploring", gm, player)


async def fight(gm: Page, script: Client, player: Page) -> None:
    """The dice are entered, so that the pictures come out alike each time."""
    ids = {each["name"]: id for id, each in script.view["combatants"].items()}
    brenna, archer = ids["Brenna"], ids["Goblin 2"]
    await script.send({"type": "move", "combatant": brenna, "to": [13, 10]})
    await script.send({"type": "move", "combatant": ids["Ysolde"], "to": [12, 8]})
    await script.send({"type": "start"})
    faces = {"Goblin 2": 19, "Brenna": 15, "Ysolde": 11, "Goblin": 8, "Goblin 3": 5, "Goblin 4": 3}
    await script.send(
        {"type": "roll_initiative", "dice": {ids[name]: [face] for name, face in faces.items()}}
    )
    shot = {"type": "attack", "name": "Shortbow", "target": brenna}
    await script.send({"type": "take", "combatant": archer, "feat": shot, "dice": {archer: [16, 5]}})
    await script.send({"type": "end_turn", "combatant": archer})
    blow = {"type": "attack", "target": ids["Goblin"]}
    await script.send({"type": "take", "combatant": brenna, "feat": blow, "dice": {brenna: [14, 6]}})
    await card(gm, "Brenna hits").locator(".card-line").click()
    await tool(player, "Show the whole fight").click()
    await save("fight", gm, player)


async def correct(gm: Page) -> None:
    await button(card(gm, "Brenna hits"), "Correct this").click()
    await button(dialog(gm), "Other dice").click()
    await dialog(gm).get_by_role("textbox").first.fill("4")
    await button(dialog(gm), "See what would change").click()
    await expect(dialog(gm)).to_contain_text("Brenna misses")
    await save("correction", gm)


async def play(server: ServerProcess) -> None:
    async with chromium() as browser:
        visit = Visitors(browser)
        gm = await open_page(visit, f"{server.url}/#/host/{server.host_key}")
        await prepare(gm)
        async with server.http(server.host_key) as host:
            link = server.link((await host.get("api/encounters")).json()[0]["gm"])
        async with connect(link) as script:
            invitation = server.link((await script.ask({"type": "links"}))["player"])
            player = await seat(visit, invitation, "Ann", "Brenna")
            await seat(visit, invitation, "Bo", "Ysolde")
            await explore(gm, script, player)
            await fight(gm, script, player)
            await correct(gm)


FOLDER.mkdir(exist_ok=True)
with TemporaryDirectory() as folder, ServerProcess(folder) as running:
    asyncio.run(play(running))
