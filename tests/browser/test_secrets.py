"""What the page itself must get right for a secret to stay one, and for people to be told apart."""

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser import boards
from tests.browser.boards import GROUND, tool, until_pixel
from tests.browser.pages import (
    button,
    choose_from_menu,
    confirm,
    connection,
    dialog,
    log,
    next_button,
    press_next,
    row,
    say,
    sheet,
)
from tests.browser.travels import started


async def test_nothing_that_the_gm_does_with_a_fogged_combatant_shows_it(site, visit):
    links = await site.create()
    async with connect(links.gm) as script, connect(links.spectator) as watcher:
        await script.send({"type": "paint_fog", "rectangles": [[8, 0, 16, 16]], "cover": True})
        for name, at in (("Rat", [5, 5]), ("Dragon", [8, 9])):
            await script.send({"type": "add_combatant", "name": name, "side": "foes", "at": at})
        await script.send({"type": "start"})
        gm = await visit(links.gm)
        apart = gm.get_by_role("region", name="Not in the fight")

        await row(gm, "Dragon").click()
        await choose_from_menu(gm, "Duplicate", "More for this combatant")
        await expect(sheet(gm)).to_contain_text("Dragon 2")
        await tool(gm, "Duplicate token").click()
        await expect(sheet(gm)).to_contain_text("Dragon 3")
        await choose_from_menu(gm, "Take off the board", "More for this token")
        await expect(gm.get_by_text("Now hidden")).to_be_visible()
        await button(gm, "Add combatant").click()
        await dialog(gm).get_by_label("Name", exact=True).fill("Imp")
        await confirm(gm, "Add")
        await expect(tool(gm, "Place Imp").get_by_role("img", name="hidden")).to_be_visible()

        await button(gm, "Bring Dragon into the fight").click()
        await expect(apart.get_by_role("listitem")).to_have_count(3)
        await expect(row(gm, "Dragon")).to_contain_text("Yet to declare")
        await watcher.sync()
        assert [each["name"] for each in watcher.view["combatants"].values()] == ["Rat"]


async def test_someone_unseen_holds_up_no_button_and_sides_keep_their_colours(site, visit):
    async with started(site) as fight:
        await fight.gm.send({"type": "configure", "players_roll": True})
        gm, ann = await visit(fight.links.gm), await visit(fight.links.player, name="Ann")
        await button(ann, "Take Maren").click()
        await expect(row(gm, "Maren")).to_contain_text("Ann")
        for name, side, hidden in (
            ("Ghost", "spirits", True),
            ("Wight", "dead", True),
            ("Elf", "elves", False),
        ):
            added = await fight.gm.send(
                {"type": "add_combatant", "name": name, "side": side, "hidden": hidden}
            )
            fight.ids[name] = added.combatant
        for name in ("Ghost", "Wight"):
            await fight.do("bring_in", name)
        await fight.do("remove_combatant", "Elf")
        await fight.gm.send({"type": "undo"})
        await fight.gm.send({"type": "roll_initiative"})
        for name, value in (("Ghost", -2), ("Maren", -1), ("Wight", 99)):
            await fight.do("set_initiative", name, value=value)

        await press_next(ann, "Roll: for Maren")
        await expect(log(ann)).to_contain_text("Maren waits")
        while fight.gm.view["round"] == 1:
            name = fight.gm.view["combatants"][fight.gm.view["next"]["acting"][0]]["name"]
            await expect(next_button(ann)).to_contain_text(name)
            await fight.gm.send({"type": "resolve"})
        for name in ("Maren", "Thug", "Elf"):
            colour = await row(gm, name).locator(".avatar").get_attribute("style")
            await expect(row(ann, name).locator(".avatar")).to_have_attribute("style", colour)


