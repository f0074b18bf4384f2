"""Getting in, staying in, and coming back."""

import asyncio
import re
from contextlib import closing, suppress
from datetime import date

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.pages import (
    LAN_HOST,
    button,
    choose_from_menu,
    confirm,
    connection,
    dialog,
    log,
    row,
    say,
    sit,
    waiting,
)
from tests.support.servers import RedisProcess, ServerProcess


async def test_a_host_makes_renames_archives_and_deletes_a_fight(site, visit):
    page = await visit.blank()
    await page.goto(site.url)
    await page.get_by_label("host key").fill("not the key")
    await button(page, "Enter").click()
    await expect(page.get_by_role("alert")).to_be_visible()
    await expect(button(page, "New fight")).to_have_count(0)
    await page.get_by_label("host key").fill(f"{site.url}/#/host/{site.host_key}")
    await button(page, "Enter").click()

    await button(page, "New fight").click()
    assert site.host_key not in page.url
    await dialog(page).get_by_label("Name").fill("Ford")
    await dialog(page).get_by_label("Totte").check()
    await dialog(page).get_by_text("Options and House values").click()
    await dialog(page).get_by_label("Moderate penalty").fill("3")
    await confirm(page, "Create the fight")
    await expect(page.get_by_role("heading", name="Ford")).to_be_visible()
    async with site.http(site.host_key) as http:
        [listed] = [each for each in (await http.get("api/encounters")).json() if each["name"] == "Ford"]
        exported = await http.get("api/table/export", headers={"Authorization": f"Bearer {listed['gm']}"})
    async with connect(site.link(listed["gm"])) as script:
        assert script.view["options"]["moderate_penalty"] == 3

    await page.go_back()
    await choose_from_menu(page, "Rename", "More for Ford")
    await dialog(page).get_by_label("Name").fill("Weir")
    await confirm(page, "Rename")
    await choose_from_menu(page, "Archive", "More for Weir")
    await page.get_by_text("Archived (1)").click()
    await choose_from_menu(page, "Delete", "More for Weir")
    await confirm(page, "Delete")
    await expect(page.get_by_text("Weir")).to_have_count(0)

    async with page.expect_file_chooser() as chooser:
        await button(page, "Import a fight").click()
    file = {"name": "ford.fraylog", "mimeType": "application/octet-stream", "buffer": exported.content}
    await (await chooser.value).set_files(file)
    await expect(page.get_by_role("heading", name="Ford")).to_be_visible()


async def test_tabs_of_one_browser_keep_their_own_roles_across_a_reload(site, visit):
    links = await site.create(example="toll-bridge")
    gm = await visit(links.gm)
    ann = await sit(await gm.context.new_page(), links.player, "Ann")
    await button(ann, "Take Maren").click()
    await expect(row(ann, "Maren")).to_contain_text("you")
    for page in (gm, ann):
        await page.reload()
    await expect(row(ann, "Maren")).to_contain_text("you")
    await expect(button(gm, "Add combatant")).to_be_visible()

    again = await gm.context.new_page()
    await again.goto(links.player)
    await button(again, "Continue as Ann").click()
    await expect(row(again, "Maren")).to_contain_text("you")


async def test_a_lost_seat_is_given_back_by_the_gm_and_a_removed_one_is_told(site, visit):
    links = await site.create(example="toll-bridge")
    gm = await visit(links.gm)
    async with connect(links.player, name="Ann") as before:
        maren = next(iter(before.view["combatants"]))
        await before.send({"type": "claim", "combatant": maren})

    ann = await visit.blank()
    await ann.goto(links.player)
    await button(ann, "I am Ann").click()
    await button(gm, "Refuse").click()
    await expect(ann.get_by_role("alert")).to_contain_text("GM")
    await ann.goto(links.player)
    await button(ann, "I am Ann").click()
    await button(gm, "Allow").click()
    await expect(row(ann, "Maren")).to_contain_text("you")

    async with connect(links.gm) as script:
        await script.send({"type": "remove_seat", "seat": before.seat})
    await expect(ann.get_by_role("heading", name="This table is closed to you")).to_be_visible()


async def test_a_seat_is_found_through_old_and_new_invitations_and_asked_back_when_taken(site, visit):
    links = await site.create(example="toll-bridge")
    gm, ann = await visit(links.gm), await visit(links.player, name="Ann")
    await button(ann, "Take Maren").click()
    await expect(row(ann, "Maren")).to_contain_text("you")

    laptop = await visit.blank()
    await laptop.goto(links.player)
    await button(laptop, "I am Ann").click()
    await button(gm, "Allow").click()
    await expect(ann.get_by_text("taken up on another device")).to_be_visible()
    await button(ann, "I am Ann").click()
    await button(gm, "Allow").click()
    await expect(row(ann, "Maren")).to_contain_text("you")

    async with connect(links.gm) as script:
        renewed = await script.ask({"type": "renew_link", "link": "player"})
    old, new = await ann.context.new_page(), await ann.context.new_page()
    await old.goto(links.player)
    await new.goto(site.link(renewed["player"]))
    await button(new, "Continue as Ann").click()
    for page in (old, new):
        await expect(row(page, "Maren")).to_contain_text("you")


