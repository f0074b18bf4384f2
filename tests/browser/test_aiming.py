"""No click or preselection turns a feat on the wrong combatant."""

from contextlib import asynccontextmanager

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.pages import button, dock, named, row
from tests.browser.travels import starting


@asynccontextmanager
async def duel(site, visit, ruleset, sheet, **board):
    """The GM's page, with Hero selected beside a hurt friend, and a foe two cells away."""
    links = await site.create(ruleset=ruleset)
    async with connect(links.gm) as script:
        await script.send({"type": "set_board", **board})
        for name, side, x in (("Hero", "party", 4), ("Friend", "party", 3), ("Foe", "foes", 6)):
            await script.send(
                {"type": "add_combatant", "name": name, "side": side, "at": [x, 4], "sheet": sheet}
            )
        # Harm could call for a roll, and leave a wound that first aid cannot help.
        wounds = [{"amount": 2}]
        await script.send({"type": "set_wounds", "combatant": named(script, "Friend"), "wounds": wounds})
        await script.send({"type": "start"})
        gm = await visit(links.gm)
        await row(gm, "Hero").click()
        await expect(starting(dock(gm), "Declare: ")).to_contain_text("Foe")
        yield gm, script


async def test_a_click_on_a_foe_attacks_although_first_aid_was_declared(site, visit):
    async with duel(site, visit, "fudge", {}) as (gm, _):
        await button(dock(gm), "First aid").click()
        await button(dock(gm), "Declare: First aid (Friend)").click()
        await expect(row(gm, "Hero")).to_contain_text("First aid")
        await expect(row(gm, "Hero")).to_have_attribute("aria-pressed", "false")
        await row(gm, "Hero").click()
        await button(gm, "Target Foe").click()
        await expect(row(gm, "Hero")).to_contain_text("Attack Foe")


async def test_a_harmful_act_starts_on_a_foe_and_a_bow_shoots_on_a_coarse_board(site, visit):
    sheet = {"missile_weapon": "longbow", "acts": [{"name": "Witchfire", "effect": "harm"}]}
    async with duel(site, visit, "totte", sheet, scale=10) as (gm, _):
        await button(dock(gm), "Act").click()
        await expect(starting(dock(gm), "Declare: Act")).not_to_contain_text("Foe")
        await dock(gm).get_by_label("Effect").select_option(label="harm")
        await expect(starting(dock(gm), "Declare: Act")).to_contain_text("Foe")
        await button(dock(gm), "Witchfire").click()
        await starting(dock(gm), "Declare: Witchfire").click()
        await expect(row(gm, "Hero")).to_contain_text("Witchfire on Foe")

        await row(gm, "Friend").click()
        await expect(row(gm, "Friend")).to_contain_text("Penalty")
        await button(gm, "Target Foe").click()
        await expect(row(gm, "Friend")).to_contain_text("Attack Foe (missile)")


async def test_breaking_out_aims_at_the_holder_and_not_at_the_nearest_foe(site, visit):
    async with duel(site, visit, "totte", {}) as (gm, script):
        hero = named(script, "Hero")
        added = await script.send({"type": "add_combatant", "name": "Holder", "side": "foes", "at": [5, 4]})
        holder = {"combatant": added.combatant}
        await script.send({"type": "set_status", "combatant": hero, "status": "standing"})
        for check in ("attack", "damage"):
            await script.send({"type": "modify", **holder, "check": check, "value": 40})
        feat = {"type": "attack", "damage": "grapple", "target": hero}
        await script.send({"type": "perform", **holder, "feat": feat, "dice": {added.combatant: [4, 4]}})
        await script.send({"type": "move", **holder, "to": [9, 9]})
        await button(dock(gm), "Break out").click()
        await expect(starting(dock(gm), "Declare")).to_have_text("Declare: Break out (Holder)")
