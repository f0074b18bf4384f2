"""Forms drawn from schemas, and the GM's last word on a combatant."""

import io

import pytest
from PIL import Image
from playwright.async_api import expect

from fraylog.client import connect
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from tests.browser.pages import button, confirm, dialog, dock, log, named, override, press_next, row, sheet


def stat(within, name):
    return within.locator(".stats > div").filter(has_text=name).locator("dd")


async def test_combatants_are_added_with_live_stats_and_a_weapon_of_their_own(site, visit):
    links = await site.create()
    async with connect(links.gm) as script:
        gm = await visit(links.gm)
        await press_next(gm, "Add a combatant")
        form = dialog(gm)
        await form.get_by_label("Name", exact=True).fill("Bert")
        await form.get_by_label("How many").fill("2")
        await form.get_by_label("Dexterity").fill("5")
        await form.get_by_label("Melee", exact=True).fill("4")
        await form.get_by_label("Weapon", exact=True).select_option(label="Custom…")
        await form.locator(".nested").get_by_label("Melee").fill("2")
        await expect(stat(form, "Melee attack")).to_have_text("11")
        await form.get_by_label("Body size").clear()
        await form.get_by_label("Body size").press_sequentially("-1")

        for _ in range(2):
            await button(form, "Add to Armor").click()
        await expect(form.get_by_role("alert")).to_contain_text("helm")
        await button(form, "Remove Armor 2").click()
        await confirm(gm, "Add 2")

        await script.sync()
        first, second = script.view["combatants"].values()
        assert (first["name"], second["name"]) == ("Bert", "Bert 2")
        assert first["at"] != second["at"]
        assert (first["sheet"]["size"], first["sheet"]["weapon"]["melee"]) == (-1, 2)
        assert len(first["sheet"]["armor"]) == 1


@pytest.mark.parametrize("ruleset", ruleset_ids())
async def test_every_ruleset_s_presets_and_feats_go_through_their_forms(site, visit, ruleset):
    rules = open_rulebook(ruleset).ruleset
    links = await site.create(ruleset=ruleset, example=rules.examples[0].id)
    async with connect(links.gm) as script:
        await script.send({"type": "start"})
        gm = await visit(links.gm)
        options = script.view["options"]
        preset = [
            each for each in rules.presets if all(options[key] == each.options[key] for key in each.options)
        ][-1]
        await button(gm, "Add combatant").click()
        await button(dialog(gm), preset.name).click()
        await dialog(gm).get_by_label("Name", exact=True).first.fill("Newcomer")
        await confirm(gm, "Add")
        await script.sync()
        stored = script.view["combatants"][named(script, "Newcomer")]["sheet"]
        assert stored == open_rulebook(ruleset).read_sheet(preset.sheet, options)

        if script.view["next"]["by_turns"]:
            return
        kinds = dock(gm).get_by_role("group", name="Kind of feat").get_by_role("button")
        feats = open_rulebook(ruleset).schemas()["feats"]
        usual = [feat for feat in feats if not (feat["gm_only"] or feat["occasional"])]
        await expect(kinds).to_have_count(len(usual) + len(stored["acts"]))
        for kind in await kinds.all():
            await kind.dispatch_event("click")
        await button(dock(gm), "Attack").click()
        await dock(gm).get_by_role("button", name="Declare: Attack").click()
        await expect(row(gm, "Newcomer")).to_contain_text("Attack")


