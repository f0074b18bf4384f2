"""A d20 fight, turn by turn, with a GM, a player at a desk, one on a phone, and a spectator."""

import re

import pytest_asyncio
from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.boards import click, drag
from tests.browser.pages import (
    button,
    confirm,
    dialog,
    dock,
    log,
    named,
    next_button,
    press_next,
    row,
    serious_faults,
    sheet,
    show_panel,
)


def turn(page):
    return page.get_by_role("region", name="Turn")


def left(page):
    return page.get_by_role("list", name="What is left")


@pytest_asyncio.fixture(loop_scope="session")
async def ambush(site):
    """The example's links, and the GM's script."""
    links = await site.create(ruleset="d20", example="goblin-ambush")
    async with connect(links.gm) as script:
        yield links, script


async def begin(script, *order):
    await script.send({"type": "start"})
    await script.send({"type": "roll_initiative"})
    for place, name in enumerate(order):
        await script.send({"type": "set_initiative", "combatant": named(script, name), "value": 50 - place})


async def test_a_round_is_played_by_clicks(ambush, visit):
    links, script = ambush
    gm, ann = await visit(links.gm), await visit(links.player, name="Ann")
    bo, watcher = await visit(links.player, name="Bo", phone=True), await visit(links.spectator)
    await button(ann, "Take Brenna").click()
    await press_next(bo, "Take a combatant")
    await button(bo, "Take Ysolde").click()
    await expect(row(gm, "Ysolde")).to_contain_text("Bo")
    await script.send(
        {
            "type": "update_combatant",
            "combatant": named(script, "Wolf"),
            "sheet": {"hp": 90, "attacks": [{"name": "Nip"}]},
        }
    )
    await begin(script, "Brenna", "Ysolde", "Goblin", "Ogre", "Goblin 2", "Wolf")

    await expect(next_button(ann)).to_contain_text("Your turn: move and act")
    await expect(next_button(gm)).to_contain_text("Waiting for Brenna")
    await expect(next_button(watcher)).to_have_text("Brenna has the turn")
    assert await serious_faults(ann) == []
    await drag(ann, (8.5, 7.5), (10.5, 8.5))
    await expect(left(ann)).to_contain_text("20 ft")
    await click(ann, (13.5, 8.5))
    await expect(log(watcher)).to_contain_text(re.compile("Brenna (hits|misses|critically hits) Wolf"))
    await expect(next_button(ann)).to_have_text("End your turn: 10 ft, bonus action and reaction left")
    await expect(button(turn(ann), "Dodge")).to_be_disabled()

    await drag(ann, (12.5, 8.5), (11.5, 8.5))
    await expect(next_button(ann)).to_have_text("Waiting for a choice: Wolf")
    await press_next(gm, "Strike with Nip at Brenna")
    await press_next(ann, "End your turn")

    await press_next(bo, "Your turn")
    await button(turn(bo), "Magic Missile").click()
    await button(dock(bo), "Magic Missile on Wolf").click()
    await show_panel(bo, "Board")
    await press_next(bo, "End your turn")

    await expect(next_button(gm)).to_contain_text("from Goblin up to the next player")
    await button(gm, "Only this turn").click()
    await expect(next_button(watcher)).to_have_text("Ogre has the turn")
    await script.send(
        {"type": "update_combatant", "combatant": named(script, "Ysolde"), "sheet": {"acts": []}}
    )
    await press_next(gm, "Play the monsters")
    await expect(next_button(gm)).to_contain_text(re.compile("(Pip|Odo): move and act"))


async def test_a_spell_is_aimed_on_the_board_and_a_player_shields_from_a_phone(ambush, visit):
    links, script = ambush
    ann, bo = await visit(links.player, name="Ann"), await visit(links.player, name="Bo", phone=True)
    await button(ann, "Take Ysolde").click()
    await expect(row(ann, "Ysolde")).to_contain_text("you")
    wizard, ogre = named(script, "Ysolde"), named(script, "Ogre")
    await script.send({"type": "move", "combatant": wizard, "to": [14, 7]})
    await begin(script, "Ysolde", "Ogre")
    await button(turn(ann), "Burning Hands").click()
    await click(ann, (17, 8))
    await expect(log(ann)).to_contain_text(re.compile("Ogre (saves|fails the save)"))
    await press_next(ann, "End your turn")

    await script.until(lambda: script.view["next"]["acting"] == [ogre])
    seat = next(id for id, each in script.view["seats"].items() if each["name"] == "Bo")
    await script.send({"type": "assign", "combatant": wizard, "seat": seat})
    await script.send(
        {"type": "take", "combatant": ogre, "feat": {"type": "attack", "target": wizard}, "dice": {ogre: [8]}}
    )
    await press_next(bo, "Use Shield")
    await expect(log(ann)).to_contain_text("who turns it aside with Shield")


async def test_a_player_types_a_character_and_fights_with_it(site, visit):
    links = await site.create(ruleset="d20")
    async with connect(links.gm) as script:
        gm, ann = await visit(links.gm), await visit(links.player, name="Ann")
        await button(gm, "Give Ann a new combatant").click()
        await button(ann, "Fill in your sheet").click()
        form = dialog(ann)
        for label, value in (("Armour class", "16"), ("Hit points", "27"), ("STR", "16"), ("WIS", "16")):
            await form.get_by_label(label, exact=True).first.fill(value)
        await button(form, "Add to Attacks").click()
        attack = form.get_by_role("group", name="Attacks 1")
        for label, value in (("Name", "Mace"), ("To hit", "5"), ("Damage", "1d6+3")):
            await attack.get_by_label(label, exact=True).fill(value)
        await form.get_by_label("Multiattack").fill("2 maces")
        await confirm(ann, "Save")
        await expect(sheet(ann)).to_contain_text("27")

        await script.send({"type": "add_combatant", "name": "Dummy", "side": "foes", "sheet": {"hp": 99}})
        await begin(script, "Ann")
        await button(ann, "Target Dummy").click()
        await expect(log(ann).get_by_text("Dummy with Mace")).to_have_count(2)


async def test_the_large_button_leads_from_an_empty_dungeon_to_exploring(site, visit):
    links = await site.create(ruleset="d20")
    async with connect(links.gm) as script:
        await script.send({"type": "set_board", "walls": [[[12, 0], [12, 16]]], "sight": True})
        gm = await visit(links.gm)
        await press_next(gm, "Add monsters")
        await gm.get_by_role("searchbox").fill("skeleton")
        await button(gm, "Add 4").click()
        await expect(dialog(gm)).to_contain_text("You place them next")
        await expect(gm.get_by_role("searchbox")).to_be_focused()
        await confirm(gm, "Done")
        await click(gm, (15.5, 7.5))
        await script.until(lambda: sum(bool(each["at"]) for each in script.view["combatants"].values()) == 4)
        await expect(next_button(gm)).to_contain_text("Invite the players")

        bo = await visit(links.player, name="Bo", phone=True)
        await press_next(gm, "Give each player a combatant")
        await press_next(bo, "Fill in your sheet")
        await button(dialog(bo), "Cleric").click()
        await confirm(bo, "Save")
        await expect(row(gm, "Bo")).to_contain_text("24")
        await press_next(gm, "Place the party")
        await click(gm, (8.5, 7.5))
        await press_next(gm, "Explore")
        await expect(next_button(bo)).to_contain_text("Exploring")
