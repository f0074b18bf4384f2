"""Published creatures and spells, from the bestiary and from a pasted stat block."""

import asyncio
from pathlib import Path

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.pages import button, dialog, row, serious_faults, sheet

STAT_BLOCK = Path(__file__).parents[1] / "rulesets" / "d20" / "stat_blocks" / "older.md"


async def test_enter_adds_a_creature_even_before_the_list_has_come(site, visit):
    page, held = await visit((await site.create(ruleset="d20")).gm), asyncio.Queue()
    await page.route("**/compendiums/bestiary", held.put)
    await button(page, "Bestiary").click()
    await page.get_by_label("Search the bestiary").fill("ogre")
    await page.keyboard.press("Enter")
    await (await held.get()).continue_()
    await expect(dialog(page)).to_contain_text("Added: 1 \N{MULTIPLICATION SIGN} Ogre")


async def test_goblins_come_from_the_bestiary_and_a_drake_is_pasted(site, visit):
    links = await site.create(ruleset="d20")
    page, asked = await visit(links.gm), []
    page.on("request", lambda request: asked.append(request.url))
    await page.reload()
    await expect(button(page, "Bestiary")).to_be_enabled()
    assert not [each for each in asked if "compendiums" in each]

    await button(page, "Bestiary").click()
    await dialog(page).get_by_label("Challenge").select_option("30")
    await expect(dialog(page).get_by_role("listitem")).to_have_count(1)
    await dialog(page).get_by_label("Challenge").select_option("")
    await page.get_by_label("Search the bestiary").fill("goblins")
    await page.get_by_label("Roll hit points").check()
    await button(page, "Add 6").click()
    await expect(dialog(page)).to_contain_text("Added: 6 \N{MULTIPLICATION SIGN} Goblin")
    await expect(dialog(page)).to_contain_text("CC BY 4.0")
    assert await serious_faults(page) == []
    await button(page, "Done").click()

    await button(page, "Import a roster").click()
    await page.get_by_label("Or paste rows").fill(STAT_BLOCK.read_text("utf-8"))
    await expect(dialog(page)).to_contain_text("Not automatic: Reed Shadow")
    await button(page, "Add 1 combatant").click()
    await row(page, "Marsh Drake").click()
    await expect(sheet(page)).to_contain_text("Among reeds")
    await button(sheet(page), "Spells").click()
    await page.get_by_label("Search the spells").fill("fireball")
    await button(dialog(page), "Fireball").click()
    await expect(button(dialog(page), "Fireball")).to_have_text("Added")

    async with connect(links.gm) as gm:
        *goblins, drake = sorted(gm.view["combatants"].values(), key=lambda each: each["name"])
    assert len(goblins) == 6 and all(2 <= each["stats"]["hp"] <= 12 for each in goblins)
    assert drake["sheet"]["acts"][-1]["amount"] == "8d6"
