"""A GM's evening from the host link on, by mouse and keyboard alone."""

import re

from playwright.async_api import expect

from tests.browser.boards import GROUND, drag, drop_file, surface, tool, until_pixel
from tests.browser.pages import (
    button,
    choose_from_menu,
    confirm,
    connection,
    dialog,
    dock,
    log,
    press_next,
    row,
    sheet,
)
from tests.browser.travels import apply_correction, banner, downloaded, from_history, pasted, starting
from tests.files.samples import plain_image
from tests.support.servers import ServerProcess

MONSTERS = b"Name,Count,Hidden,X,Y\nGoblin,9,,,\nLurker,1,yes,1,8\n"
# No goblin fells a hero like this before she has struck, and all of them are within her reach.
HEROES = b"Name,Side,Playable,Dexterity,Bonus,X,Y\nAda,party,yes,10,20,8,5\n"


async def prepare(gm):
    await button(gm, "New fight").click()
    await dialog(gm).get_by_label("Name", exact=True).fill("The ford")
    await dialog(gm).get_by_text("Totte", exact=True).click()
    await button(gm, "Create the fight").click()
    await drop_file(gm, (5, 5), "ford 20x10.png", plain_image((1280, 640)), "image/png")
    await button(gm, "Show to everyone").click()
    await button(gm, "Leave it as it was").click()
    for roster, action in [(MONSTERS, "Add 10 combatants"), (HEROES, "Add 1 combatant")]:
        await drop_file(gm, (5, 5), "roster.csv", roster, "text/csv")
        await confirm(gm, action)
    await tool(gm, "Fog").click()
    await drag(gm, (16.5, 7.5), (19.5, 9.5))
    await expect(button(gm, "Undo: cover with fog")).to_be_visible()
    await gm.keyboard.press("v")


async def copy_link(gm, whom):
    await button(gm, f"Copy link for {whom}").click()
    await expect(gm.get_by_text(f"Link for {whom} copied.")).to_be_visible()
    return await pasted(gm)


async def play_first_round(gm):
    await press_next(gm, "Declare default feats: for Goblin and 8 others")
    await press_next(gm, "Roll initiative")
    await button(gm, "Resolve the round").click()
    await expect(gm.get_by_role("banner")).to_contain_text("Round 2")


async def undo_a_secret(gm, watcher):
    await row(gm, "Goblin 2").click()
    await button(sheet(gm), "Hide").click()
    await expect(row(watcher, "Goblin 2")).to_have_count(0)
    await gm.keyboard.press("Control+z")
    await expect(dialog(gm)).to_contain_text('undo "hide Goblin 2"')
    await confirm(gm, "Cancel")
    await expect(button(sheet(gm), "Reveal")).to_be_visible()
    await expect(row(watcher, "Goblin 2")).to_have_count(0)
    await gm.keyboard.press("Control+z")
    await confirm(gm, "Reveal it")
    await expect(row(watcher, "Goblin 2")).to_be_visible()
    await gm.keyboard.press("Escape")


def standing_cards(page, text):
    return log(page).locator(".card:not(.undone)", has_text=text)


async def test_a_fight_is_prepared_played_corrected_exported_and_followed_by_another(visit, tmp_path):
    with ServerProcess(tmp_path) as server:
        gm = await visit.blank()
        await gm.goto(f"{server.url}/#/host/{server.host_key}")
        await prepare(gm)
        await button(gm, "Invite").click()
        invitation = await copy_link(gm, "players")
        watcher = await visit(await copy_link(gm, "spectators"))
        await gm.keyboard.press("Escape")
        ann = await visit(invitation, name="Ann", phone=True)
        await press_next(ann, "Take a combatant")
        await button(ann, "Take Ada").tap()
        await tool(watcher, "Show the whole board").click()
        await until_pixel(watcher, GROUND, (17.5, 8.5), "r < 60 && a === 255")

        await press_next(gm, "Start the fight")
        await dock(ann).get_by_label("Target", exact=True).select_option(label="Goblin 9")
        await starting(dock(ann), "Declare: ").tap()
        await expect(row(gm, "Ada")).to_contain_text("Goblin 9")
        await play_first_round(gm)
        await expect(log(gm)).not_to_contain_text("Lurker waits")
        await expect(watcher.locator("body")).not_to_contain_text("Lurker")
        await undo_a_secret(gm, watcher)

        server.stop()
        server.start()
        struck = re.compile("Ada (hits|misses) Goblin 9")
        await expect(connection(gm)).to_have_text("Live")
        await button(standing_cards(gm, struck), "Correct this").click()
        await button(dialog(gm), "Wait").click()
        await button(dialog(gm), "See what would change").click()
        await apply_correction(gm)
        await expect(standing_cards(watcher, "Ada waits")).to_have_count(1)
        await expect(standing_cards(gm, struck)).to_have_count(0)

        await from_history(gm, "Branches")
        await starting(dialog(gm), "Look into: Before the correction").click()
        await expect(standing_cards(gm, struck)).to_have_count(1)
        await button(banner(gm), "Back to live").click()
        await expect(standing_cards(gm, struck)).to_have_count(0)

        await choose_from_menu(gm, "Settings and house rules")
        lost = await visit.blank()
        await lost.goto(invitation)
        await button(lost, "I am Ann").click()
        await button(dialog(gm), "Allow").click()
        await expect(row(lost, "Ada")).to_contain_text("you")
        await gm.keyboard.press("Escape")

        _, export = await downloaded(gm, from_history(gm, "Export the whole fight"))
        await tool(gm, "Fog").click()
        await choose_from_menu(gm, "Next fight with this party")
        await dialog(gm).get_by_label("Name of the next fight").fill("The tower")
        await confirm(gm, "Move on")
        await expect(lost.get_by_role("heading", name="The tower")).to_be_visible()
        await expect(tool(gm, "Select and move")).to_have_attribute("aria-pressed", "true")

        await gm.get_by_role("link", name="Fraylog's start page").click()
        await button(gm, "New fight").click()
        await expect(dialog(gm).get_by_role("radio", name="Totte")).to_be_checked()
        await gm.keyboard.press("Escape")
        await drop_file(gm, None, "ford.fraylog", export.read_bytes(), "")
        await expect(surface(gm)).to_be_visible()
        await expect(standing_cards(gm, "Ada waits")).to_have_count(1)