async def test_a_drawing_is_cut_by_fog_and_only_the_gm_erases_the_gms(site, visit):
    async with started(site) as fight:
        await fight.gm.send({"type": "paint_fog", "rectangles": [[7, 8, 2, 2]], "cover": True})
        line = {"shape": "line", "points": [[5, 9], [10, 9]], "colour": "#ff0000"}
        await fight.gm.send({"type": "draw", "drawing": line})
        ann = await visit(fight.links.player, name="Ann")
        for x in (6, 9.6):
            await until_pixel(ann, GROUND, (x, 9), "r > 200")
        await tool(ann, "Draw").click()
        await boards.drag(ann, (5, 10.5), (6.5, 10.5))
        await until_pixel(ann, GROUND, (6, 10.5), "r > 200")
        await tool(ann, "Erase").click()
        await boards.drag(ann, (6, 9), (6, 9.1), (6, 10.5))
        await until_pixel(ann, GROUND, (6, 10.5), "r < 200")
        await fight.gm.sync()
        assert [each["colour"] for each in fight.gm.view["board"]["drawings"].values()] == ["#ff0000"]


async def test_chat_commands_stay_private_and_nobody_passes_for_another(site, visit):
    async with started(site) as fight:
        gm, ann = await visit(fight.links.gm), await visit(fight.links.player, name="Ann")
        bob = await visit.blank()
        await bob.goto(fight.links.player)
        for name, problem in (("G.M.", "kept for the GM"), ("ann", "has a seat here already")):
            await bob.get_by_label("Your name").fill(name)
            await button(bob, "Join the table").click()
            await expect(bob.get_by_role("alert")).to_contain_text(problem)
        await expect(button(bob, "I am Ann")).to_be_visible()
        await bob.get_by_label("Your name").fill("Bob")
        await button(bob, "Join the table").click()

        await say(gm, "/rol 1d20")
        await expect(gm.get_by_text('Unknown command "/rol"')).to_be_visible()
        await expect(gm.get_by_label("Message")).to_have_value("/rol 1d20")
        await say(gm, "/w Ann the miller lies")
        await say(gm, "/gmroll 1d1+6")
        await gm.get_by_label("Who hears it").select_option(label="In secret")
        await say(gm, "/r 1d1+7")
        await expect(log(gm).get_by_text("in secret", exact=True)).to_have_count(2)
        await say(ann, "Evening")
        await expect(log(ann)).to_contain_text("whispers to Ann the miller lies")
        await expect(log(ann).get_by_role("img", name="runs the game")).to_have_count(1)
        await expect(log(bob)).to_contain_text("Evening")
        for secret in ("miller", "1d1", "/rol "):
            await expect(log(bob).locator(".log-cards")).not_to_contain_text(secret)


async def test_the_gm_sees_what_an_act_that_is_not_on_the_sheet_would_do(site, visit):
    async with started(site) as fight, connect(fight.links.player, name="Ann") as ann:
        gm = await visit(fight.links.gm)
        odo = {"combatant": fight.ids["Brother Odo"]}
        await ann.send({"type": "claim", **odo})
        potion = {**fight.of("Brother Odo")["sheet"]["acts"][0], "type": "act"}
        await ann.send({"type": "declare", **odo, "feat": potion})
        await expect(row(gm, "Brother Odo")).to_contain_text("A healing potion")
        await expect(button(gm, "Refuse")).to_have_count(0)

        poison = {
            **potion,
            "name": "Potion",
            "effect": "harm",
            "amount": "99999",
            "targets": [fight.ids["Thug"]],
        }
        await ann.send({"type": "declare", **odo, "feat": poison})
        await expect(gm.get_by_role("region", name="Notices")).to_contain_text("on Thug (harm, amount 99999")
        await button(gm, "Refuse").click()
        await expect(row(gm, "Brother Odo")).to_contain_text("A healing potion")


async def test_a_delayed_spectator_is_told_so_and_not_that_everyone_is_away(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as script:
        await script.send({"type": "configure", "spectator_delay_s": 45})
        await script.send({"type": "add_combatant", "name": "Vampire", "side": "bandits"})
        await script.send({"type": "start"})
        watcher = await visit.blank()
        await watcher.goto(links.spectator)
        await expect(connection(watcher)).to_have_text("Delayed 45 s")
        await expect(next_button(watcher)).to_contain_text("The fight has not started yet")
        await expect(watcher.get_by_role("list", name="At the table")).to_have_text("GM")
        await expect(watcher.locator("body")).not_to_contain_text("Vampire")
