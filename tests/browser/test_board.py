"""Tokens, aiming and the tools, on a real page against a real server."""

import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from fraylog.client import connect
from tests.browser import boards
from tests.browser.boards import OVERLAY, click, drag, pixel_of, tool, until_painted, until_pixel, until_token
from tests.browser.pages import button, serious_faults, sit


class Barn:
    """Hans at (4, 4) and Greta at (4, 6), against Goblin at (9, 4) and Ogre at (9, 6)."""

    def __init__(self, links, gm, visit):
        self.links, self.gm, self.visit = links, gm, visit
        self.ids = {}

    async def add(self, name, side, at, **more):
        ack = await self.gm.send({"type": "add_combatant", "name": name, "side": side, "at": at, **more})
        self.ids[name] = ack.combatant

    async def open(self, link, name=None, **options):
        page = await self.visit.blank(**options)
        await page.add_init_script(boards.WATCH_CANVASES)
        await sit(page, link, name)
        await until_token(page, (4.5, 4.5))
        return page

    async def player(self, **options):
        """Ann's page. She runs Hans."""
        page = await self.open(self.links.player, "Ann", **options)
        await self.gm.sync()
        seat = next(id for id, seat in self.gm.view["seats"].items() if seat["name"] == "Ann")
        await self.gm.send({"type": "assign", "combatant": self.ids["Hans"], "seat": seat})
        await self.gm.send({"type": "update_combatant", "combatant": self.ids["Greta"], "name": "Gretel"})
        await until_painted(page, "Gretel")
        return page

    def __getitem__(self, name):
        return self.gm.view["combatants"][self.ids[name]]

    async def until(self, condition):
        await self.gm.until(condition, within_s=20)


@pytest_asyncio.fixture(loop_scope="session")
async def barn(site, visit):
    links = await site.create()
    async with connect(links.gm) as gm:
        barn = Barn(links, gm, visit)
        await barn.add("Hans", "farmers", [4, 4], playable=True)
        await barn.add("Greta", "farmers", [4, 6], playable=True)
        await barn.add("Goblin", "raiders", [9, 4])
        await barn.add("Ogre", "raiders", [9, 6])
        yield barn


async def test_two_people_drag_one_token_and_it_ends_in_one_place_for_both(barn):
    gm, ann = await barn.open(barn.links.gm), await barn.player()
    await boards.carry(ann, (4.5, 4.5), (6.3, 3.6))
    await until_token(gm, (6.3, 3.6))
    await until_painted(gm, "Ann")
    assert barn["Hans"]["at"] == [4, 4]

    await boards.carry(gm, (4.5, 4.5), (7.4, 7.4))
    before = await barn.gm.sync()
    await asyncio.gather(ann.mouse.up(), gm.mouse.up())
    await barn.until(lambda: barn.gm.seq == before + 2)
    assert barn["Hans"]["at"] in ([6, 3], [7, 7])
    await asyncio.gather(*(boards.until_idle(page) for page in (gm, ann)))
    for page in (gm, ann):
        for x, y in ([4, 4], [6, 3], [7, 7]):
            await until_token(page, (x + 0.5, y + 0.5), there=barn["Hans"]["at"] == [x, y])


async def test_a_drag_that_the_server_refuses_goes_back(barn):
    ann = await barn.player()
    await boards.carry(ann, (4.5, 4.5), (6.5, 4.5))
    await until_token(ann, (6.5, 4.5))
    await barn.gm.send({"type": "pause"})
    await ann.mouse.up()
    await expect(ann.get_by_text("The GM has paused the game.").first).to_be_visible()
    await until_token(ann, (4.5, 4.5))
    await until_token(ann, (6.5, 4.5), there=False)