async def test_the_start_page_lists_and_searches_fights_and_outlasts_the_server(visit, tmp_path):
    with ServerProcess(tmp_path) as server:
        async with server.http(server.host_key) as host:
            for number in range(45):
                name = "Fórd" if number == 7 else f"Fight {number}"
                await host.post("api/encounters", json={"name": name, "ruleset": "totte"})
        page = await visit.blank()
        await page.goto(f"{server.url}/#/host/{server.host_key}")
        await expect(page.locator(".fight")).to_have_count(40)
        await expect(button(page, "More for Fight 44")).to_be_visible()
        await button(page, "Show all 45").click()
        await expect(button(page, "More for Fight 0")).to_be_visible()
        await expect(button(page, "Show all 45")).to_have_count(0)

        await page.get_by_label("Search fights").fill("TOTTE ford")
        await expect(page.locator(".fight")).to_have_text([re.compile(f"Fórd.*{date.today().year}")])

        await page.locator(".fight").first.click()
        await expect(connection(page)).to_have_text("Live")
        server.kill()
        await page.go_back()
        await expect(page.get_by_text("The server does not answer")).to_be_visible()
        server.start()
        await expect(button(page, "New fight")).to_be_enabled()
        await expect(page.locator(".fight")).to_have_count(40)


async def test_plain_http_on_a_lan_works_and_nothing_comes_from_another_host(site, visit):
    links = await site.create(example="toll-bridge")
    page = await visit.blank()
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("websocket", lambda socket: addresses.append(socket.url))
    await sit(page, links.player.replace("127.0.0.1", LAN_HOST), "Ann")
    assert not await page.evaluate("isSecureContext")

    await button(page, "Take Maren").click()
    await say(page, "/roll 2d1+3")
    await expect(log(page)).to_contain_text("Ann rolls 2d1+3: 5")
    assert {address.split("/")[2] for address in addresses} == {f"{LAN_HOST}:{site.port}"}


async def test_a_link_that_dies_in_silence_shows_offline_and_then_gives_the_same_seat(site, visit):
    links = await site.create(example="toll-bridge")
    page = await visit.blank()
    silent = False

    def carry(near):
        far = near.connect_to_server()
        far.on_message(lambda message: silent or near.send(message))

    await page.clock.install()
    await page.route_web_socket("**/ws", carry)
    await sit(page, links.player, "Ann")
    await button(page, "Take Maren").click()
    await expect(row(page, "Maren")).to_contain_text("you")

    # The server still gets the line and stores it; only its answers are lost.
    silent = True
    await say(page, "Once only")
    await page.clock.run_for(8000)
    await expect(connection(page)).to_have_text("Offline")
    silent = False
    await page.clock.run_for(20_000)
    await expect(connection(page)).to_have_text("Live")
    await say(page, "Back")
    await expect(log(page)).to_contain_text("Back")
    await expect(log(page).get_by_text("Once only")).to_have_count(1)
    await expect(row(page, "Maren")).to_contain_text("you")


async def test_people_see_that_redis_is_away_and_what_they_said_meanwhile_arrives(visit, tmp_path):
    with RedisProcess(tmp_path / "redis") as redis, ServerProcess(tmp_path, redis_url=redis.url) as server:
        gm = await visit((await server.create()).gm)
        redis.kill()
        await say(gm, "Anyone?")
        await expect(connection(gm)).to_have_text("Not saving")
        await expect(waiting(gm)).to_contain_text("Anyone?")
        redis.start()
        await expect(connection(gm)).to_have_text("Live")
        await expect(waiting(gm)).to_have_count(0)
        await expect(log(gm).get_by_text("Anyone?")).to_have_count(1)


async def test_the_page_works_under_a_sub_path(site, visit):
    outside = []

    async def pump(reader, writer):
        with suppress(ConnectionError), closing(writer):
            while data := await reader.read(65536):
                outside.extend(re.findall(rb"^(?:GET|POST) /(?!rpg/)\S*", data))
                writer.write(re.sub(rb"^(GET|POST) /rpg/", rb"\1 /", data))

    async def carry(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", site.port)
        await asyncio.gather(pump(near_reader, far_writer), pump(far_reader, near_writer))

    async with await asyncio.start_server(carry, "127.0.0.1", 0) as proxy:
        base = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/rpg/"
        gm = await visit.blank()
        await gm.goto(f"{base}#/host/{site.host_key}")
        await gm.get_by_role("button", name="Three travellers").click()
        await button(gm, "Add combatant").click()
        await expect(dialog(gm).get_by_text("Melee attack")).to_be_visible()
        assert gm.url == f"{base}#/table"
        await gm.context.close()
    assert outside == []
