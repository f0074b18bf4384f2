"""A table with real dice: each person is asked for their own rolls, and the GM corrects one of them."""

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.pages import button, dialog, enter_dice, log, next_button, press_next, serious_faults
from tests.support.real_dice import SKILLED

CAST = (("Hans", "heroes", 14), ("Greta", "heroes", 14), ("Orc", "foes", 10))


async def test_each_rolls_their_own_and_other_dice_change_the_roll_that_is_shown(site, visit):
    links = await site.create(ruleset="brp")
    async with connect(links.gm) as script:
        ids = {}
        for place, (name, side, dex) in enumerate(CAST):
            added = {"name": name, "side": side, "sheet": {**SKILLED, "dex": dex}, "at": [place + 3, 3]}
            ack = await script.send({"type": "add_combatant", "playable": side == "heroes", **added})
            ids[name] = ack.combatant
        await script.send({"type": "configure", "players_roll": True, "players_enter_dice": True})
        await script.send({"type": "configure", "gm_enters_dice": True})
        gm, ann = await visit(links.gm), await visit(links.player, name="Ann")
        bo = await visit(links.player, name="Bo")
        await button(ann, "Take Hans").click()
        await button(bo, "Take Greta").click()
        await script.send({"type": "start"})
        for actor, target in (("Hans", "Orc"), ("Greta", "Orc"), ("Orc", "Hans")):
            feat = {"type": "attack", "target": ids[target]}
            await script.send({"type": "declare", "combatant": ids[actor], "feat": feat})
        await press_next(gm, "Roll initiative")

        await press_next(ann, "Roll: for Hans")
        await expect(ann.get_by_role("textbox", name="Attack: d100 for Hans, against Orc")).to_be_focused()
        await expect(ann.get_by_role("textbox", name="for Greta")).to_have_count(0)
        assert not await serious_faults(ann)
        await bo.reload()
        await enter_dice(bo, "Attack: d100", "00")
        await expect(next_button(bo)).to_have_text("Waiting for dice: Hans")
        await enter_dice(gm, "Attack: d100 for Hans", "50")
        await expect(next_button(ann)).to_have_text("Waiting for dice: from the GM")
        await enter_dice(gm, "Parry: d100 for Orc", "37")
        await expect(log(bo)).to_contain_text("Greta fumbles")
        await expect(log(bo)).to_contain_text("Orc parries")

        await press_next(gm, "Resolve the step")
        await enter_dice(gm, "Attack: d100 for Orc", "40")
        await expect(next_button(ann)).to_have_text("Roll your dice: for Hans")
        await enter_dice(ann, "Parry: d100", "45")
        await expect(log(ann)).to_contain_text("Hans parries")

        await button(log(gm).locator(".card").filter(has_text="Hans parries"), "Correct this").click()
        await button(dialog(gm), "Other dice").click()
        await dialog(gm).get_by_label("Attack: d100 for Orc").fill("100")
        await button(dialog(gm), "See what would change").click()
        changes = dialog(gm).get_by_role("region", name="Changes")
        await expect(changes.locator("del")).to_have_text(["Orc is on target, but Hans parries."])
        await expect(changes.locator("ins")).to_contain_text(["Orc fumbles the attack"])
        await button(dialog(gm), "Correct the past").click()
        await expect(log(ann)).to_contain_text("Orc fumbles the attack")
        await expect(log(ann)).to_contain_text("Orc parries")
