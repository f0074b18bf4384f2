"""Maps, fog and token pictures, on a real page against a real server."""

import asyncio
from math import dist

from PIL import Image, ImageDraw
from playwright.async_api import expect

from fraylog.client import connect
from tests.browser import boards
from tests.browser.boards import GROUND, TOKENS, drag, tool, until_pixel
from tests.browser.pages import button
from tests.files.samples import plain_image, saved, universal_vtt

RED = "r > 150 && g < 80"
FOG = "r < 60 && a === 255"


async def set_map(site, links, gm, data, **placing):
    async with site.http(links.gm) as http:
        uploaded = (await http.post("api/table/maps", content=data)).raise_for_status().json()
    await gm.send(
        {"type": "set_board", **uploaded, "map": {**uploaded["map"], **placing.pop("map", {})}, **placing}
    )


async def test_a_dropped_map_starts_under_fog_which_the_gm_lifts_and_undoes(site, visit):
    links = await site.create()
    page, ann = await visit(links.gm), await visit(links.player, name="Ann")
    async with connect(links.gm) as gm:
        before = await gm.sync()
        cellar = universal_vtt(plain_image((1280, 640)), 20, 10)
        await boards.drop_file(page, (12, 8), "cellar.dd2vtt", cellar, "")
        await button(page, "Start under fog").click()
        await gm.until(lambda: gm.view["board"]["map"])
        assert await gm.sync() == before + 1
        assert gm.view["board"]["fog"] == {str(row): [0, 20] for row in range(10)}
        await expect(tool(page, "Lift")).to_have_attribute("aria-pressed", "true")
        await until_pixel(ann, GROUND, (10.5, 5.5), FOG)

        await drag(page, (8.5, 3.5), (12.5, 7.5))
        await until_pixel(ann, GROUND, (10.5, 5.5), RED)
        await until_pixel(ann, GROUND, (14.5, 5.5), FOG)
        await tool(page, "Brush").click()
        await drag(page, (14.5, 5.5), (17.5, 5.5))
        await until_pixel(ann, GROUND, (16.5, 5.5), RED)
        await gm.send({"type": "undo"})
        await until_pixel(ann, GROUND, (16.5, 5.5), FOG)


async def test_a_past_moment_shows_its_own_fog_and_tokens_and_cannot_be_changed(site, visit):
    links = await site.create()
    async with connect(links.gm) as gm, connect(links.player, name="Ann") as seated:
        await set_map(site, links, gm, universal_vtt(plain_image((1280, 640)), 20, 10))
        added = await gm.send({"type": "add_combatant", "name": "Hans", "side": "farmers", "at": [9, 5]})
        await gm.send({"type": "assign", "combatant": added.combatant, "seat": seated.seat})
        await gm.send({"type": "start"})
        changes = [
            {"type": "paint_fog", "rectangles": [[11, 0, 9, 10]], "cover": True},
            {"type": "move", "combatant": added.combatant, "to": [8, 5]},
        ]
        last = await gm.send({"type": "batch", "commands": changes})
        ann = await visit(seated.link)
        await until_pixel(ann, GROUND, (10.2, 4.5), RED)
        await until_pixel(ann, GROUND, (11.7, 4.5), FOG)

        await button(ann, "One step back").click()
        await until_pixel(ann, GROUND, (11.7, 4.5), RED)
        await boards.until_token(ann, (9.5, 5.5))
        before = await boards.camera(ann)
        await drag(ann, (9.5, 5.5), (7.5, 5.5))
        assert (await boards.camera(ann))["x"] > before["x"] + 1
        assert await gm.sync() == last.seq


async def test_a_huge_map_shows_on_a_phone_with_its_grid_intact(site, visit):
    image = Image.new("L", (9046, 12050), 255)
    # The last whole cell of a grid of 69.4 pixels.
    ImageDraw.Draw(image).rectangle([round(cells * 69.4) for cells in (129, 172, 130, 173)], fill=0)
    links = await site.create()
    async with connect(links.gm) as gm:
        data = await asyncio.to_thread(saved, image, compress_level=1)
        await set_map(site, links, gm, data, map={"cell_px": 69.4, "offset": [0, 0]}, columns=131, rows=174)
        phone = await visit(links.player, name="Ann", phone=True, device_scale_factor=3)
        await until_pixel(phone, GROUND, (65.5, 87.5), "r > 200")
        await gm.signal({"type": "look", "at": [129, 172], "zoom": 140})
        await boards.until(phone, f"{boards.CAMERA}.zoom > 139")
        near = 2.5 / 69.4
        await until_pixel(phone, GROUND, (129 + near, 172 + near), "r < 60 && a === 255")
        await until_pixel(phone, GROUND, (129 - near, 172.5), "r > 200")
        await until_pixel(phone, GROUND, (129.5, 172 - near), "r > 200")
        sides = await phone.evaluate(
            "[...document.querySelectorAll('canvas')].flatMap((c) => [c.width, c.height])"
        )
        assert 0 < max(sides) <= 4096


