"""Nothing that someone did or typed is dropped without a word."""

from playwright.async_api import expect

from tests.browser.pages import (
    button,
    choose_from_menu,
    connection,
    dialog,
    log,
    next_button,
    row,
    say,
    sit,
    waiting,
)
from tests.browser.travels import started


class Outage:
    """Stands between a page and its socket. While `on`, no socket stays open."""

    def __init__(self):
        self.on = False
        self.sockets = []

    async def carry(self, socket):
        if self.on:
            await socket.close()
        else:
            self.sockets.append(socket)
            socket.connect_to_server()

    async def begin(self, page):
        self.on = True
        await self.sockets.pop().close()
        await expect(connection(page)).to_have_text("Offline")


async def test_what_is_done_offline_shows_as_waiting_and_outlasts_a_reload(site, visit):
    async with started(site) as fight:
        ann, outage = await visit.blank(), Outage()
        await ann.route_web_socket("**/ws", outage.carry)
        await sit(ann, fight.links.player, "Ann")
        await button(ann, "Take Maren").click()
        await expect(next_button(ann)).to_contain_text("Choose a feat")

        await outage.begin(ann)
        await say(ann, "Hold the bridge")
        await button(ann, "Target Thug").click()
        await expect(waiting(ann).get_by_role("listitem")).to_have_text(
            ["“Hold the bridge”", "Maren: Attack Thug"]
        )
        await expect(log(ann)).to_contain_text("Hold the bridge (waiting to be sent)")
        await expect(row(ann, "Maren")).to_contain_text("Attack Thug")
        await expect(next_button(ann)).not_to_contain_text("Choose a feat")
        await expect(ann.get_by_role("region", name="Odds")).to_have_count(0)
        await ann.reload()
        await expect(ann.get_by_text("is kept, and is waiting to be sent")).to_be_visible()
        outage.on = False
        await fight.gm.until(lambda: fight.of("Maren")["declared"])
        assert [card["text"] for card in fight.gm.cards if card["kind"] == "chat"] == ["Hold the bridge"]

        # The round moves on without her, so this declaration comes too late.
        await outage.begin(ann)
        await button(ann, "Target Poacher").click()
        await ann.reload()
        await fight.gm.send({"type": "roll_initiative"})
        outage.on = False
        await expect(ann.get_by_text("Not done: Maren: Attack Poacher")).to_be_visible()
        assert fight.of("Maren")["feat"]["target"] == fight.ids["Thug"]

        await outage.begin(ann)
        await say(ann, "Last week's news")
        await ann.clock.set_system_time("2100-01-01")
        await ann.reload()
        outage.on = False
        await expect(ann.get_by_text("Left waiting on an earlier visit: “Last week's news”")).to_be_visible()
        await fight.gm.sync()
        assert fight.gm.cards[-1]["text"] != "Last week's news"
        await button(ann, "Send now").click()
        await fight.gm.until(lambda: fight.gm.cards[-1]["text"] == "Last week's news")


async def test_a_form_with_edits_asks_before_it_closes(site, visit):
    async with started(site) as fight:
        gm = await visit(fight.links.gm)
        await row(gm, "Thug").click()
        await button(gm, "Edit sheet").click()
        await dialog(gm).get_by_text("False name, token size").click()
        await gm.keyboard.press("Escape")
        await expect(gm.get_by_role("dialog")).to_have_count(0)

        await button(gm, "Edit sheet").click()
        name = gm.get_by_role("dialog", name="Thug").get_by_label("Name", exact=True)
        await name.fill("Bruiser")
        question = gm.get_by_role("dialog", name="Discard your changes?")
        for shown in (1, 0, 1, 0, 1):
            await gm.keyboard.press("Escape")
            await expect(question).to_have_count(shown)
        await button(question, "Keep editing").click()
        await expect(name).to_have_value("Bruiser")
        await button(dialog(gm), "Close").click()
        await button(question, "Discard").click()
        await expect(gm.get_by_role("dialog")).to_have_count(0)

        await button(gm, "Add combatant").click()
        await dialog(gm).get_by_role("group", name="Start from").get_by_role("button").first.click()
        await gm.keyboard.press("Escape")
        await expect(question).to_be_visible()


async def test_a_dialog_opens_for_the_first_time_while_the_server_is_away(site, visit):
    async with started(site) as fight:
        gm = await visit.blank()
        await gm.clock.install()
        await sit(gm, fight.links.gm)
        async with gm.expect_event("requestfinished", lambda request: "/Settings-" in request.url) as code:
            await gm.clock.fast_forward(5000)
        await gm.evaluate("url => import(url).then(() => {})", (await code.value).url)
        await gm.context.set_offline(True)
        await choose_from_menu(gm, "Settings and house rules…")
        await expect(dialog(gm)).to_contain_text("Players roll")


async def test_a_page_that_outlives_an_upgrade_offers_to_reload(site, visit):
    async with started(site) as fight:
        gm, outage = await visit.blank(), Outage()
        await gm.route_web_socket("**/ws", outage.carry)
        await sit(gm, fight.links.gm)
        await outage.begin(gm)
        outage.on = False
        await expect(connection(gm)).to_have_text("Live")
        await expect(button(gm, "Reload")).to_have_count(0)

        upgraded = '<script type="module" src="./assets/index-new.js"></script>'
        await gm.route(f"{site.url}/", lambda route: route.fulfill(body=upgraded))
        await outage.begin(gm)
        outage.on = False
        await expect(connection(gm)).to_have_text("Live")
        await gm.unroute_all()
        await button(gm, "Reload").click()
        await expect(button(gm, "Reload")).to_have_count(0)
        await expect(row(gm, "Thug")).to_be_visible()
