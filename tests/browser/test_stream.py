"""The stream view."""

import io

from PIL import Image
from playwright.async_api import expect

from fraylog.client import connect, split_link
from tests.browser.pages import button, serious_faults
from tests.browser.travels import banner, pasted, started


async def test_a_stream_has_no_controls_or_link_and_follows_the_fight_and_the_gms_replay(site, visit):
    async with started(site) as fight:
        gm = await visit(fight.links.gm)
        await button(gm, "Invite").click()
        await gm.get_by_label("Transparent").check()
        await button(gm, "Copy link for a stream").click()
        await expect(gm.get_by_text("Link for a stream copied.")).to_be_visible()
        link = await pasted(gm)
        await gm.keyboard.press("Escape")

        page = await visit.blank()
        await page.goto(link)
        thug = page.get_by_role("listitem").filter(has=page.get_by_text("Thug", exact=True))
        await expect(thug).to_contain_text("unhurt")
        assert split_link(fight.links.spectator)[1] not in page.url + await page.content()
        await expect(page.locator("button, a, input, select")).to_have_count(0)
        picture = Image.open(io.BytesIO(await page.screenshot(omit_background=True))).convert("RGBA")
        assert picture.getpixel((3, 890))[3] == 0

        await fight.do("declare", "Maren", feat={"type": "attack", "target": fight.ids["Thug 2"]})
        await fight.gm.send({"type": "roll_initiative"})
        await expect(page.locator("[aria-current=step]").first).to_be_visible()
        await fight.gm.send({"type": "resolve", "all": True})
        roll = page.get_by_role("region", name="Latest roll")
        await expect(roll).to_contain_text("Maren")
        assert await roll.evaluate("card => card.scrollHeight <= card.clientHeight")
        await fight.do("harm", "Thug", amount=99)
        await expect(thug).to_contain_text("dead")
        assert await serious_faults(page) == []

        await button(gm, "One step back").click()
        await button(gm, "Show everyone").click()
        await expect(thug).to_contain_text("unhurt")
        await expect(page.get_by_text("Replay")).to_be_visible()
        await fight.gm.send({"type": "roll_initiative"})
        await expect(thug).to_contain_text("dead")


async def test_a_stream_opened_with_the_gms_link_shows_no_secret(site, visit):
    async with started(site) as fight:
        await fight.do("update_combatant", "Poacher", hidden=True)
        page = await visit.blank()
        await page.goto(f"{fight.links.gm}?stream")
        lineup = page.get_by_role("list", name="Order of action")
        await expect(lineup).to_contain_text("Maren")
        await expect(lineup).not_to_contain_text("Poacher")


async def test_a_delayed_spectator_gets_the_start_and_the_gms_replay_later(site, visit):
    links = await site.create(example="toll-bridge")
    async with connect(links.gm) as gm:
        await gm.send({"type": "configure", "spectator_delay_s": 1})
        page = await visit.blank()
        await page.goto(links.spectator)
        await expect(page.get_by_text("Delayed 1 s")).to_be_visible()
        await expect(page.get_by_text("Maren")).to_have_count(0)
        start = await gm.send({"type": "start"})
        await gm.send({"type": "roll_initiative"})
        await gm.signal({"type": "show", "seq": start.seq})
        await expect(banner(page)).to_be_visible()
        await expect(page.get_by_text("Maren").first).to_be_visible()
        await gm.signal({"type": "show", "seq": None})
        await expect(banner(page)).to_have_count(0)
