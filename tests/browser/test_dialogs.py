"""Inviting, people, settings, rosters, the library, forecasts and the calculator."""

import json

from playwright.async_api import expect

from fraylog.client import connect, split_link
from tests.browser.pages import LAN_HOST, button, choose_from_menu, dialog, row, serious_faults
from tests.browser.travels import downloaded, from_history, pasted, started


async def test_no_link_shows_until_asked_and_copying_works_on_plain_http(site, visit):
    links = await site.create(example="toll-bridge")
    page = await visit(links.gm)
    await button(page, "Invite").click()
    await expect(dialog(page)).to_contain_text("only work on this computer")
    for link in (links.gm, links.player, links.spectator):
        assert split_link(link)[1] not in await page.content() + page.url
    await button(page, "Show link for players").click()
    await expect(dialog(page).get_by_role("img", name="QR code")).to_be_visible()
    await expect(dialog(page)).to_contain_text(links.player)
    assert await serious_faults(page) == []
    await button(page, "Renew link for players").click()
    await button(page, "Renew").click()
    await expect(page.locator(".shown-link")).not_to_contain_text(links.player)
    renewed = await page.locator(".shown-link code").text_content()
    async with connect(renewed, name="Ann"):
        await expect(dialog(page)).to_contain_text("Joined: Ann")

    lan = await visit(links.gm.replace("127.0.0.1", LAN_HOST))
    assert await lan.evaluate("navigator.clipboard") is None
    await button(lan, "Invite").click()
    await button(lan, "Copy link for players").click()
    assert await pasted(lan) == renewed.replace("127.0.0.1", LAN_HOST)


async def test_the_gm_hands_over_views_as_lets_back_in_promotes_and_removes(site, visit):
    async with started(site) as fight, connect(fight.links.player, name="Ann") as ann:
        await fight.do("update_combatant", "Poacher", hidden=True)
        page = await visit(fight.links.gm)
        await choose_from_menu(page, "People")
        await choose_from_menu(page, "Maren", "Hand over to Ann")
        await expect(button(page, "Take Maren back")).to_be_visible()
        assert await serious_faults(page) == []
        async with page.context.expect_page() as opened:
            await button(page, "View as Ann").click()
        look = await opened.value
        await expect(look.get_by_text("You see what Ann sees")).to_be_visible()
        await expect(row(look, "Poacher")).to_have_count(0)

        await look.goto(fight.links.player)
        await button(look, "I am Ann").click()
        await button(dialog(page), "Allow").click()
        await expect(row(look, "Maren")).to_contain_text("you")

        await choose_from_menu(page, "Make a second GM", "More for Ann")
        await button(page, "Make a GM").click()
        await expect(row(look, "Poacher")).to_be_visible()
        await choose_from_menu(page, "Remove from the table", "More for Ann")
        await button(page, "Remove").click()
        await fight.gm.until(lambda: ann.seat not in fight.gm.view["seats"], 20)


async def test_settings_are_saved_and_the_party_moves_on_rested(site, visit):
    async with started(site) as fight:
        await fight.do("harm", "Maren", amount=3)
        page = await visit(fight.links.gm, phone=True)
        await choose_from_menu(page, "Settings")
        await page.get_by_label("Name of the fight").fill("The ford")
        await page.get_by_label("Players roll", exact=True).check()
        await page.get_by_label("Spectator delay").fill("30")
        await page.get_by_label("Artillery damage").fill("11")
        assert await serious_faults(page) == []
        await button(page, "Save").tap()
        await fight.gm.until(lambda: fight.gm.view["name"] == "The ford", 20)
        settings = fight.gm.view["settings"]
        assert (settings["players_roll"], settings["spectator_delay_s"]) == (True, 30)
        assert 11 in fight.gm.view["options"].values()

        await fight.gm.send({"type": "end"})
        await choose_from_menu(page, "Next fight with this party")
        await page.get_by_label("Name of the next fight").fill("The mill")
        await page.get_by_label("They rest first").check()
        await button(page, "Move on").tap()
        await expect(page.get_by_role("heading", level=1)).to_have_text("The mill")
        await button(page, "Fight").tap()
        await expect(row(page, "Maren")).to_contain_text("unhurt")
        await expect(row(page, "Thug")).to_have_count(0)


