"""Correcting the past."""

import re

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.boards import drag
from tests.browser.pages import button, confirm, dialog, log, named, row, serious_faults, sheet
from tests.browser.travels import apply_correction, downloaded, from_history, play_round, started, starting


async def preview(page):
    await button(dialog(page), "See what would change").click()
    await expect(dialog(page).get_by_role("region", name="Changes")).to_be_visible()


async def test_a_sheet_edit_is_true_since_round_one_and_one_click_undoes_it(site, visit):
    async with started(site) as fight:
        first = await play_round(fight.gm)
        await play_round(fight.gm)
        was = fight.of("Thug")["sheet"]["dexterity"]
        page = await visit(fight.links.gm)
        await row(page, "Thug").click()
        await starting(sheet(page), "Edit").click()
        await dialog(page).get_by_label("Dexterity").fill(str(was + 1))
        await dialog(page).get_by_label("True since").check()
        await preview(page)
        await fight.gm.sync()
        assert fight.of("Thug")["sheet"]["dexterity"] == was
        await apply_correction(page)
        await expect(page.get_by_role("dialog")).to_have_count(0)

        await fight.gm.sync()
        marks = (await fight.gm.ask({"type": "timeline"}))["marks"]
        assert marks[1]["seq"] > first.seq
        then = await fight.gm.view_at(marks[1]["seq"])
        assert (then["round"], then["combatants"][fight.ids["Thug"]]["sheet"]["dexterity"]) == (2, was + 1)
        await button(page, "Undo it").click()
        await fight.gm.until(lambda: fight.of("Thug")["sheet"]["dexterity"] == was, 20)
        assert fight.gm.view["round"] == 3


async def test_harm_is_changed_from_the_log_and_a_move_from_the_list_on_a_phone(site, visit):
    async with started(site) as fight:
        await fight.do("move", "Maren", to=[1, 1])
        await fight.do("harm", "Thug", amount=99)
        await play_round(fight.gm)
        page = await visit(fight.links.gm, phone=True)
        await button(page, "Log").tap()
        await button(log(page).locator(".card", has_text="Thug is harmed"), "Correct this").tap()
        await dialog(page).get_by_label("Amount").fill("1")
        assert await serious_faults(page) == []
        await preview(page)
        await expect(dialog(page)).to_contain_text("Thug is still standing")
        assert await serious_faults(page) == []
        await apply_correction(page)

        await button(page, "Board").tap()
        await from_history(page, "Correct the past")
        await starting(dialog(page), "Move Maren").tap()
        await dialog(page).get_by_label("Cells from the left").fill("3")
        await preview(page)
        await button(dialog(page), "Correct the past").tap()
        await fight.gm.until(lambda: fight.of("Maren")["at"] == [3, 1], 20)
        assert not fight.of("Thug")["out"]


async def test_a_feat_is_inserted_and_its_dice_are_changed(site, visit):
    async with started(site) as fight:
        await play_round(fight.gm)
        page = await visit(fight.links.gm)
        await from_history(page, "Correct the past")
        await starting(dialog(page), "Roll initiative").click()
        await button(page, "Insert before").click()
        await dialog(page).get_by_label("Who").select_option(label="Maren")
        await dialog(page).get_by_label("Target", exact=True).select_option(label="Thug")
        await preview(page)
        await expect(dialog(page)).to_contain_text(re.compile("Maren (hits|misses) Thug"))
        await apply_correction(page)

        blow = (
            log(page)
            .locator(".card:not(.undone)")
            .filter(has=page.get_by_text("Maren"))
            .filter(has_text="Thug with")
        )
        await button(blow, "Correct this").click()
        await button(dialog(page), "Other dice").click()
        await dialog(page).get_by_label("Attack: d8 for Maren").fill("1 4")
        await preview(page)
        await button(dialog(page), "Correct the past").click()
        await expect(page.get_by_role("dialog")).to_have_count(0)
        await expect(blow).to_have_count(1)
        await blow.locator(".card-line").click()
        await expect(blow.locator(".die.real").first).to_have_text("1")


async def test_the_preview_names_what_is_left_out_and_what_is_revealed(site, visit):
    async with started(site) as fight:
        extra = (await fight.gm.send({"type": "add_combatant", "name": "Dog", "side": "bandits"})).combatant
        await fight.gm.send({"type": "harm", "combatant": extra, "amount": 1})
        await fight.do("update_combatant", "Poacher", hidden=True)
        page = await visit(fight.links.gm)
        await from_history(page, "Correct the past")
        await starting(dialog(page), "Add Dog").click()
        await button(page, "Drop it").click()
        await preview(page)
        await expect(dialog(page).get_by_role("region", name="left out")).to_contain_text("harm Dog by 1")
        await button(dialog(page), "Back").click()
        await button(dialog(page), "Cancel").click()

        await starting(dialog(page), "Hide Poacher").click()
        await button(page, "Drop it").click()
        await preview(page)
        await expect(dialog(page)).to_contain_text("shows the players something that is hidden")
        await button(page, "Reveal it and correct the past").click()
        await fight.gm.until(lambda: not fight.of("Poacher")["hidden"], 20)


