"""Looking back, replays, undo and branches."""

import re

from playwright.async_api import expect

from fraylog.client import connect, split_link
from tests.browser.pages import button, connection, dialog, log, next_button, row, serious_faults, sit
from tests.browser.travels import (
    banner,
    downloaded,
    from_history,
    pasted,
    play_round,
    started,
    starting,
    track,
)


async def test_what_a_correction_replaced_takes_no_room_on_a_spectators_strip(site, visit):
    async with started(site) as fight:
        moves = [await fight.do("move", "Maren", to=[column, 1]) for column in range(8)]
        await fight.gm.send({"type": "amend", "seq": moves[0].seq, "drop": True})
        await fight.do("harm", "Thug", amount=1)
        page = await visit(fight.links.spectator)
        box = await track(page).bounding_box()
        await track(page).click(position={"x": box["width"] * 3 / 8, "y": 20})
        await expect(banner(page)).to_contain_text("Maren moves.")
        await expect(track(page)).to_have_attribute("aria-valuenow", "3")


async def test_a_spectator_steps_scrubs_and_replays_past_what_they_did_not_see(site, visit):
    async with started(site) as fight:
        await fight.do("move", "Maren", to=[1, 1])
        ambush = {"type": "add_combatant", "name": "Lurker", "side": "bandits", "hidden": True, "at": [0, 0]}
        lurker = (await fight.gm.send(ambush)).combatant
        await fight.gm.send({"type": "move", "combatant": lurker, "to": [0, 5]})
        await fight.do("harm", "Thug", amount=99)
        await play_round(fight.gm)
        await fight.do("update_combatant", "Wren", notes="A spy.")
        page = await visit(fight.links.spectator)
        await expect(page.locator(".track-mark")).to_have_attribute("title", "Thug falls")

        await page.keyboard.press("ArrowLeft")
        await expect(banner(page)).to_contain_text("Initiative")
        await page.keyboard.press("ArrowLeft")
        await page.keyboard.press("ArrowLeft")
        await expect(banner(page)).to_contain_text("Maren moves.")
        await expect(row(page, "Thug")).to_contain_text("unhurt")
        await page.keyboard.press("ArrowRight")
        await expect(row(page, "Thug")).to_contain_text("dead")
        assert await serious_faults(page) == []

        box = await track(page).bounding_box()
        await page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 20)
        await page.mouse.down()
        await page.mouse.move(box["x"] - 30, box["y"] + 20, steps=20)
        await page.mouse.up()
        await expect(track(page)).to_have_attribute("aria-valuenow", "0")
        await fight.do("harm", "Wren", amount=99)
        await expect(row(page, "Wren")).to_contain_text("unhurt")

        await page.get_by_label("Replay speed").select_option("8")
        await button(page, "Play the replay").click()
        await expect(banner(page)).to_have_count(0)
        await expect(row(page, "Wren")).to_contain_text("dead")
        name, recap = await downloaded(page, from_history(page, "Download a recap"))
        assert name.endswith("recap.md")
        assert "Thug" in recap.read_text()
        assert "Lurker" not in recap.read_text()


async def test_quick_presses_each_undo_one_step_and_say_which(site, visit):
    async with started(site) as fight:
        for name in ("Maren", "Wren", "Thug", "Poacher"):
            await fight.do("harm", name, amount=99)
        page = await visit(fight.links.gm)
        await expect(button(page, "Undo: harm Poacher by 99")).to_be_visible()
        await starting(page, "Undo").evaluate("undo => { undo.click(); undo.click(); undo.click(); }")
        await expect(button(page, "Undo: harm Maren by 99")).to_be_visible()
        await expect(button(page, "Redo: harm Wren by 99")).to_be_visible()
        await page.keyboard.press("ControlOrMeta+Shift+z")
        await expect(row(page, "Wren")).to_contain_text("dead")
        await page.keyboard.press("ControlOrMeta+z")
        await page.keyboard.press("ControlOrMeta+z")
        await expect(row(page, "Maren")).to_contain_text("unhurt")
        await expect(button(page, "Undo: start the fight")).to_be_visible()