async def test_the_gm_boxes_a_group_then_moves_copies_and_removes_it(barn):
    gm = await barn.open(barn.links.gm)
    await drag(gm, (8.2, 3.6), (10.5, 7.4))
    await expect(gm.get_by_role("toolbar", name="Selected tokens")).to_contain_text("2 selected")
    assert await serious_faults(gm) == []
    await drag(gm, (9.5, 4.5), (8.4, 4.6))
    await barn.until(lambda: (barn["Goblin"]["at"], barn["Ogre"]["at"]) == ([8, 4], [8, 6]))
    await gm.keyboard.press("ArrowDown")
    await barn.until(lambda: (barn["Goblin"]["at"], barn["Ogre"]["at"]) == ([8, 5], [8, 7]))
    await gm.keyboard.press("e")
    await barn.until(lambda: barn["Ogre"]["facing"] == 0)

    await gm.keyboard.press("Control+d")
    await until_painted(gm, "Goblin 2", "Ogre 2")
    await barn.until(lambda: len(barn.gm.view["combatants"]) == 6)
    assert len({tuple(each["at"]) for each in barn.gm.view["combatants"].values()}) == 6
    await boards.until_idle(gm)
    await gm.keyboard.press("Delete")
    await barn.until(lambda: barn.gm.view["combatants"].keys() == set(barn.ids.values()))
    await barn.gm.send({"type": "undo"})
    assert len(barn.gm.view["combatants"]) == 6


async def test_a_group_attacks_the_token_that_is_clicked_and_the_blows_play_out(barn):
    await barn.gm.send({"type": "start"})
    gm = await barn.open(barn.links.gm)
    await click(gm, (4.5, 6.5))
    await click(gm, (9.5, 6.5), button="right")
    await expect(gm.get_by_role("toolbar", name="Selected tokens")).to_contain_text("Ogre")
    assert not barn["Greta"]["declared"]

    await drag(gm, (8.2, 3.6), (10.5, 7.4))
    await click(gm, (4.5, 4.5))
    await barn.until(lambda: barn["Goblin"]["declared"])
    assert {barn[name]["feat"]["target"] for name in ("Goblin", "Ogre")} == {barn.ids["Hans"]}
    # The Goblin's arrow bends to its right, which is up the screen.
    await boards.until_paint_between(gm, boards.TOKENS, (7, 3.9), (7, 4.5))

    await barn.gm.send({"type": "harm", "combatant": barn.ids["Hans"], "amount": 3})
    await until_painted(gm, "\N{MINUS SIGN}3")


async def test_combatants_come_on_from_the_tray_and_snap_to_hexes(barn):
    for name in ("Wolf", "Boar", "Crow"):
        await barn.add(name, "beasts", None)
    await barn.gm.send({"type": "set_board", "grid": "hex"})
    gm = await barn.open(barn.links.gm)
    await tool(gm, "Place Wolf").hover()
    await gm.mouse.down()
    await gm.mouse.move(*await pixel_of(gm, (7.1, 4.9)), steps=3)
    await gm.mouse.up()
    await barn.until(lambda: barn["Wolf"]["at"])
    assert barn["Wolf"]["at"] == [6.5, 4.33]
    await tool(gm, "Place all").click()
    await barn.until(lambda: barn["Boar"]["at"] and barn["Crow"]["at"])
    assert barn["Boar"]["at"] != barn["Crow"]["at"]


async def test_rulers_pings_drawings_and_look_here_reach_the_others(barn):
    gm, ann = await barn.open(barn.links.gm), await barn.player()
    await tool(ann, "Ping").click()
    await click(ann, (7, 7))
    await until_painted(gm, "Ann")
    await tool(ann, "Measure").click()
    for waypoint in ((5.5, 3.5), (8.5, 7.5), (8.5, 5.5)):
        await click(ann, waypoint)
    await until_painted(gm, "Ann: 10.5 m")

    await tool(ann, "Draw").click()
    await tool(ann, "Circle").click()
    await drag(ann, (7.05, 4.95), (9, 5))
    await barn.until(lambda: barn.gm.view["board"]["drawings"])
    [circle] = barn.gm.view["board"]["drawings"].values()
    assert (circle["shape"], circle["points"]) == ("circle", [[7, 5], [9, 5]])
    await tool(ann, "Erase").click()
    await click(ann, (7, 6))
    await barn.until(lambda: not barn.gm.view["board"]["drawings"])

    before = await boards.camera(gm)
    await drag(gm, (7, 5), (5, 4), button="middle")
    await gm.mouse.wheel(0, 100)
    await boards.until(gm, f"{boards.CAMERA}.zoom < {before['zoom']}")
    await tool(gm, "Look here: bring everyone to your view").click()
    shown = await boards.camera(gm)
    assert shown["x"] > before["x"] + 1
    await boards.until(ann, f"Math.abs({boards.CAMERA}.x - {shown['x']}) < 0.01")


