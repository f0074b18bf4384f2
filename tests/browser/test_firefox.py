"""The main things that people do, in Firefox."""

import asyncio
import sys
from contextlib import closing, nullcontext

import pytest
import pytest_asyncio

from tests.browser.boards import CAMERA, GROUND, TOKENS, pixel_is
from tests.browser.desktop import OtherProgram, x_display
from tests.browser.firefox import firefox
from tests.browser.travels import fight_on_a_map, play_round, saved_replay, started
from tests.files.samples import plain_image, universal_vtt
from tests.support.servers import ServerProcess

ON_LINUX = sys.platform == "linux"


@pytest.fixture(scope="module")
def display():
    with x_display() if ON_LINUX else nullcontext() as name:
        yield name


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def running(tmp_path_factory, display):
    async with firefox(tmp_path_factory.mktemp("profile"), display) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def visit(running):
    """Opens links in Firefox. A script error on any page fails the test."""
    yield running.visit
    await running.leave()
    errors, running.errors = running.errors, []
    assert errors == []


async def pixels_of(window, *cells):
    box = await window.until("document.querySelector('.board-surface')?.getBoundingClientRect()")
    seen = await window.evaluate(CAMERA)
    return [
        (
            box["x"] + box["width"] / 2 + (x - seen["x"]) * seen["zoom"],
            box["y"] + box["height"] / 2 + (y - seen["y"]) * seen["zoom"],
        )
        for x, y in cells
    ]


async def test_a_fight_is_played_undone_and_carried_on_after_the_server_is_killed(visit, tmp_path):
    with ServerProcess(tmp_path) as server:
        links = await server.create(example="toll-bridge")
        gm, ann = await visit(links.gm), await visit(links.player, name="Ann")
        stream = await visit(f"{links.spectator}?stream")
        await ann.press("Take Maren")
        await gm.press("Start the fight")
        await ann.shows("to hit")
        await ann.point(*await pixels_of(ann, (10.5, 7.5), (10.5, 8), (10.5, 8.5)))
        await gm.until(pixel_is(TOKENS, (10.5, 8.5), "a === 255"))
        await ann.point(*await pixels_of(ann, (11.5, 9.5)))
        await gm.shows("Attack Thug", ".roster")
        for words in ("Declare default feats", "Roll initiative: everyone", "Resolve the round"):
            await gm.press(words)
        await stream.shows("Round 2")
        await gm.keys("Control+z")
        await stream.shows("Round 1")

        server.kill()
        await ann.shows("Offline")
        await ann.evaluate(
            "(window.sockets = 0, window.asked = 0, ((real, get) => {"
            " window.WebSocket = new Proxy(real, {construct: (_, all) => (sockets++, new real(...all))});"
            " window.fetch = (...all) => (asked++, get(...all)); })(WebSocket, fetch))"
        )
        await ann.fill("Message", "Still there?")
        await ann.keys("Enter")
        await ann.shows("Waiting to be sent")
        # Each socket that failed would make Firefox wait longer before the next.
        await ann.until("asked > 0")
        assert await ann.evaluate("sockets") == 0
        server.start()
        await gm.shows("Still there?", ".log")
        await ann.reload()
        await ann.shows("you", ".roster")


async def test_a_sheet_is_edited_as_a_correction_and_a_link_to_a_moment_is_copied(site, visit):
    async with started(site) as fight:
        await play_round(fight.gm)
        gm = await visit(fight.links.gm)
        await gm.shows("Round 2")
        await gm.point(*await pixels_of(gm, (10.5, 7.5)))
        await gm.press("Edit sheet")
        await gm.fill("Name", "Marian")
        await gm.keys("Escape")
        await gm.press("Keep editing")
        await gm.press("True since")
        await gm.press("See what would change")
        await gm.press("Correct the past")
        await fight.gm.until(lambda: fight.of("Maren")["name"] == "Marian")

        await gm.press("One round back")
        await gm.shows("Looking back")
        await gm.press("History")
        await gm.press("Copy a link to this moment")
        await gm.shows("Link copied")
        await gm.press("Message")
        await gm.keys("Control+v")
        link = await gm.until("document.activeElement.value")
        watcher = await visit(link)
        await watcher.shows("Looking back")


@pytest.mark.skipif(not ON_LINUX, reason="Only X lets a test stand in for another program.")
async def test_a_map_is_dragged_in_and_a_roster_pasted_from_another_program(site, visit, display, tmp_path):
    links = await site.create()
    cellar = tmp_path / "old cellar.dd2vtt"
    cellar.write_bytes(universal_vtt(plain_image((1280, 640)), 20, 10))
    gm = await visit(links.gm)
    await gm.shows("Choose a map, or drop one here")
    with closing(OtherProgram(display)) as other:
        await asyncio.to_thread(other.hover, cellar, 700, 500)
        await gm.shows("Drop a map or a roster")
        await asyncio.to_thread(other.drop)
        await gm.press("Show to everyone")
        await gm.until(pixel_is(GROUND, (10.5, 5.5), "r > 150 && g < 80"))

        other.copy("name\tside\r\nGoblin\traiders\r\nVölva\traiders\r\n")
        await gm.press("Import a roster")
        await gm.press("Or paste")
        await asyncio.gather(
            asyncio.to_thread(other.serve, lambda happened: happened == "handed over"), gm.keys("Control+v")
        )
        await gm.press("Add 2 combatants")
    await gm.shows("Völva", ".roster")


async def test_a_player_whose_storage_is_blocked_plays_and_keeps_the_seat_over_a_reload(site, visit):
    links = await site.create(example="toll-bridge")
    blocked = """() => { for (const area of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, area, {get() { throw new DOMException("Blocked", "SecurityError"); }}); }"""
    ann = await visit(links.player, name="Ann", before=blocked)
    await ann.press("Take Maren")
    await ann.shows("you", ".roster")
    await ann.reload()
    await ann.shows("you", ".roster")


async def test_a_replay_plays_from_the_disk(site, visit, tmp_path):
    async with started(site) as fight:
        await fight_on_a_map(site, fight)
        page = await visit(await saved_replay(site, fight.links.spectator, tmp_path / "replay.html"))
    await page.shows("Round 1", ".replay-head")
    await page.keys("k")
    await page.until(pixel_is(GROUND, (6.5, 4.5), "g > r + 40"))
    await page.shows("Thug is dead.", ".replay-log")
    await page.shows("Luck", ".summary")
