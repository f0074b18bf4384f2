"""Fights with a past, and the parts of the page that show it."""

import re
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

from fraylog.client import connect
from tests.browser.pages import button, choose_from_menu, dialog
from tests.files.samples import plain_image, universal_vtt


@asynccontextmanager
async def started(site):
    """The toll bridge in round 1, with a script at the GM's seat. `ids` are by name."""
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as gm:
        await gm.send({"type": "start"})
        fight = SimpleNamespace(links=links, gm=gm)
        fight.ids = {each["name"]: id for id, each in gm.view["combatants"].items()}
        fight.do = lambda type, name, **rest: gm.send({"type": type, "combatant": fight.ids[name], **rest})
        fight.of = lambda name: gm.view["combatants"][fight.ids[name]]
        yield fight


async def play_round(gm):
    """Those who have declared nothing wait, so nobody is hurt by chance."""
    await gm.send({"type": "roll_initiative"})
    return await gm.send({"type": "resolve", "all": True})


async def saved_replay(site, link, path, **wish):
    """The address of the file."""
    async with site.http(link) as http:
        response = await http.get("api/table/replay", params=wish)
    assert response.status_code == 200, response.text
    path.write_bytes(response.content)
    return path.as_uri()


async def fight_on_a_map(site, fight):
    """Plays a round on a green map whose right half is under fog, and the Thug falls."""
    meadow = universal_vtt(plain_image((1536, 1024), (40, 160, 60)), 24, 16, line_of_sight=[])
    async with site.http(fight.links.gm) as http:
        placed = (await http.post("api/table/maps", content=meadow)).json()
    await fight.gm.send({"type": "set_board", **placed})
    await fight.gm.send({"type": "paint_fog", "rectangles": [[12, 0, 12, 16]], "cover": True})
    await fight.gm.send({"type": "say", "text": "<img src=x onerror=alert(1)>"})
    await play_round(fight.gm)
    await fight.do("harm", "Thug", amount=99)


def banner(page):
    return page.locator(".past-banner")


def track(page):
    return page.get_by_role("slider", name="Timeline")


def starting(within, words):
    return within.get_by_role("button", name=re.compile(f"^{re.escape(words)}"))


async def from_history(page, item):
    await choose_from_menu(page, item, "History")


async def apply_correction(page):
    await button(dialog(page), "Correct the past").click()
    await page.get_by_text("The past is corrected.").wait_for()


async def downloaded(page, click):
    async with page.expect_download() as waiting:
        await click
    download = await waiting.value
    return download.suggested_filename, Path(await download.path())


async def pasted(page):
    """What is on the clipboard, by pasting it, which also works on plain http."""
    await page.evaluate(
        """() => {
            const field = Object.assign(document.createElement("textarea"), {id: "pasted"});
            (document.querySelector("dialog[open]") ?? document.body).append(field);
            field.focus();
        }"""
    )
    await page.keyboard.press("ControlOrMeta+v")
    return await page.locator("#pasted").evaluate("field => (field.remove(), field.value)")