async def test_a_phone_moves_attacks_pans_and_pinches_by_touch(barn):
    await barn.gm.send({"type": "start"})
    ann = await barn.player(phone=True)
    await boards.swipe(ann, (await pixel_of(ann, (4.5, 4.5)), await pixel_of(ann, (7.5, 5.5))))
    await barn.until(lambda: barn["Hans"]["at"] == [7, 5])
    await ann.touchscreen.tap(*await pixel_of(ann, (7.5, 5.5)))
    await expect(ann.get_by_text("Pick a foe to attack")).to_be_visible()
    await ann.touchscreen.tap(*await pixel_of(ann, (9.5, 4.5)))
    await barn.until(lambda: barn["Hans"]["declared"])
    assert barn["Hans"]["feat"]["target"] == barn.ids["Goblin"]

    before, (x, y) = await boards.camera(ann), await pixel_of(ann, (6.5, 3.5))
    await boards.swipe(ann, ((x, y), (x + before["zoom"], y)))
    assert (await boards.camera(ann))["x"] == pytest.approx(before["x"] - 1, abs=0.05)
    await boards.swipe(ann, ((x - 30, y), (x - 60, y)), ((x + 30, y), (x + 60, y)))
    assert (await boards.camera(ann))["zoom"] == pytest.approx(before["zoom"] * 2, rel=0.05)


async def test_a_shared_screen_shows_names_and_health_follows_the_fight_and_then_rests(barn):
    await barn.add("Lurker", "raiders", [7, 5], hidden=True)
    screen = await barn.open(barn.links.spectator, reduced_motion="no-preference")
    await until_painted(screen, "Hans", "Greta", "Goblin", "Ogre", "unhurt")
    await until_token(screen, (7.5, 5.5), there=False)

    await barn.gm.send({"type": "move", "combatant": barn.ids["Ogre"], "to": [22, 14]})
    await until_token(screen, (22.5, 14.5))
    await boards.until_idle(screen)
    for cell in ((4.5, 4.5), (22.5, 14.5)):
        await until_token(screen, cell)
    await until_pixel(screen, OVERLAY, (22.5, 14.5), "a === 0")


async def test_painting_only_what_changed_gives_the_same_picture_as_painting_it_all(barn):
    await barn.gm.send({"type": "start"})
    await barn.gm.send({"type": "declare_defaults"})
    gm = await barn.open(barn.links.gm, reduced_motion="no-preference", device_scale_factor=1.5)
    hans, greta, goblin, ogre = barn.ids.values()
    await click(gm, (4.5, 4.5))
    for command in (
        {"type": "add_condition", "combatant": greta, "condition": {"name": "Entangled", "rounds": 2}},
        {"type": "update_combatant", "combatant": goblin, "name": "Goblin standard-bearer 2", "hidden": True},
        {"type": "face", "combatant": hans, "facing": 135},
        {"type": "move", "combatant": goblin, "to": [5, 4]},
        {"type": "move", "combatant": greta, "to": [4, 5]},
        {"type": "roll_initiative"},
        {"type": "resolve"},
        {"type": "harm", "combatant": goblin, "amount": 1},
        {"type": "remove_combatant", "combatant": ogre},
    ):
        await barn.gm.send(command)
        await gm.evaluate("new Promise(requestAnimationFrame)")
    await until_token(gm, (9.5, 6.5), there=False)
    await boards.until_idle(gm)
    differences = await gm.evaluate(
        """async () => {
          const canvas = document.querySelector(".board-surface").children[1];
          const read = () => {
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
            copy.fillRect(0, 0, canvas.width, canvas.height);
            copy.drawImage(canvas, 0, 0);
            return copy.getImageData(0, 0, canvas.width, canvas.height).data;
          };
          const before = read();
          canvas.getContext("2d").reset();
          canvas.dispatchEvent(new Event("contextrestored"));
          await new Promise(requestAnimationFrame);
          return read().filter((value, index) => Math.abs(value - before[index]) > 64).length;
        }"""
    )
    # The edge of a repainted area can smooth a pixel or two differently.
    assert differences < 30


