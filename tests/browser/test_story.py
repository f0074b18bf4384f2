"""A whole fight, as a GM, a player and a spectator see it."""

import re

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.boards import click, drag, until_token
from tests.browser.pages import (
    button,
    connection,
    dock,
    enter_dice,
    log,
    named,
    next_button,
    press_next,
    row,
    show_panel,
)
from tests.support.servers import ServerProcess


async def test_a_fight_is_played_undone_and_carried_on_after_the_server_is_killed(visit, tmp_path):
    with ServerProcess(tmp_path) as server:
        gm = await visit.blank()
        await gm.goto(f"{server.url}/#/host/{server.host_key}")
        await gm.get_by_role("button", name="The toll bridge").click()
        await expect(connection(gm)).to_have_text("Live")
        async with server.http(server.host_key) as http:
            [listed] = (await http.get("api/encounters")).json()
        async with connect(server.link(listed["gm"])) as script:
            tokens = await script.ask({"type": "links"})
        ann = await visit(server.link(tokens["player"]), name="Ann")
        watcher = await visit(server.link(tokens["spectator"]))
        everyone = (gm, ann, watcher)
        assert [page.url for page in everyone] == [f"{server.url}/#/table"] * 3
        await expect(gm.get_by_title("1 watching")).to_be_visible()

        await button(ann, "Take Maren").click()
        await expect(row(gm, "Maren")).to_contain_text("Ann")
        await press_next(gm, "Start the fight")
        await expect(ann).to_have_title(re.compile("^Your move"))
        await expect(ann.get_by_role("region", name="Odds")).to_contain_text(re.compile(r"\d% to hit"))
        await press_next(gm, "Declare default feats")
        await expect(next_button(gm)).to_have_text("Roll initiative: 6 of 7 have declared")
        await drag(ann, (10.5, 7.5), (10.5, 8.5))
        await until_token(watcher, (10.5, 8.5))
        await click(ann, (11.5, 9.5))
        await expect(row(gm, "Maren")).to_contain_text("Attack Thug")
        await expect(row(watcher, "Maren")).to_contain_text("Declared in secret")
        await expect(row(ann, "Thug")).not_to_contain_text("Attack")
        await expect(ann).to_have_title("The toll bridge · Fraylog")

        await button(gm, "Enter real dice").click()
        for place in range(7):
            await gm.get_by_label("Initiative: d20").nth(place).fill(str(place + 1))
        await button(gm, "Enter the dice").click()
        await expect(row(watcher, "Maren")).to_contain_text("Attack Thug")
        await expect(next_button(gm)).to_have_text("Resolve the step: Maren")
        await button(gm, "Enter real dice").click()
        await enter_dice(gm, "Attack: d8 for Maren", "7, 4")
        await enter_dice(gm, "Damage: d8 for Maren", "4")
        for page in everyone:
            await log(page).get_by_role("button", name="Maren hits Thug").click()
            await expect(log(page)).to_contain_text("medium sword +4")
            await expect(log(page)).to_contain_text("d8: 7 4 real dice")

        await gm.keyboard.press("Control+z")
        await expect(log(gm)).to_contain_text("1 undone card")
        await expect(gm.get_by_role("textbox", name="Damage: d8")).not_to_be_focused()
        await expect(log(ann)).not_to_contain_text("Maren hits Thug")
        await expect(row(watcher, "Thug")).to_contain_text("unhurt")

        server.kill()
        for page in everyone:
            await expect(connection(page)).to_have_text("Offline")
        await ann.get_by_label("Message").fill("Still there?")
        await ann.keyboard.press("Enter")
        server.start()
        await expect(connection(gm)).to_have_text("Live")
        await button(gm, "Let the server roll").click()
        await expect(log(ann)).to_contain_text("Maren hits Thug")
        await button(gm, "Resolve the round").click()
        for page in everyone:
            await expect(log(page).get_by_role("heading", name="Round 2")).to_be_visible()
            await expect(log(page).get_by_text("Still there?")).to_have_count(1)
        await ann.reload()
        await expect(row(ann, "Maren")).to_contain_text("you")


