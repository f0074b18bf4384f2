"""Walls, doors and sight, on a real page against a real server."""

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser import boards
from tests.browser.boards import GROUND, click, drag, tool, until_pixel
from tests.browser.pages import button, confirm, dialog, named, row, serious_faults
from tests.browser.test_board_maps import FOG, RED, set_map
from tests.files.samples import plain_image, universal_vtt
from tests.support.dungeons import CRYPT

DIMMED = "r > 60 && r < 120 && g < 60"


def crypt_file(broken=()):
    def points(line):
        return [{"x": x, "y": y} for x, y in line]

    return universal_vtt(
        plain_image((1152, 768)),
        18,
        12,
        line_of_sight=[*map(points, CRYPT["walls"]), *broken],
        portals=[{"bounds": points(door["ends"]), "closed": True} for door in CRYPT["doors"]],
    )


def door_at(client, x, y):
    return next(each for each in client.view["board"]["doors"].values() if [x, y] in each["ends"])


def segments(client):
    groups = client.view["board"]["walls"].values()
    return {
        frozenset({(*group[n : n + 2],), (*group[n + 2 : n + 4],)})
        for group in groups
        for n in range(0, len(group), 4)
    }


async def test_a_gm_prepares_a_dungeon_in_a_few_clicks_and_a_player_explores_it(site, visit):
    links = await site.create()
    page = await visit(links.gm)
    async with connect(links.gm) as gm, connect(links.player, name="Ann") as seated:
        await boards.drop_file(page, (12, 8), "crypt.dd2vtt", crypt_file([[{"x": "?"}]]), "")
        await expect(dialog(page)).to_contain_text("8 walls and 2 doors. Left out:")
        await confirm(page, "Use sight")
        await button(page, "Add combatant").click()
        await dialog(page).get_by_label("Name", exact=True).fill("Ghoul")
        await dialog(page).get_by_label("How many").fill("7")
        await confirm(page, "Add 7")
        await tool(page, "All together").click()
        await click(page, (6.5, 4.5))
        await gm.until(lambda: all(each["at"] for each in gm.view["combatants"].values()))
        ghouls = gm.view["combatants"].values()
        assert all(6 <= x < 12 and y < 6 for x, y in (each["at"] for each in ghouls))
        assert not any(each["hidden"] for each in ghouls)

        bert = await gm.send({"type": "add_combatant", "name": "Bert", "side": "party", "at": [1, 4]})
        await gm.send({"type": "assign", "combatant": bert.combatant, "seat": seated.seat})
        await gm.send({"type": "explore"})
        ann = await visit(seated.link)
        await gm.signal({"type": "look", "at": [6, 5], "zoom": 40})
        await boards.until(ann, f"{boards.CAMERA}.zoom === 40")
        await until_pixel(ann, GROUND, (1.5, 5.3), RED)
        await until_pixel(ann, GROUND, (9.5, 2.5), FOG)
        await drag(ann, (1.5, 4.5), (9.5, 4.5))
        await expect(ann.get_by_role("alert")).to_have_text("A wall is in the way.")
        await click(ann, (6, 2.5))
        await expect(ann.get_by_text("You have to stand beside a door")).to_be_visible()

        await drag(ann, (1.5, 4.5), (5.5, 2.5))
        await gm.until(lambda: gm.view["combatants"][bert.combatant]["at"] == [5, 2])
        await ann.keyboard.press("ArrowRight")
        await expect(ann.get_by_text("A closed door is in the way.")).to_be_visible()
        await click(ann, (6.3, 2.5))
        await until_pixel(ann, GROUND, (9.5, 2.5), RED)
        await ann.evaluate(boards.WATCH_CANVASES)
        await boards.carry(ann, (5.5, 2.5), (10.5, 2.5))
        await boards.until_painted(ann, "7.5 m")
        await ann.mouse.up()
        await until_pixel(ann, GROUND, (1.5, 5.3), DIMMED)
        await expect(row(ann, "Ghoul")).to_be_visible()

        await button(page, "Add combatant").click()
        await dialog(page).get_by_label("Name", exact=True).fill("Wight")
        await confirm(page, "Add")
        await click(page, (11.5, 0.5))
        await expect(page.get_by_text("Hidden until you press Reveal: Wight.")).to_be_visible()

        await tool(page, "Walls and sight").click()
        await tool(page, "Forget").click()
        await until_pixel(ann, GROUND, (1.5, 5.3), FOG)