async def test_an_undo_that_crosses_a_move_undoes_what_the_gm_saw_and_the_player_takes_back_their_own(
    site, visit
):
    async with started(site) as fight, connect(fight.links.player, name="Ann") as ann:
        await fight.do("assign", "Maren", seat=ann.seat)
        await fight.do("harm", "Thug", amount=99)
        was, late = fight.of("Maren")["at"], False
        page = await visit.blank()

        def carry(near):
            far = near.connect_to_server()
            far.on_message(lambda message: late or near.send(message))

        await page.route_web_socket("**/ws", carry)
        await sit(page, fight.links.gm)
        await expect(button(page, "Undo: harm Thug by 99")).to_be_visible()
        late = True
        await ann.send({"type": "move", "combatant": fight.ids["Maren"], "to": [1, 1]})
        await button(page, "Undo: harm Thug by 99").click()
        await fight.gm.until(lambda: not fight.of("Thug")["out"], 20)
        assert fight.of("Maren")["at"] == [1, 1]

        phone = await visit(ann.link, phone=True)
        await button(phone, "Take back: your last move").tap()
        await fight.gm.until(lambda: fight.of("Maren")["at"] == was, 20)


async def test_the_gm_shows_a_replay_and_links_to_a_moment_without_giving_a_seat_away(site, visit):
    async with started(site) as fight:
        await fight.do("harm", "Thug", amount=99)
        await fight.do("harm", "Poacher", amount=99)
        gm, ann = await visit(fight.links.gm), await visit(fight.links.player, name="Ann")
        delayed = await visit(fight.links.spectator)
        await fight.gm.send({"type": "configure", "spectator_delay_s": 1})
        await expect(connection(delayed)).to_have_text("Delayed 1 s")
        await button(gm, "One step back").click()
        await button(gm, "Show everyone").click()
        for page in (ann, delayed):
            await expect(banner(page)).to_contain_text("GM shows a replay")
            await expect(row(page, "Poacher")).to_contain_text("unhurt")

        await gm.bring_to_front()
        await from_history(gm, "Copy a link to this moment")
        await expect(gm.get_by_text("Link copied.")).to_be_visible()
        link = await pasted(gm)
        assert link.startswith(f"{fight.links.spectator}?")
        await button(banner(gm), "Back to live").click()
        for page in (ann, delayed):
            await expect(banner(page)).to_have_count(0)
        await fight.gm.send({"type": "configure", "spectator_delay_s": 0})

        await ann.goto(link)
        await expect(banner(ann)).to_contain_text("Thug is dead.")
        await expect(button(ann, "Take back")).to_be_visible()
        await from_history(ann, "Copy a link to this moment")
        await expect(ann.get_by_text("Link copied.")).to_be_visible()
        assert re.search(r"#/table/?\?in=[^&]+&at=\d+$", await pasted(ann))

        stranger = await visit(link)
        await expect(banner(stranger)).to_contain_text("Thug is dead.")
        await expect(row(stranger, "Poacher")).to_contain_text("unhurt")
        assert split_link(fight.links.spectator)[1] not in stranger.url


async def test_a_round_is_played_again_and_the_old_line_is_named_seen_and_returned_to(site, visit):
    async with started(site) as fight:
        await fight.do("harm", "Thug", amount=99)
        await play_round(fight.gm)
        page = await visit(fight.links.gm)
        await from_history(page, "Play this round again")
        await expect(dialog(page)).to_contain_text("Play round 1 again")
        await starting(page, "Fresh dice").click()
        await expect(log(page)).to_contain_text("with fresh dice")
        await expect(row(page, "Thug")).to_contain_text("unhurt")
        await fight.do("harm", "Wren", amount=99)

        await from_history(page, "Branches")
        lines = dialog(page).get_by_role("listitem")
        await expect(lines).to_contain_text(["Being played", "Stops in round 2. Undecided. Thug is out."])
        await button(page, "Name: Before round 1 was played again, with fresh dice").click()
        await dialog(page).get_by_label("Name").fill("Thug dies")
        await page.keyboard.press("Enter")
        await expect(button(page, "Look into: Thug dies")).to_be_visible()
        assert await serious_faults(page) == []
        await button(page, "Look into: Thug dies").click()
        await expect(banner(page)).to_contain_text("Thug dies")
        await expect(row(page, "Thug")).to_contain_text("dead")
        await page.keyboard.press("ArrowLeft")
        await expect(banner(page)).to_contain_text("Initiative")
        await fight.gm.sync()
        assert not fight.of("Thug")["out"]

        await button(page, "Play on from here").click()
        await expect(next_button(page)).to_contain_text("Resolve the step")
        await from_history(page, "Branches")
        await button(page, "Switch to: Left for another branch").click()
        await expect(row(page, "Wren")).to_contain_text("dead")
        await expect(row(page, "Thug")).to_contain_text("unhurt")


