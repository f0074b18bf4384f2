"""Declaring, choosing and rolling."""

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.pages import (
    button,
    dock,
    enter_dice,
    log,
    named,
    next_button,
    press_next,
    row,
)


async def first_to_act(script, name):
    """Rolls Totte's initiative so that `name` acts alone and first."""
    first = named(script, name)
    dice = {id: [1 if id == first else 20] for id in script.view["combatants"]}
    await script.send({"type": "roll_initiative", "dice": dice})


async def test_the_gm_declares_for_a_group_and_repeats_it_next_round(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as script:
        await script.send({"type": "start"})
        await script.send({"type": "set_status", "combatant": named(script, "Wren"), "status": "standing"})
        gm = await visit(links.gm)
        bandits = ("Toll-keeper", "Thug", "Thug 2", "Poacher")

        await button(gm, "Select all bandits").click()
        await button(gm, "Target Wren").click()
        for name in bandits:
            await expect(row(gm, name)).to_contain_text("Attack Wren")
        await script.send({"type": "roll_initiative"})
        await script.send({"type": "resolve", "all": True})
        await expect(row(gm, "Thug")).to_contain_text("Yet to declare")
        await button(gm, "Select all bandits").click()
        await button(gm, "Same again").click()
        for name in bandits:
            await expect(row(gm, name)).to_contain_text("Attack Wren")


async def test_a_player_uses_a_saved_action_then_asks_to_change_it_and_rolls_real_dice(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as script:
        await script.send({"type": "configure", "players_roll": True, "players_enter_dice": True})
        gm = await visit(links.gm)
        ann = await visit(links.player, name="Ann")
        await button(ann, "Take Brother Odo").click()
        await script.send({"type": "start"})

        await button(dock(ann), "A healing potion").click()
        await button(dock(ann), "Maren").click()
        await button(dock(ann), "Declare: A healing potion on Maren").click()
        await expect(row(gm, "Brother Odo")).to_contain_text("A healing potion on Maren")
        await first_to_act(script, "Brother Odo")

        await expect(next_button(ann)).to_have_text("Roll: for Brother Odo")
        await button(ann, "Change the feat").click()
        await button(dock(ann), "Attack").click()
        await dock(ann).get_by_label("Damage", exact=True).select_option(label="pummel")
        await button(dock(ann), "Ask to change: Attack Thug (pummel)").click()
        await expect(gm.get_by_role("region", name="Notices")).to_contain_text("Attack Thug (pummel)")
        await button(gm, "Allow").click()
        await expect(log(ann)).to_contain_text("Brother Odo may change feat")

        await next_button(ann).click()
        await enter_dice(ann, "Attack: d8", "9")
        await expect(ann.get_by_text("a d8 cannot show 9")).to_be_visible()
        await enter_dice(ann, "Attack: d8", "8 8 4")
        await enter_dice(ann, "Damage: d8", "4")
        await expect(log(gm)).to_contain_text("Brother Odo hits Thug")


async def test_a_player_whose_target_has_gone_picks_another(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as script:
        gm = await visit(links.gm)
        ann = await visit(links.player, name="Ann")
        await button(ann, "Take Maren").click()
        await script.send({"type": "start"})
        await button(ann, "Target Thug").click()
        await expect(row(gm, "Maren")).to_contain_text("Attack Thug")
        await first_to_act(script, "Maren")
        await script.send({"type": "remove_combatant", "combatant": named(script, "Thug")})

        await press_next(gm, "Resolve the step: Maren")
        await expect(next_button(gm)).to_have_text("Go on with the default: waiting for Maren")
        await button(ann, "Turn on Poacher").click()
        await expect(log(gm)).to_contain_text("Maren moves towards Poacher")


async def test_a_player_shares_points_out_and_cannot_send_a_wrong_sum(site, visit):
    links = await site.create(ruleset="tnt", example="troll-ferry")
    async with connect(links.gm) as script:
        ann = await visit(links.player, name="Ann", phone=True)
        await press_next(ann, "Take a combatant")
        await button(ann, "Take Brannoc").click()
        await script.send({"type": "start"})
        await dock(ann).get_by_label("Target", exact=True).select_option(label="Ferry troll")
        await button(dock(ann), "Declare: Attack Ferry troll").click()
        await expect(row(ann, "Brannoc")).to_contain_text("Attack Ferry troll")
        await script.send({"type": "roll_initiative"})
        await script.send({"type": "set_initiative", "combatant": named(script, "Brannoc"), "value": 99})
        await script.send({"type": "resolve"})
        total = script.view["order"][0][0]["question"]["total"]

        choice = ann.get_by_role("form", name="Choice")
        await choice.get_by_role("spinbutton", name="Attack Ferry troll").fill(str(total - 5))
        await expect(button(choice, "5 left to share")).to_be_disabled()
        await choice.get_by_role("spinbutton", name="Defend").fill("5")
        await button(choice, f"Share out {total}").click()
        await script.until(lambda: script.view["order"][0][0]["acted"])
        terms = [term for card in script.cards for check in card.get("checks", ()) for term in check["terms"]]
        assert total - 5 in [term["value"] for term in terms]