async def test_the_gm_draws_and_changes_walls_doors_and_lights(site, visit):
    links = await site.create()
    page = await visit(links.gm)
    async with connect(links.gm) as gm:
        await gm.send({"type": "pause", "paused": True})
        await tool(page, "Show the whole board").click()
        await tool(page, "Walls and sight").click()
        await tool(page, "Room").click()
        bar, notice = [await page.locator(each).bounding_box() for each in (".board-walls", ".notice")]
        assert notice["y"] > bar["y"] + bar["height"]
        await drag(page, (2.1, 3.8), (8.2, 9.1))
        await gm.until(lambda: len(segments(gm)) == 4)
        await tool(page, "Wall").click()
        for corner in ((8, 4), (14.1, 4.2), (13.9, 9), (8, 9)):
            await click(page, corner)
        await gm.until(lambda: frozenset({(14, 9), (8, 9)}) in segments(gm))
        await tool(page, "Move").click()
        await drag(page, (14, 9), (16, 11))
        await gm.until(lambda: frozenset({(14, 4), (16, 11)}) in segments(gm))
        await tool(page, "Window").click()
        await click(page, (8.1, 6.4))
        await gm.until(lambda: frozenset({(8, 7), (8, 9)}) in segments(gm))
        await tool(page, "Light").click()
        await drag(page, (5, 6), (5, 9))
        await gm.until(lambda: list(gm.view["board"]["lights"].values()) == [{"at": [5, 6], "range": 3}])
        await tool(page, "Erase").click()
        await drag(page, (5, 6), (1, 6))
        await gm.until(lambda: not gm.view["board"]["lights"])
        assert frozenset({(2, 4), (2, 9)}) not in segments(gm)

        await page.keyboard.press("Escape")
        await click(page, (8, 6.5))
        for change in ("Make it a door", "Locked", "Secret"):
            await tool(page, change).click()
        await gm.until(lambda: door_at(gm, 8, 6)["secret"])
        assert await serious_faults(page) == []
        await tool(page, "Done with this door").click()
        await click(page, (8, 6.5))
        await expect(tool(page, "Locked")).to_have_attribute("aria-pressed", "true")
        await gm.sync()
        assert [door_at(gm, 8, 6)[each] for each in ("open", "locked", "window")] == [False, True, False]


async def test_a_map_dropped_again_gets_its_walls_and_a_click_lifts_a_room(site, visit):
    links = await site.create()
    async with connect(links.gm) as gm:
        await set_map(site, links, gm, crypt_file(), walls=[], doors=[])
        await gm.send({"type": "paint_fog", "rectangles": [[0, 0, 18, 12]], "cover": True})
        await gm.send({"type": "add_combatant", "name": "Lich", "side": "foes", "at": [2, 9]})
        page, screen = await visit(links.gm), await visit(links.spectator)
        await tool(page, "Show the whole board").click()
        before = gm.view["board"]["fog"]
        await boards.drop_file(page, (12, 8), "crypt.dd2vtt", crypt_file(), "")
        await confirm(page, "Add the walls")
        await gm.until(lambda: len(segments(gm)) == 8)
        assert gm.view["board"]["fog"] == before
        assert gm.view["combatants"][named(gm, "Lich")]["at"] == [2, 9]

        await tool(page, "Fog").click()
        await tool(page, "Lift").click()
        await click(page, (4.5, 4.5))
        await until_pixel(screen, GROUND, (1.5, 1.5), RED)
        await until_pixel(screen, GROUND, (7.5, 4.5), FOG)
