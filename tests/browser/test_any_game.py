"""A group whose game has no ruleset."""

import re

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.pages import (
    button,
    choose_from_menu,
    confirm,
    connection,
    dialog,
    log,
    named,
    override,
    row,
    serious_faults,
    sheet,
    show_panel,
)
from tests.browser.travels import downloaded


async def test_a_percentile_table_is_played_from_its_sheets_and_its_set_up_travels_as_a_file(site, visit):
    links = await site.create(ruleset="any", example="bonded-store")
    async with connect(links.gm) as script:
        gm, bo = await visit(links.gm), await visit(links.player, name="Bo", phone=True)
        doctor = named(script, "Doctor")
        await script.until(lambda: len(script.view["seats"]) == 2)
        await script.send({"type": "assign", "combatant": doctor, "seat": [*script.view["seats"]][-1]})
        rolls = [{"name": "Acid", "roll": "d1+POW/20"}]
        await script.send({"type": "update_combatant", "combatant": doctor, "sheet": {"rolls": rolls}})
        await script.send({"type": "start"})
        await script.send({"type": "roll_initiative"})

        await show_panel(bo, "Sheet")
        await bo.get_by_label("Change Sanity by").fill("2d1+3")
        await button(bo, "Take from Sanity").click()
        await button(sheet(bo), "Sanity 60").click()
        await expect(bo.get_by_title("Open the log")).to_contain_text("Doctor rolls Sanity and")
        await button(sheet(bo), "Acid").click()
        assert await serious_faults(bo) == []

        await override(gm, "Smuggler", "Ask for a save")
        await dialog(gm).get_by_label("Save", exact=True).select_option("POW")
        await confirm(gm, "Roll")
        await expect(log(gm)).to_contain_text(re.compile("Smuggler (passes|fails) the POW save"))
        await button(gm, "Harm Smuggler by 4").click()
        await expect(row(gm, "Smuggler")).to_contain_text("HP 3")

        await choose_from_menu(gm, "Settings")
        _, path = await downloaded(gm, button(gm, "Save as a file").click())
        await gm.goto(f"{site.url}/#/host/{site.host_key}")
        await gm.get_by_role("button", name="New fight").first.click()
        async with gm.expect_file_chooser() as choosing:
            await button(gm, "Load a file").click()
        await (await choosing.value).set_files(path)
        await expect(gm.get_by_label("Any other game")).to_be_checked()
        async with gm.expect_response("**/api/encounters") as creating:
            await button(gm, "Create the fight").click()
        await expect(connection(gm)).to_have_text("Live")
        async with connect(site.link((await (await creating.value).json())["gm"])) as copy:
            for key in ("options", "kept_conditions"):
                assert copy.view[key] == script.view[key]