async def test_a_grid_of_69_4_pixels_is_dragged_to_within_a_pixel_and_fog_keeps_its_place(site, visit):
    links = await site.create()
    async with connect(links.gm) as gm:
        placing = {"map": {"cell_px": 100, "offset": [0, 0]}, "columns": 15, "rows": 11}
        await set_map(site, links, gm, plain_image((1450, 1100)), **placing)
        await gm.send({"type": "paint_fog", "rectangles": [[10, 0, 5, 11]], "cover": True})
        page = await visit(links.gm)
        await tool(page, "Map and grid").click()
        await button(page, "Align grid").click()
        await expect(tool(page, "Use this grid")).to_be_visible()

        def printed(columns, rows):
            """A crossing of the map's own grid, in pixels of the image."""
            return (20 + columns * 69.4, 31 + rows * 69.4)

        def on_board(columns, rows, slip=0.0):
            return tuple((value + slip) / 100 for value in printed(columns, rows))

        await drag(page, on_board(3, 5), on_board(4, 6, slip=1.5))
        for crossing in ((10, 10), (20, 15)):
            await drag(page, on_board(*crossing, slip=12), on_board(*crossing, slip=0.5))
        await tool(page, "Use this grid").click()
        await gm.until(lambda: gm.view["board"]["map"]["cell_px"] != 100)

        board = gm.view["board"]
        cell_px, offset = board["map"]["cell_px"], board["map"]["offset"]
        corner = [(cells - shift) * cell_px for cells, shift in zip((21, 16), offset, strict=True)]
        assert dist(corner, printed(20, 15)) < 1
        assert [board["fog"][str(row)] for row in range(board["rows"])] == [[15, 23]] * 17


async def test_a_hex_map_is_aligned_by_its_hexes(site, visit):
    links = await site.create()
    async with connect(links.gm) as gm:
        placing = {"map": {"cell_px": 100, "offset": [0, 0]}, "columns": 15, "rows": 11}
        await set_map(site, links, gm, plain_image((1450, 1100)), **placing)
        page = await visit(links.gm)
        await tool(page, "Map and grid").click()
        await button(page, "Align grid").click()
        await tool(page, "Hexes").click()
        await drag(page, (6.1, 6.3), (6.9, 6.3))
        await tool(page, "Use this grid").click()
        await gm.until(lambda: gm.view["board"]["grid"] == "hex")

        placed = gm.view["board"]["map"]
        x, y = (px / placed["cell_px"] + by for px, by in zip((610, 630), placed["offset"], strict=True))
        row = (y - 0.5) / (3**0.5 / 2)
        column = x - 0.5 - round(row) % 2 / 2
        assert dist((column, row), (round(column), round(row))) < 0.02
        assert abs(placed["cell_px"] - 80) < 1


async def test_a_map_over_the_limit_is_refused_before_it_is_sent(site, visit):
    page = await visit((await site.create()).gm)
    uploads = []
    page.on("request", lambda request: "api/table/maps" in request.url and uploads.append(request))
    await boards.drop_file(page, (12, 8), "world.png", 200 * 2**20 + 1, "image/png")
    await expect(page.get_by_text("A map can be up to 200 MB.")).to_be_visible()
    assert uploads == []

    await boards.drop_file(page, (12, 8), "notes.txt", b"Bring crisps.", "text/plain")
    await expect(page.get_by_role("dialog").locator(".problem")).to_contain_text("image")


async def test_a_picture_dropped_on_a_token_shows_for_everyone(site, visit):
    links = await site.create()
    async with connect(links.gm) as gm:
        await gm.send({"type": "add_combatant", "name": "Hans", "side": "farmers", "at": [4, 4]})
        page, screen = await visit(links.gm), await visit(links.spectator)
        await boards.drop_file(page, (4.5, 4.5), "hans.png", plain_image(), "image/png")
        await until_pixel(screen, TOKENS, (4.5, 4.4), RED)
        assert gm.view["board"]["map"] is None