async def test_the_gm_turns_a_token_by_its_handle_pans_with_space_and_changes_the_grid(barn):
    await barn.gm.send({"type": "face", "combatant": barn.ids["Hans"], "facing": 0})
    gm = await barn.open(barn.links.gm)
    await click(gm, (4.5, 4.5))
    await drag(gm, (4.5, 3.9), (6.5, 4.6))
    await barn.until(lambda: barn["Hans"]["facing"] == 90)

    before = await boards.camera(gm)
    await gm.keyboard.down("Space")
    await drag(gm, (9.5, 4.5), (8.5, 4.5))
    await gm.keyboard.up("Space")
    assert (await boards.camera(gm))["x"] == pytest.approx(before["x"] + 1, abs=0.05)

    await tool(gm, "Map and grid").click()
    await button(gm, "Hexes").click()
    await gm.get_by_label("Unit").select_option("Feet")
    await button(gm, "Save").click()
    await barn.until(lambda: barn.gm.view["board"]["grid"] == "hex")
    assert (barn.gm.view["board"]["scale"], barn.gm.view["board"]["unit"]) == (5, "ft")
    assert barn["Greta"]["at"] == [4.5, 6.062]


async def test_range_shows_while_aiming_and_movement_while_dragging(site, visit):
    links = await site.create(ruleset="brp", example="salt-gate")
    async with connect(links.gm) as gm:
        if gm.view["phase"] == "setup":
            await gm.send({"type": "start"})
        await gm.send({"type": "set_board", "scale": 20, "unit": "m"})
        everyone = gm.view["combatants"].values()
        archer = next(each for each in everyone if each["ranges"])
        foe = next(each for each in everyone if each["side"] != archer["side"])
    start, target = ([value + 0.5 for value in each["at"]] for each in (archer, foe))
    page = await visit.blank()
    await page.add_init_script(boards.WATCH_CANVASES)
    await sit(page, links.gm)
    await click(page, start)
    await page.mouse.move(*await pixel_of(page, target))
    await until_painted(page, "90 m", "200 m \N{MIDDLE DOT} range 3 of 3")
    await boards.carry(page, start, (start[0], start[1] + 2))
    await until_painted(page, f"40 m of {archer['speed'] * 20} m")


async def test_a_group_keeps_its_shape_at_the_edge_and_under_keys_on_a_russian_layout(barn):
    page = await barn.open(barn.links.gm)
    await tool(page, "Show the whole board").click()
    await drag(page, (3.2, 3.2), (5.5, 7.5))
    await drag(page, (4.5, 6.5), (0.5, 0.5))
    await barn.until(lambda: barn["Greta"]["at"] != [4, 6])
    assert (barn["Hans"]["at"], barn["Greta"]["at"]) == ([0, 0], [0, 2])

    keyboard = await page.context.new_cdp_session(page)
    undo = {"type": "keyDown", "key": "\N{CYRILLIC SMALL LETTER YA}", "code": "KeyZ", "modifiers": 2}
    await keyboard.send("Input.dispatchKeyEvent", undo)
    await barn.until(lambda: barn["Greta"]["at"] == [4, 6])


async def test_a_ruler_stays_for_the_others_until_its_owner_has_gone(barn):
    gm, ann = await barn.visit.blank(), await barn.visit.blank()
    for page in (gm, ann):
        await page.clock.install()
    await sit(ann, barn.links.player, "Ann")
    await ann.keyboard.press("m")
    await drag(ann, (5.5, 5.5), (8.5, 5.5))
    await sit(gm, barn.links.gm)
    await ann.clock.fast_forward(10_000)
    await until_pixel(gm, OVERLAY, (5.5, 5.5), "a === 255")
    await gm.clock.fast_forward(61_000)
    await tool(gm, "Zoom in").click()
    await until_pixel(gm, OVERLAY, (5.5, 5.5), "a === 255")
    await ann.close()
    await until_pixel(gm, OVERLAY, (5.5, 5.5), "a === 0")


async def test_a_gms_ruler_leaves_no_trail_that_ends_at_a_hidden_token(barn):
    await barn.add("Lurker", "foes", [8, 2], hidden=True)
    gm = await barn.visit.blank()
    await gm.clock.install()
    await sit(gm, barn.links.gm)
    await gm.keyboard.press("m")
    await gm.clock.pause_at(await gm.evaluate("Date.now() / 1000 + 60"))
    async with connect(barn.links.spectator) as watcher:
        for count, end in enumerate([(6.5, 5.5), (8.5, 2.5)], 1):
            await drag(gm, (4.5, 4.5), (7.5, 2.5), end)
            await gm.clock.run_for(400)
            await watcher.until(lambda count=count: len(watcher.signals) >= count)
        assert [signal["points"] for _, signal in watcher.signals] == [[[4.5, 4.5], [6.5, 5.5]], []]
