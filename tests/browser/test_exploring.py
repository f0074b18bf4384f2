"""An evening in the example dungeon: surprise, a potion, a rest, a second fight, and another table."""

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.boards import drag, until_token
from tests.browser.pages import (
    button,
    choose_from_menu,
    confirm,
    dialog,
    log,
    named,
    next_button,
    press_next,
    row,
    serious_faults,
)
from tests.support.dungeons import CRYPT


async def test_the_party_fights_explores_rests_and_moves_into_a_prepared_table(site, visit):
    links = await site.create(ruleset="low-armour", name=None, example="dungeon")
    crypt = await site.create(ruleset="low-armour", name="The chapel", example="drowned-chapel")
    async with connect(links.gm) as script:
        hale = named(script, "Warden Hale")
        gm, ann = await visit(links.gm), await visit(links.player, name="Ann")
        await script.sync()
        seat = next(id for id, each in script.view["seats"].items() if each["name"] == "Ann")
        await script.send({"type": "assign", "combatant": hale, "seat": seat})
        await button(gm, "Explore").click()
        await expect(next_button(ann)).to_contain_text("Exploring")
        await drag(ann, (4.5, 8.5), (8.5, 9.5))
        await script.until(lambda: script.view["combatants"][hale]["at"] == [8, 9], 20)

        await choose_from_menu(gm, "Start with a surprise round")
        await dialog(gm).get_by_label("All of monsters").check()
        await expect(dialog(gm)).not_to_contain_text("Skeleton")
        assert await serious_faults(gm) == []
        await confirm(gm, "Start the fight")
        await expect(log(ann)).to_contain_text("Tomb rat 2 is surprised.")
        for name, amount in (("Warden Hale", 12), ("Tomb rat", 9), ("Tomb rat 2", 9)):
            await script.send({"type": "harm", "combatant": named(script, name), "amount": amount})
        await press_next(gm, "End the fight")

        await button(ann, "Healing draught 1/1").click()
        await button(ann, "Use Healing draught now").click()
        await expect(button(ann, "Healing draught 0/1")).to_be_disabled()
        await button(gm, "Rest").click()
        await confirm(gm, "Rest")
        await expect(log(ann)).to_contain_text("Warden Hale rests")

        doors = [id for id, door in script.view["board"]["doors"].items() if not door["secret"]]
        await script.send(
            {"type": "batch", "commands": [{"type": "set_door", "door": id, "open": True} for id in doors]}
        )
        await script.send({"type": "move", "combatant": hale, "to": [14, 9]})
        await expect(next_button(gm)).to_contain_text("against Skeleton")
        await press_next(gm, "Start the fight")
        await expect(log(ann)).to_contain_text("Fight 2, round 1")
        await expect(next_button(ann)).to_contain_text("Choose a feat")
        await script.send({"type": "harm", "combatant": hale, "amount": 5})

    await choose_from_menu(gm, "Next fight with this party")
    await dialog(gm).get_by_label("Where to").select_option("link")
    await dialog(gm).get_by_label("The GM's link to that table").fill(crypt.player)
    await button(gm, "Move on").click()
    await expect(dialog(gm)).to_contain_text("not the GM's link")
    await dialog(gm).get_by_label("The GM's link to that table").fill(crypt.gm)
    await confirm(gm, "Move on")
    await expect(ann.get_by_role("heading", level=1)).to_have_text("The chapel")
    await expect(row(ann, "Font crab")).to_be_visible()
    await expect(row(ann, "Warden Hale")).not_to_contain_text("unhurt")


async def test_a_phone_turns_to_the_board_to_explore_and_shows_whom_the_party_meets(site, visit):
    links = await site.create()
    async with connect(links.gm) as gm:
        await gm.send({"type": "set_board", **CRYPT, "sight": True})
        await gm.send(
            {"type": "add_combatant", "name": "Bert", "side": "party", "at": [5, 2], "playable": True}
        )
        await gm.send({"type": "add_combatant", "name": "Ghoul", "side": "foes", "at": [11, 2]})
        ann = await visit(links.player, name="Ann", phone=True)
        await expect(button(ann, "Play the replay")).to_have_count(0)
        await press_next(ann, "Take a combatant")
        await button(ann, "Take Bert").tap()
        await gm.send({"type": "explore"})
        await expect(button(ann, "Play the replay")).to_be_visible()
        door = next(id for id, each in gm.view["board"]["doors"].items() if not each["secret"])
        await gm.send({"type": "set_door", "door": door, "open": True})
        await until_token(ann, (11.5, 2.5))
