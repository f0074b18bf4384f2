"""A fight from the player's chair, in every ruleset."""

import re

import pytest
from playwright.async_api import expect

from fraylog.client import connect
from fraylog_events.rules.rulebook import open_rulebook
from tests.browser.pages import (
    button,
    choose_from_menu,
    dialog,
    dock,
    log,
    named,
    next_button,
    press_next,
    row,
    show_panel,
)
from tests.browser.travels import started, starting
from tests.rulesets.shared.arena import DECLARED

MOST_ROUNDS = 60


def sides_standing(script):
    return {each["side"] for each in script.view["combatants"].values() if not each["out"]}


@pytest.mark.parametrize("ruleset", DECLARED)
async def test_an_example_is_played_to_its_end_and_everyone_is_told_who_stands(site, visit, ruleset):
    links = await site.create(ruleset=ruleset, example=open_rulebook(ruleset).ruleset.examples[0].id)
    async with connect(links.gm) as script:
        gm = await visit(links.gm)
        ann = await visit(links.player, name="Ann", phone=True)
        await press_next(ann, "Take a combatant")
        await ann.get_by_role("button", name="Take ").filter(has_text=re.compile("^Take$")).first.click()
        await press_next(gm, "Start the fight")
        await expect(dock(ann).get_by_role("region", name="Odds")).to_contain_text("to hit")
        await dock(ann).get_by_role("button", name="Declare: Attack").click()
        await press_next(gm, "Declare default feats")
        await press_next(gm, "Roll initiative: everyone has declared")
        await button(gm, "Resolve the round").click()
        await script.until(lambda: script.view["round"] == 2)

        # Later rounds press the same buttons, so a script plays them.
        while len(sides_standing(script)) > 1:
            assert script.view["round"] < MOST_ROUNDS
            await script.send({"type": "declare_defaults", "combatants": list(script.view["combatants"])})
            await script.send({"type": "roll_initiative"})
            await script.send({"type": "resolve", "all": True})

        outcome = "".join(f"only one side stands: {side}" for side in sides_standing(script))
        outcome = outcome or "nobody is standing"
        await expect(next_button(ann)).to_have_text(f"Waiting for the GM: {outcome}")
        await press_next(gm, "End the fight")
        await expect(next_button(ann)).to_contain_text("The fight is over")


async def test_an_archer_s_click_shoots_and_the_card_opens_to_a_sum_that_adds_up(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as script:
        ann = await visit(links.player, name="Ann")
        await button(ann, "Take Wren").click()
        await script.send({"type": "start"})
        await button(ann, "Target Thug").click()
        await expect(row(ann, "Wren")).to_contain_text("Attack Thug (missile)")

        await script.send({"type": "roll_initiative"})
        await script.send({"type": "resolve", "dice": {named(script, "Wren"): [8, 8, 4]}, "all": True})
        await log(ann).get_by_role("button", name="Wren hits Thug").click()
        attack = log(ann).locator(".sum").first
        await expect(attack).to_contain_text("shift from the dice +2")
        ours, theirs = [
            int(await side.locator("dd").last.inner_text()) for side in await attack.locator("dl").all()
        ]
        await expect(attack.locator(".sum-head b")).to_have_text(f"{ours - theirs}: hit")


async def test_what_the_rules_refuse_is_said_beside_its_field(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as script:
        await script.send({"type": "start"})
        gm = await visit(links.gm)
        await row(gm, "Maren").click()
        mode = dock(gm).get_by_label("Mode")
        await mode.select_option(label="missile")
        await expect(mode).to_have_accessible_description(re.compile("^Must be hand until"))
        for idle in ("Load", "Release", "Break out"):
            await expect(button(dock(gm), idle)).to_have_count(0)

        await choose_from_menu(gm, "Settings")
        short_range = dialog(gm).get_by_label("Short range")
        await short_range.fill("far")
        await expect(dialog(gm).get_by_label("react by themselves")).to_have_count(0)
        await button(dialog(gm), "Save").click()
        await expect(short_range).to_have_accessible_description(re.compile("^Must be a fraction"))


async def test_a_player_gives_back_a_combatant_taken_by_mistake(site, visit):
    links = await site.create(example="toll-bridge")
    ann = await visit(links.player, name="Ann")
    await button(ann, "Take Wren").click()
    await button(ann, "Give back Wren").click()
    await expect(button(ann, "Take Wren")).to_be_visible()
    await expect(next_button(ann)).to_contain_text("Take a combatant")


async def test_the_gm_is_asked_their_combatants_choices_only_on_request(site, visit):
    links = await site.create(ruleset="tnt", example="troll-ferry")
    async with connect(links.gm) as script:
        await script.send({"type": "start"})
        attack = {"type": "attack", "target": named(script, "Ferry troll")}
        for name in ("Brannoc", "Ysolde"):
            await script.send({"type": "declare", "combatant": named(script, name), "feat": attack})
        await script.send({"type": "set_status", "combatant": attack["target"], "status": "standing"})
        await script.send({"type": "roll_initiative"})
        for name, value in (("Brannoc", 999), ("Ysolde", 998)):
            await script.send({"type": "set_initiative", "combatant": named(script, name), "value": value})
        gm = await visit(links.gm)

        await press_next(gm, "Resolve the step: Brannoc")
        await expect(next_button(gm)).to_have_text("Resolve the step: Ysolde")
        await choose_from_menu(gm, "Ask me my combatants' choices")
        await press_next(gm, "Resolve the step: Ysolde")
        await expect(next_button(gm)).to_have_text("Make your choice: for Ysolde")
        await gm.get_by_role("form", name="Choice").get_by_role("button", name="Share out").click()
        await expect(log(gm).locator(".is-feat").last).to_contain_text("Ysolde")


async def test_a_phone_on_its_side_shows_the_board_beside_the_whole_declaration(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as script:
        ann = await visit(links.player, name="Ann", phone=True, viewport={"width": 780, "height": 360})
        await press_next(ann, "Take a combatant")
        await button(ann, "Take Maren").click()
        await script.send({"type": "start"})
        for part in (
            dock(ann).get_by_label("Target", exact=True),
            dock(ann).get_by_role("region", name="Odds"),
            dock(ann).get_by_role("button", name="Declare: Attack"),
        ):
            await expect(part).to_be_in_viewport(ratio=0.99)
        assert (await ann.locator(".stage-board").bounding_box())["height"] > 280


async def test_a_small_phone_keeps_the_large_button_clear_and_marks_a_whisper(site, visit):
    async with started(site) as fight:
        ann = await visit(fight.links.player, name="Ann", phone=True, viewport={"width": 375, "height": 553})
        await press_next(ann, "Take a combatant")
        await button(ann, "Take Brother Odo").click()
        for kind, action in (("Attack", "Declare: "), ("Act", "Ask the GM: ")):
            await button(dock(ann), kind).click()
            form, large = await dock(ann).bounding_box(), await next_button(ann).bounding_box()
            assert form["y"] + form["height"] <= large["y"]
            await expect(starting(dock(ann), action)).to_be_in_viewport(ratio=1)

        await show_panel(ann, "Board")
        seat = fight.of("Brother Odo")["seat"]
        await fight.gm.send({"type": "say", "text": "The miller lies", "to": seat})
        await expect(ann.get_by_title("Open the log")).to_contain_text("whispers to Ann")
        await expect(button(ann, "Log")).to_have_accessible_description("1 unread, with a whisper")
        await show_panel(ann, "Log")
        await expect(button(ann, "Log")).to_have_accessible_description("")