async def test_a_long_list_of_branches_opens_at_the_one_being_played_and_scrolls_to_any(site, visit):
    async with started(site) as fight:
        for amount in range(1, 121):
            await fight.do("modify", "Maren", value=amount)
            await fight.gm.send({"type": "undo"})
        page = await visit(fight.links.gm)
        await from_history(page, "Branches")
        await expect(dialog(page).locator("[aria-current=true]")).to_contain_text("Being played")
        assert await dialog(page).get_by_role("listitem").count() < 100
        await page.locator(".dialog-body").evaluate("body => body.scrollTo(0, body.scrollHeight)")
        await button(page, "Look into: Undone: give Maren +1 to attack").click()
        await expect(banner(page)).to_contain_text("+1 to the next attack")


# Notes every caption that the banner comes to show.
_NOTE_CAPTIONS = """() => {
  window.captions = [];
  new MutationObserver(() => {
    const text = document.querySelector(".past-caption")?.textContent;
    if (text && text !== captions.at(-1)) captions.push(text);
  }).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


async def test_a_shown_round_that_was_resolved_whole_gives_a_viewer_the_same_blows(site, visit):
    async with started(site) as fight:
        await fight.gm.send({"type": "declare_defaults"})
        await play_round(fight.gm)
        gm, watcher = await visit(fight.links.gm), await visit(fight.links.spectator)
        blows = [card["text"] for card in (await fight.gm.ask({"type": "log"}))["cards"] if "result" in card]
        await button(gm, "One step back").click()
        await button(gm, "Show everyone").click()
        await expect(banner(watcher)).to_contain_text("Initiative")
        await watcher.evaluate(_NOTE_CAPTIONS)
        await gm.get_by_label("Replay speed").select_option("8")
        await button(gm, "Play the replay").click()
        await expect(banner(watcher)).to_have_count(0)
        shown = [text for text in await watcher.evaluate("captions") if not text.startswith("Initiative")]
        assert len(shown) == len(blows) > 2
        assert all(map(str.startswith, shown, blows))


async def test_a_place_and_its_link_survive_corrections_whose_undone_cards_fold_away(site, visit):
    async with started(site) as fight:
        first = await fight.do("harm", "Wren", amount=1)
        await play_round(fight.gm)
        await fight.do("harm", "Thug", amount=99)
        await fight.do("harm", "Poacher", amount=99)
        gm, ann = await visit(fight.links.gm), await visit(fight.links.player, name="Ann")
        await button(ann, "One step back").click()
        await from_history(ann, "Copy a link to this moment")
        await expect(ann.get_by_text("Link copied.")).to_be_visible()
        link = await pasted(ann)

        await fight.gm.send({"type": "amend", "seq": first.seq, "drop": True})
        await expect(row(ann, "Wren")).to_contain_text("unhurt")
        await expect(banner(ann)).to_contain_text(re.compile("Round 2.*Thug is dead"))
        await button(banner(ann), "Back to live").click()
        await ann.goto(link)
        await expect(banner(ann)).to_contain_text(re.compile("Round 2.*Thug is dead"))

        await button(banner(ann), "Back to live").click()
        await fight.gm.send({"type": "undo"})
        await expect(log(ann).get_by_text("corrected")).to_have_count(0)
        await expect(log(gm).locator(".card.undone")).to_have_count(0)
        await log(gm).get_by_text(re.compile(r"\d+ undone cards")).click()
        await expect(log(gm).locator(".card.undone", has_text="Poacher is dead")).to_have_count(1)


async def test_a_fight_is_exported_and_copied_from_a_past_moment(site, visit):
    async with started(site) as fight:
        await fight.do("harm", "Thug", amount=99)
        await fight.do("harm", "Poacher", amount=99)
        page = await visit(fight.links.gm)
        name, export = await downloaded(page, from_history(page, "Export the whole fight"))
        assert name == "Barn door.fraylog"
        assert export.stat().st_size > 1000

        await button(page, "One step back").click()
        await expect(banner(page)).to_be_visible()
        await from_history(page, "Copy into a new fight")
        await button(dialog(page), "Copy").click()
        async with page.context.expect_page() as opened:
            await button(page, "Open it in a new tab").click()
        copy = await opened.value
        await expect(copy.get_by_role("heading", level=1)).to_have_text("Barn door (copy)")
        await expect(row(copy, "Thug")).to_contain_text("dead")
        await expect(row(copy, "Poacher")).to_contain_text("unhurt")
        await expect(track(copy)).to_have_text("Round 1")
