"""The replay file, pictures and clips, and links to the party's earlier fights."""

from PIL import Image
from playwright.async_api import expect

from tests.browser.boards import GROUND, until_pixel
from tests.browser.pages import button, connection, dialog, log, row, serious_faults
from tests.browser.travels import (
    banner,
    downloaded,
    fight_on_a_map,
    from_history,
    pasted,
    saved_replay,
    started,
    track,
)
from tests.support.replays import recording_in
from tests.support.servers import ServerProcess

GREEN = "g > r + 40"


async def test_a_replay_from_the_history_menu_plays_offline_by_keyboard(site, visit, tmp_path):
    async with started(site) as fight:
        await fight_on_a_map(site, fight)
        gm = await visit(fight.links.gm)
        name, path = await downloaded(gm, from_history(gm, "Download a replay"))
    page, requests = await visit.blank(offline=True), []
    page.on("request", lambda request: requests.append(request.url.partition(":")[0]))
    await page.goto(path.rename(tmp_path / name).as_uri())
    await expect(page.get_by_role("heading", name="Barn door")).to_be_visible()
    await expect(row(page, "Poacher")).to_be_visible()
    assert await serious_faults(page) == []

    await page.keyboard.press("Shift+ArrowRight")
    await expect(log(page)).to_contain_text("<img src=x onerror=alert(1)>")
    await expect(row(page, "Poacher")).to_have_count(0)
    await until_pixel(page, GROUND, (6.5, 4.5), GREEN)
    await page.keyboard.press("Space")
    await expect(row(page, "Thug")).to_contain_text("dead")
    await expect(page.get_by_role("region", name="Summary")).to_contain_text("Luck")
    assert await serious_faults(page) == []
    await page.keyboard.press("ArrowLeft")
    await expect(row(page, "Thug")).to_contain_text("unhurt")
    assert set(requests) <= {"file", "data", "blob"}


async def test_the_gm_tells_all_and_it_is_watched_on_a_phone(site, visit, tmp_path):
    async with started(site) as fight:
        await fight_on_a_map(site, fight)
        await fight.gm.send({"type": "end"})
        await fight.gm.send({"type": "paint_fog", "rectangles": [[0, 0, 24, 16]], "cover": False})
        gm = await visit(fight.links.gm)
        await from_history(gm, "Choose a stretch, or tell all")
        await dialog(gm).get_by_label("Tell all").check()
        await dialog(gm).get_by_label("First round").select_option(label="round 2")
        name, path = await downloaded(gm, button(dialog(gm), "Download the replay").click())
    assert (name, recording_in(path.read_text())["tells_all"]) == ("Barn door, with its secrets.html", True)
    phone = await visit.blank(phone=True, offline=True)
    await phone.goto(path.rename(tmp_path / name).as_uri())
    await expect(row(phone, "Poacher")).to_have_count(1)
    await until_pixel(phone, GROUND, (13.5, 4.5), GREEN)
    await button(phone, "One step forward").tap()
    await expect(phone.locator(".replay-caption")).to_contain_text("Thug")
    assert await phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    _, picture = await downloaded(phone, button(phone, "Save a picture of this moment").tap())
    assert Image.open(picture).format == "PNG"


async def test_the_board_stays_on_a_phones_screen_while_the_turns_pass(site, visit, tmp_path):
    async with started(site) as fight:
        await fight.gm.send({"type": "roll_initiative"})
        for _ in range(4):
            await fight.gm.send({"type": "resolve"})
        address = await saved_replay(site, fight.links.spectator, tmp_path / "fight.html")
    phone = await visit.blank(phone=True, offline=True)
    await phone.goto(address)
    for step in range(1, 5):
        await button(phone, "One step forward").tap()
        await expect(track(phone)).to_have_attribute("aria-valuenow", str(step))
        assert await phone.evaluate("scrollY") == 0


async def test_the_gms_picture_and_clip_show_only_what_spectators_see(site, visit):
    async with started(site) as fight:
        await fight_on_a_map(site, fight)
        await fight.gm.send({"type": "paint_fog", "rectangles": [[0, 0, 24, 16]], "cover": True})
        gm = await visit(fight.links.gm)

        async def green_share():
            _, path = await downloaded(gm, from_history(gm, "Save a picture of this moment"))
            pixels = Image.open(path).convert("RGB").resize((40, 20)).tobytes()
            return sum(g > r + 40 for r, g in zip(pixels[::3], pixels[1::3], strict=True)) / 800

        assert await green_share() == 0
        await button(gm, "One step back").click()
        await expect(banner(gm)).to_be_visible()
        assert await green_share() > 0.1
        name, clip = await downloaded(gm, from_history(gm, "Save a clip of this round"))
    assert name.startswith("Barn door, round 2.")
    assert clip.read_bytes()[4:8] == b"ftyp" or clip.read_bytes().startswith(b"\x1a\x45\xdf\xa3")
    assert clip.stat().st_size > 5000


async def test_a_link_to_a_moment_outlasts_a_correction_later_fights_and_a_restart(visit, tmp_path):
    with ServerProcess(tmp_path) as server:
        async with started(server) as fight:
            start = fight.gm.seq
            await fight.do("harm", "Thug", amount=99)
            await fight.do("harm", "Poacher", amount=99)
            gm, ann = await visit(fight.links.gm), await visit(fight.links.player, name="Ann")
            await button(gm, "One step back").click()
            await expect(banner(gm)).to_contain_text("Thug is dead.")
            await from_history(gm, "Copy a link to this moment")
            await expect(gm.get_by_text("Link copied.")).to_be_visible()
            link = await pasted(gm)
            harm = {"type": "harm", "combatant": fight.ids["Wren"], "amount": 1}
            await fight.gm.send({"type": "amend", "after": start, "insert": harm})
        async with server.http(fight.links.gm) as http:
            for name in ("Mill", "Ford"):
                await http.post("api/table/next", json={"name": name})
        server.stop()
        server.start()
        await expect(connection(ann)).to_have_text("Live")
        await ann.goto(link)
        for page in (ann, await visit(link)):
            await expect(banner(page)).to_contain_text("Thug is dead.")
            await expect(row(page, "Poacher")).to_contain_text("unhurt")
            await expect(row(page, "Wren")).not_to_contain_text("unhurt")

        await from_history(ann, "Earlier fights")
        await button(dialog(ann), "Watch Mill").click()
        await expect(ann.get_by_role("heading", name="Mill")).to_be_visible()
        await ann.get_by_role("link", name="Back to the table").click()
        await expect(ann.get_by_role("heading", name="Ford")).to_be_visible()
        await expect(button(ann, "Take back")).to_be_visible()
