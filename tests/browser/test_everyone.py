"""The page for any reader, in any script, on any line."""

import gzip

from playwright.async_api import expect

from fraylog.client import connect
from tests.browser.pages import (
    button,
    dialog,
    log,
    named,
    row,
    serious_faults,
    sheet,
    show_panel,
    sit,
)

TEXTS = ["<img src=x onerror=alert(1)>", "__proto__", "龍の子 🐉", "محارب الصحراء", "Zoë {0} $& \\n"]


async def test_axe_finds_nothing_serious_on_any_screen(site, visit):
    links = await site.create(example="toll-bridge")
    faults = {}
    gm = await visit.blank()
    await gm.goto(f"{site.url}/#/host/{site.host_key}")
    await expect(gm.get_by_role("button", name="Three travellers")).to_be_visible()
    faults["start"] = await serious_faults(gm)
    ann = await visit.blank(phone=True)
    await ann.goto(links.player)
    await expect(ann.get_by_label("Your name")).to_be_visible()
    faults["join"] = await serious_faults(ann)
    await sit(ann, links.player, "Ann")
    await sit(gm, links.gm)

    async with connect(links.gm) as script:
        maren = named(script, "Maren")
        await script.send({"type": "assign", "combatant": maren, "seat": list(script.view["seats"])[-1]})
        for type in ("start", "declare_defaults"):
            await script.send({"type": type})
        for panel in ("Board", "Sheet", "Fight"):
            await show_panel(ann, panel)
            faults[f"phone {panel}"] = await serious_faults(ann)
        await script.send({"type": "harm", "combatant": maren, "amount": 1})
        await script.send({"type": "add_condition", "combatant": maren, "condition": {"name": "dazed"}})
        for type in ("roll_initiative", "resolve", "resolve", "undo", "pause"):
            await script.send({"type": type})

    await row(gm, "Maren").click()
    await log(gm).get_by_role("button", expanded=False).last.click()
    faults["gm"] = await serious_faults(gm)
    await button(gm, "Edit sheet").click()
    await expect(dialog(gm).get_by_text("Melee attack")).to_be_visible()
    faults["sheet form"] = await serious_faults(gm)
    faults["spectator"] = await serious_faults(await visit(links.spectator))
    report = "\n".join(f"{screen}: {fault}" for screen, found in faults.items() for fault in found)
    assert not report, report


async def test_names_and_chat_in_any_script_stay_text(site, visit):
    links = await site.create(name=TEXTS[0])
    async with connect(links.gm) as script:
        for text in TEXTS:
            await script.send({"type": "add_combatant", "name": text, "side": text, "notes": text})
    gm = await visit(links.gm)
    ann = await visit(links.player, name=TEXTS[0])
    for text in TEXTS:
        await ann.get_by_label("Message").fill(text)
        await ann.keyboard.press("Enter")
        await expect(log(gm).locator(".is-chat").last).to_have_text(f"{TEXTS[0]} {text}")
        await row(gm, text).click()
        await expect(sheet(gm).get_by_role("heading")).to_have_text(text)
    await expect(gm).to_have_title(f"{TEXTS[0]} · Fraylog")
    await expect(gm.locator("img[src=x]")).to_have_count(0)


async def test_a_whisper_reaches_only_its_listener_and_a_spectator_has_no_controls(site, visit):
    links = await site.create(example="toll-bridge")
    gm = await visit(links.gm)
    ann = await visit(links.player, name="Ann")
    watcher = await visit(links.spectator)
    for listener, text in (("To GM", "I palm the key"), ("To all", "Good evening")):
        await ann.get_by_label("Who hears it").select_option(label=listener)
        await ann.get_by_label("Message").fill(text)
        await ann.get_by_label("Message").press("Enter")
    await expect(log(gm)).to_contain_text("Ann whispers to GM I palm the key")
    await expect(log(watcher)).to_contain_text("Good evening")
    await expect(log(watcher)).not_to_contain_text("palm")

    await row(watcher, "Maren").click()
    await expect(sheet(watcher).get_by_role("button")).to_have_count(1)
    await expect(watcher.get_by_label("Message")).to_have_count(0)


async def test_a_long_log_is_read_back_to_its_start_with_no_card_twice(site, visit):
    links = await site.create()
    lines = [f"Line {number}" for number in range(330)]
    async with connect(links.gm) as script:
        for line in lines[:-10]:
            await script.send({"type": "say", "text": line})
        gm = await visit(links.gm)
        for line in lines[-10:]:
            await script.send({"type": "say", "text": line})
    await expect(log(gm).get_by_text(lines[-1])).to_be_in_viewport()
    cards = log(gm).locator(".is-chat .card-text > bdi")
    assert await cards.count() < len(lines)

    await gm.wait_for_function("""() => {
        const log = document.querySelector(".log-scroll");
        log.scrollTop = -log.scrollHeight;
        return !log.querySelector(".log-earlier");
    }""")
    assert await cards.all_text_contents() == lines
    await button(gm, "Newest").click()
    await expect(log(gm).get_by_text(lines[-1])).to_be_in_viewport()


async def test_the_table_is_reached_with_under_250_kb_of_compressed_script(site, visit):
    links = await site.create(example="toll-bridge")
    page = await visit.blank()
    scripts = []
    page.on("response", lambda answer: answer.url.endswith(".js") and scripts.append(answer))
    await sit(page, links.gm)
    await expect(row(page, "Maren")).to_be_visible()
    sizes = [len(gzip.compress(await script.body())) for script in scripts]
    assert 0 < sum(sizes) < 250_000