async def test_shared_points_and_a_whole_groups_feat_are_corrected(site, visit):
    links = await site.create(ruleset="tnt", example="troll-ferry")
    async with connect(links.gm) as gm:
        hero, troll = named(gm, "Brannoc"), named(gm, "Ferry troll")
        friend = (await gm.send({"type": "duplicate", "combatant": hero})).combatant
        await gm.send({"type": "start"})
        attack = {"type": "declare", "feat": {"type": "attack", "target": troll}}
        await gm.send({"type": "batch", "commands": [{**attack, "combatant": id} for id in (hero, friend)]})
        await gm.send({"type": "roll_initiative"})
        await gm.send({"type": "set_initiative", "combatant": hero, "value": 99})
        await gm.send({"type": "resolve", "ask": [hero]})
        total = gm.view["order"][0][0]["question"]["total"]
        await gm.send({"type": "choose", "combatant": hero, "choice": {troll: total}})

        page = await visit(links.gm)
        await from_history(page, "Correct the past")
        await starting(dialog(page), "Choose for Brannoc").click()
        await dialog(page).get_by_label("Attack Ferry troll").fill("0")
        await dialog(page).get_by_label("Defend").fill(str(total))
        await expect(dialog(page)).to_contain_text(f"{total} of {total} are shared out")
        await preview(page)
        await apply_correction(page)
        await gm.sync()
        assert (await gm.ask({"type": "actions"}))["actions"][-1]["command"]["choice"]["defense"] == total

        await from_history(page, "Correct the past")
        await starting(dialog(page), "Declare attack").click()
        await button(dialog(page).get_by_role("group", name="The whole group"), "Wait").click()
        await preview(page)
        await button(dialog(page), "Correct the past").click()
        await gm.until(lambda: gm.view["combatants"][friend]["feat"]["type"] == "wait", 20)
        assert gm.view["combatants"][hero]["feat"]["type"] == "wait"


async def test_a_saved_edit_is_made_true_since_its_combatant_joined(site, visit):
    async with started(site) as fight:
        await play_round(fight.gm)
        dog = (await fight.gm.send({"type": "add_combatant", "name": "Dog", "side": "bandits"})).combatant
        second = await play_round(fight.gm)
        await fight.gm.send({"type": "update_combatant", "combatant": dog, "sheet": {"dexterity": 7}})
        page = await visit(fight.links.gm)
        await row(page, "Dog").click()
        await starting(sheet(page), "Edit").click()
        await dialog(page).get_by_label("True since").check()
        await preview(page)
        await expect(dialog(page)).to_contain_text("joins only now")
        await apply_correction(page)
        then = await fight.gm.ask({"type": "moment", "seq": second.seq, "follow": True})
        assert then["view"]["combatants"][dog]["sheet"]["dexterity"] == 7


async def test_a_drawing_is_dragged_and_fog_drawings_the_board_and_options_have_forms(site, visit):
    async with started(site) as fight:
        gm, circle = fight.gm, {"shape": "circle", "points": [[8, 4], [9, 4]]}
        await gm.send({"type": "draw", "drawing": circle})
        await gm.send({"type": "paint_fog", "rectangles": [[0, 0, 1, 1]], "cover": True})
        await gm.send({"type": "set_board", "columns": 20})
        await gm.send({"type": "set_options", "options": {}})
        page = await visit(fight.links.gm)

        def drawing():
            return next(iter(gm.view["board"]["drawings"].values()))

        await drag(page, (8, 4), (10, 5))
        await gm.until(lambda: drawing()["points"] == [[10, 5], [11, 5]], 20)

        async def correct(action, edit):
            await from_history(page, "Correct the past")
            await starting(dialog(page), action).click()
            await edit(dialog(page))
            await preview(page)
            await confirm(page, "Correct the past")
            await gm.sync()

        await correct("Draw on", lambda form: form.get_by_label("Label").fill("Fire"))
        assert (drawing()["label"], drawing()["points"][0]) == ("Fire", [10, 5])
        await correct("Cover with fog", lambda form: form.get_by_label("Rectangles 1 3").fill("3"))
        assert gm.view["board"]["fog"] == {"0": [0, 3]}
        await correct("Change the board", lambda form: form.get_by_label("Rows").fill("12"))
        assert (gm.view["board"]["columns"], gm.view["board"]["rows"]) == (20, 12)
        await correct("Change the options", lambda form: form.get_by_label("Slow rate").fill("7"))
        assert gm.view["options"]["slow_rate"] == 7


async def test_a_branch_that_is_looked_into_is_the_one_that_is_recapped_and_corrected(site, visit):
    async with started(site) as fight:
        await fight.do("harm", "Thug", amount=99)
        await fight.gm.send({"type": "undo"})
        await fight.do("harm", "Wren", amount=99)
        page = await visit(fight.links.gm)
        await from_history(page, "Branches")
        await button(page, "Look into: Undone: harm Thug by 99").click()
        await expect(row(page, "Thug")).to_contain_text("dead")
        _, recap = await downloaded(page, from_history(page, "Download a recap"))
        assert "Thug is dead" in recap.read_text() and "Wren is dead" not in recap.read_text()

        await from_history(page, "Correct the past")
        await starting(dialog(page), "Harm Thug").click()
        await dialog(page).get_by_label("Who").select_option(label="Poacher")
        await preview(page)
        await apply_correction(page)
        await fight.gm.sync()
        assert [name for name in fight.ids if fight.of(name)["out"]] == ["Poacher"]