async def test_a_roster_is_previewed_added_as_one_step_exported_and_kept_in_the_library(site, visit):
    links = await site.create(ruleset="totte")
    page = await visit(links.gm)
    await button(page, "Import a roster").click()
    await page.get_by_label("Or paste rows").fill("name\tside\tweapon\nOrc\tfoes\tspoon\nElf\tfoes\tdagger")
    await expect(dialog(page).get_by_role("alert")).to_contain_text("spoon")
    await expect(button(dialog(page), "Add")).to_be_disabled()
    rows = "name;side;weapon;XP\n" + "".join(f"Orc {number};foes;battle axe;5\n" for number in range(10))
    async with page.expect_file_chooser() as chooser:
        await page.get_by_text("Choose or drop a file").click()
    await (await chooser.value).set_files(
        {"name": "orcs.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    await expect(dialog(page)).to_contain_text("left out: XP")
    assert await serious_faults(page) == []
    await button(page, "Add 10 combatants").click()
    await expect(button(page, "Undo: add Orc 0 and 9 more")).to_be_visible()

    await button(page, "Import a roster").click()
    _, export = await downloaded(page, button(page, "Export as JSON").click())
    assert "Orc 9" in json.dumps(json.loads(export.read_text()))
    _, template = await downloaded(page, button(page, "Download the template").click())
    assert "weapon" in template.read_text().lower()
    await page.keyboard.press("Escape")

    await button(page, "Library").click()
    await choose_from_menu(page, "Orc 3", "Save one from this fight")
    await button(page, "Add Orc 3").dblclick()
    async with connect(links.gm) as gm:
        await gm.until(lambda: len(gm.view["combatants"]) == 12, 20)
        everyone = gm.view["combatants"].values()
        assert len({each["name"] for each in everyone}) == len({tuple(each["at"]) for each in everyone}) == 12
        orc = next(id for id, each in gm.view["combatants"].items() if each["name"] == "Orc 3")
        await gm.send({"type": "update_combatant", "combatant": orc, "notes": "Limps"})
    await button(page, "Save one from this fight").click()
    await page.get_by_role("menuitem", name="Orc 3").first.click()
    await button(page, "Replace").click()
    await expect(dialog(page).get_by_role("listitem")).to_contain_text(["Limps"])
    await button(page, "Forget Orc 3").click()
    await button(page, "Forget").click()
    await expect(button(page, "Add Orc 3")).to_have_count(0)


async def test_a_forecast_starts_from_the_moment_on_screen_and_can_be_stopped(site, visit):
    async with started(site) as fight:
        for name in ("Toll-keeper", "Thug", "Thug 2", "Brother Odo", "Wren", "Poacher"):
            await fight.do("harm", name, amount=99)
        page = await visit(fight.links.gm)
        await button(page, "One step back").click()
        await expect(row(page, "Poacher")).to_contain_text("unhurt")
        await from_history(page, "Forecast")
        falls = page.get_by_role("region", name="Chance to fall")
        await expect(falls.locator("bdi")).to_have_count(2)
        await expect(falls).to_contain_text("Poacher")
        assert await serious_faults(page) == []
        await button(page, "Play 10,000 fights").click()
        await expect(dialog(page)).not_to_contain_text("From 1,000 fights")
        await button(page, "Stop").click()
        await expect(button(page, "Play 10,000 fights")).to_be_visible()
        await expect(falls).to_contain_text("Poacher")

        await page.keyboard.press("Escape")
        await page.keyboard.press("?")
        await expect(dialog(page)).to_contain_text("Undo, or take back")
        assert await serious_faults(page) == []


async def test_the_calculator_gives_stats_for_every_ruleset_without_a_key(site, visit):
    page = await visit.blank(phone=True)
    await page.goto(site.url)
    await page.get_by_role("link", name="Sheet calculator").click()
    stats = page.get_by_role("region", name="Derived stats")
    for each in await (await page.request.get(f"{site.url}/api/rulesets")).json():
        async with page.expect_response(f"**/rulesets/{each['id']}/stats") as derived:
            await page.get_by_role("link", name=each["name"], exact=True).click()
        assert (await derived.value).ok
        await expect(stats.locator("dd").first).to_be_visible()
        assert await page.evaluate("document.documentElement.scrollWidth") == 390
    await page.get_by_role("link", name="Totte").click()
    await page.get_by_label("Dexterity").fill("1")
    await expect(stats.locator("dd").first).to_be_visible()
    clumsy = await stats.text_content()
    await page.get_by_label("Dexterity").fill("6")
    await expect(stats).not_to_have_text(clumsy)
    assert await serious_faults(page) == []
