"""A monster with a routine and a breath weapon, from its form to its cards; conditions, saves and requests."""

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.boards import WATCH_CANVASES, click, pixel_of, until_painted
from tests.browser.pages import (
    button,
    dialog,
    dock,
    log,
    named,
    override,
    press_next,
    row,
    serious_faults,
    sheet,
    sit,
)
from tests.browser.travels import starting


async def watched(visit, link, name=None):
    page = await visit.blank()
    await page.add_init_script(WATCH_CANVASES)
    return await sit(page, link, name)


async def test_a_monster_is_made_in_the_form_and_breathes_where_the_gm_clicks(site, visit):
    links = await site.create(ruleset="low-armour")
    async with connect(links.gm) as script:
        for name, side, at in (
            ("Drake", "foes", [4, 4]),
            ("Pike", "party", [7, 4]),
            ("Ash", "party", [4, 9]),
        ):
            await script.send(
                {"type": "add_combatant", "name": name, "side": side, "at": at, "sheet": {"hp": 90}}
            )
        gm = await watched(visit, links.gm)
        await row(gm, "Drake").click()
        await button(sheet(gm), "Edit sheet").click()
        form = dialog(gm)
        for place, (name, damage) in enumerate((("claw", "1d3"), ("bite", "1d6")), 1):
            await button(form, "Add to Attacks").click()
            attack = form.get_by_role("group", name=f"Attacks {place}")
            await attack.get_by_label("Name").fill(name)
            await attack.get_by_label("Damage").fill(damage)
        await form.get_by_label("Routine").fill("2 claws, bite")
        await button(form, "Add to Actions").click()
        act = form.get_by_role("group", name="Actions 1")
        await act.get_by_label("Name").fill("Breath")
        for label, choice in (("Effect", "harm"), ("Area", "cone"), ("Save", "breath")):
            await act.get_by_label(label, exact=True).select_option(label=choice)
        for label, text in (("Amount", "3d6"), ("Size", "9"), ("Uses", "1")):
            await act.get_by_label(label, exact=True).fill(text)
        await button(form, "Save").click()

        await press_next(gm, "Start the fight")
        await button(dock(gm), "Breath").click()
        await gm.mouse.move(*await pixel_of(gm, (9, 9)))
        await until_painted(gm, "Breath · catches 0")
        await click(gm, (9, 4))
        await expect(row(gm, "Drake")).to_contain_text("Breath")
        await script.send({"type": "roll_initiative"})
        await button(gm, "Resolve the round").click()
        await expect(log(gm).locator(".is-line")).to_contain_text(["Pike"])

        await row(gm, "Drake").click()
        await expect(button(dock(gm), "Breath")).to_be_disabled()
        await button(sheet(gm), "Restore Breath").click()
        await expect(button(dock(gm), "Breath")).to_be_enabled()
        await button(gm, "Target Ash").click()
        await expect(row(gm, "Drake")).to_contain_text("Attack Ash")
        await script.send({"type": "roll_initiative"})
        await button(gm, "Resolve the round").click()
        await expect(log(gm).get_by_text("Ash with a")).to_have_count(3)


async def test_the_gm_keeps_a_condition_asks_for_a_save_and_rules_on_a_players_act(site, visit):
    links = await site.create(ruleset="brp", example="barrow-hoard")
    async with connect(links.gm) as script:
        await script.send({"type": "start"})
        gm, ann = await visit(links.gm), await watched(visit, links.player, "Ann")
        await row(gm, "Drake").click()
        await button(sheet(gm), "Condition").click()
        form = dialog(gm)
        await form.get_by_label("Condition", exact=True).fill("Frozen")
        await form.get_by_text("More", exact=True).click()
        await form.get_by_label("Cannot move").check()
        await button(form, "Add to Modifiers").click()
        await form.get_by_label("Check").select_option(label="attack")
        await form.get_by_label("Added to it").fill("-30")
        await form.get_by_label("Keep it").check()
        assert await serious_faults(gm) == []
        await button(form, "Add").click()
        await expect(sheet(gm)).to_contain_text("Frozen: cannot move, -30 to attack.")
        await until_painted(ann, "Frozen")
        await button(sheet(gm), "Condition").click()
        await expect(button(dialog(gm), "Frozen")).to_be_visible()
        await gm.keyboard.press("Escape")

        await override(gm, "Ghoul", "Ask for a save…")
        await button(dialog(gm), "Osric").click()
        await button(dialog(gm), "Roll").click()
        await expect(log(ann).get_by_text("the con save")).to_have_count(2)

        await script.sync()
        (seat,) = [id for id, each in script.view["seats"].items() if each["name"] == "Ann"]
        await script.send({"type": "assign", "combatant": named(script, "Maelis"), "seat": seat})
        await row(ann, "Maelis").click()
        await button(dock(ann), "Web").click()
        await click(ann, (13, 6))
        await expect(row(ann, "Maelis")).to_contain_text("Web")
        await script.send({"type": "roll_initiative"})
        await script.send({"type": "resolve", "all": True})
        await until_painted(ann, "Web · to round 4")
        await button(dock(ann), "Act").click()
        await dock(ann).get_by_label("Effect").select_option(label="harm")
        await dock(ann).get_by_label("Amount", exact=True).fill("99999")
        await starting(dock(ann), "Ask the GM").click()
        await expect(gm.get_by_role("region", name="Notices")).to_contain_text("harm, amount 99999")
        await button(dock(ann), "Fireball").click()
        await ann.mouse.move(*await pixel_of(ann, (12, 12)))
        await until_painted(ann, "Fireball · catches 1")