async def test_the_gm_overrides_whatever_the_rules_decide(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as script:
        await script.send({"type": "start"})
        await script.send({"type": "roll_initiative"})
        gm = await visit(links.gm)
        id = named(script, "Thug")

        async def thug(key):
            await script.sync()
            return script.view["combatants"][id][key]

        await row(gm, "Thug").click()
        await button(gm, "Harm 3").click()
        await button(gm, "Heal 1").click()
        await script.until(lambda: [w["amount"] for w in script.view["combatants"][id]["wounds"]] == [2])
        await override(gm, "Thug", "Edit wounds")
        await dialog(gm).get_by_role("spinbutton").fill("1")
        await confirm(gm, "Save")
        assert [wound["amount"] for wound in await thug("wounds")] == [1]

        await button(sheet(gm), "Condition").click()
        await dialog(gm).get_by_label("Condition", exact=True).fill("dazed")
        await dialog(gm).get_by_label("Rounds").fill("2")
        await confirm(gm, "Add")
        await button(sheet(gm), "Remove dazed, 2 rounds").click()
        await expect(row(gm, "Thug")).not_to_contain_text("dazed")

        await override(gm, "Thug", "Modify the next check")
        await dialog(gm).get_by_role("spinbutton").fill("-2")
        await confirm(gm, "Add")
        await expect(sheet(gm)).to_contain_text("2 to the next attack")
        await override(gm, "Thug", "Change initiative")
        await dialog(gm).get_by_role("spinbutton").fill("0")
        await confirm(gm, "Save")
        await expect(gm.locator("[aria-current=step]")).to_contain_text("Thug")

        await override(gm, "Thug", "Procedure")
        await button(dialog(gm), "Set grip").click()
        await dialog(gm).get_by_label("Who is held").select_option(label="Wren")
        await dialog(gm).get_by_label("Penalty").fill("4")
        await confirm(gm, "Do it now")
        await row(gm, "Wren").click()
        await expect(stat(sheet(gm), "Penalty")).to_have_text("4")

        await override(gm, "Thug", "Mark as fled")
        await expect(log(gm)).to_contain_text("Thug flees.")
        await override(gm, "Thug", "Duplicate")
        await expect(sheet(gm).get_by_role("heading")).to_have_text("Thug 3")
        await override(gm, "Thug 3", "Remove from the fight")
        await expect(row(gm, "Thug 3")).to_have_count(0)


async def test_a_player_fills_in_their_sheet_and_sees_only_what_the_gm_shows(site, visit):
    links = await site.create(example="toll-bridge")
    gm = await visit(links.gm)
    ann = await visit(links.player, name="Ann")

    await button(gm, "Give Ann a new combatant").click()
    await button(ann, "Fill in your sheet").click()
    await dialog(ann).get_by_label("Name", exact=True).fill("Annika")
    await dialog(ann).get_by_label("Strength").fill("6")
    await confirm(ann, "Save")
    await row(gm, "Annika").click()
    await expect(sheet(gm)).to_contain_text("Strength 6")
    await override(gm, "Wren", "Hand to a player")
    await dialog(gm).get_by_label("Played by").select_option(label="Ann")
    await confirm(gm, "Hand over")
    await expect(row(ann, "Wren")).to_contain_text("you")

    await row(gm, "Poacher").click()
    await button(gm, "Edit sheet").click()
    await dialog(gm).get_by_label("Sheet open to all").uncheck()
    await dialog(gm).get_by_text("False name, token size").click()
    await dialog(gm).get_by_label("False name").fill("A shape")
    await dialog(gm).get_by_label("Notes").fill("Maren's brother")
    await confirm(gm, "Save")
    await expect(sheet(gm)).to_contain_text("Maren's brother")
    await row(ann, "A shape").click()
    await expect(sheet(ann)).to_contain_text("The sheet is secret.")
    await button(sheet(gm), "Hide").click()
    await expect(row(ann, "A shape")).to_have_count(0)


async def test_a_player_s_picture_shows_for_all_and_a_pause_stops_their_edits(site, visit):
    links = await site.create(example="toll-bridge")
    gm = await visit(links.gm)
    ann = await visit(links.player, name="Ann")
    await button(ann, "Take Maren").click()
    portrait = io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(portrait, "PNG")

    async with ann.expect_file_chooser() as chooser:
        await override(ann, "Maren", "Choose a picture")
    await (await chooser.value).set_files(
        {"name": "m.png", "mimeType": "image/png", "buffer": portrait.getvalue()}
    )
    await expect(row(gm, "Maren").locator("img")).to_have_js_property("naturalWidth", 64)

    await button(gm, "Pause the game").click()
    await expect(ann.get_by_role("region", name="Notices")).to_contain_text("paused")
    await expect(button(ann, "Edit sheet")).to_have_count(0)
    await button(gm, "Resume").click()
    await expect(button(ann, "Edit sheet")).to_be_visible()