async def test_a_round_of_four_players_against_twelve_monsters_takes_the_gm_three_clicks(site, visit):
    links = await site.create()
    async with connect(links.gm) as script, connect(links.player, name="Ann") as ann:
        heroes = [{"name": f"Hero {n}", "side": "heroes", "playable": True} for n in range(4)]
        monsters = [{"name": f"Orc {n}", "side": "orcs"} for n in range(12)]
        for each in heroes + monsters:
            await script.send({"type": "add_combatant", **each})
        await script.send({"type": "start"})
        for hero in heroes:
            id = named(script, hero["name"])
            await ann.send({"type": "claim", "combatant": id})
            feat = {"type": "attack", "target": named(script, "Orc 0")}
            await ann.send({"type": "declare", "combatant": id, "feat": feat})

        gm = await visit(links.gm)
        await press_next(gm, "Declare default feats: for Orc 0 and 11 others")
        await press_next(gm, "Roll initiative: everyone has declared")
        await button(gm, "Resolve the round").click()
        await script.until(lambda: script.view["round"] == 2)
        assert script.view["combatants"][named(script, "Orc 11")]["last_feat"]["type"] == "attack"


async def test_a_round_is_played_by_touch_on_a_phone(site, visit):
    links = await site.create(example="toll-bridge")
    gm = await visit(links.gm, phone=True)
    ann = await visit(links.player, name="Ann", phone=True)

    await next_button(ann).tap()
    await button(ann, "Take Maren").tap()
    await expect(next_button(ann)).to_have_text("The GM is setting up")
    await next_button(gm).tap()
    await dock(ann).get_by_label("Target", exact=True).select_option(label="Poacher")
    await button(dock(ann), "Declare: Attack Poacher").tap()
    await expect(row(ann, "Maren")).to_contain_text("Attack Poacher")
    for words in ("Declare default feats", "Roll initiative: everyone"):
        await expect(next_button(gm)).to_contain_text(words)
        await next_button(gm).tap()
    await button(gm, "Resolve the round").tap()

    await show_panel(ann, "Log")
    await expect(log(ann).get_by_role("heading", name="Round 2")).to_be_in_viewport()
    await expect(log(ann)).to_contain_text(re.compile("Maren (moves towards Poacher|is out)"))
    for page in (gm, ann):
        for panel in ("Board", "Fight", "Sheet", "Log"):
            await show_panel(page, panel)
            await expect(next_button(page)).to_be_in_viewport(ratio=1)
            assert await page.evaluate("document.querySelector('.tabletop').scrollWidth") == 390


async def tab_to(page, control):
    await expect(control).to_be_visible()
    for _ in range(60):
        if await control.evaluate("control => control === document.activeElement"):
            return
        await page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


async def test_a_round_is_played_with_the_keyboard_and_told_to_a_screen_reader(site, visit):
    links = await site.create(example="toll-bridge")
    gm = await visit(links.gm)
    ann = await visit(links.player, name="Ann")
    told = ann.get_by_role("region", name="Announcements")

    await expect(next_button(ann)).to_contain_text("Take a combatant")
    await ann.keyboard.press("n")
    await expect(button(ann, "Take Maren")).to_be_focused()
    await ann.keyboard.press("Enter")
    await expect(row(gm, "Maren")).to_contain_text("Ann")
    await gm.keyboard.press("n")
    await expect(told).to_contain_text("Your move: Choose a feat for Maren")

    await expect(dock(ann)).to_be_visible()
    await ann.keyboard.press("n")
    await expect(button(dock(ann), "Attack")).to_be_focused()
    await tab_to(ann, dock(ann).get_by_label("Target", exact=True))
    await ann.keyboard.type("Poa")
    await tab_to(ann, button(dock(ann), "Declare: Attack Poacher"))
    await ann.keyboard.press("Enter")
    await expect(ann.get_by_role("complementary", name="The fight")).to_be_focused()
    await button(ann, "Withdraw").press("Enter")
    await expect(button(dock(ann), "Attack")).to_be_focused()
    await ann.keyboard.press("/")
    await expect(ann.get_by_label("Message")).to_be_focused()
    await ann.keyboard.press("Escape")
    await expect(ann.get_by_label("Message")).not_to_be_focused()
    await button(ann, "Target Poacher").press("Enter")

    steps = [("Declare default", "n"), ("Roll initiative: everyone", "n"), ("Resolve the step", "Shift+N")]
    for words, key in steps:
        await expect(next_button(gm)).to_contain_text(words)
        await gm.keyboard.press(key)
    await expect(told).to_contain_text(re.compile("Maren (moves towards Poacher|is out).*Round 2"))


async def test_a_double_click_on_the_primary_button_plays_one_step(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as script:
        await script.send({"type": "start"})
        gm = await visit(links.gm)
        await next_button(gm).hover()
        for count in (1, 2):
            await gm.mouse.down(click_count=count)
            await gm.mouse.up(click_count=count)
            await expect(next_button(gm)).to_contain_text("Roll initiative")
        await gm.get_by_label("Message").fill("Done")
        await gm.keyboard.press("Enter")
        await expect(log(gm)).to_contain_text("Done")
        await script.sync()
        assert script.view["phase"] == "declare"
