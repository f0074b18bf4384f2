"""What people do on the page, in the words that they see there."""

import os
import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

WAIT_MS = 20_000
# The browser takes this name for loopback, and a page served under it for one on a LAN.
LAN_HOST = "table.test"
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}

AXE = Path(__file__).parents[2] / "client_js" / "node_modules" / "axe-core" / "axe.min.js"


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            # The whole browser builds a window for each visitor, which doubles the time that the tests take.
            executable_path=os.environ.get("FRAYLOG_CHROMIUM") or shutil.which("chromium-headless-shell"),
            args=[f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1", "--no-proxy-server"],
        )
        yield browser
        await browser.close()


class Visitors:
    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []

    async def blank(self, *, phone=False, **options):
        """An empty page. Keywords are those of a browser context."""
        context = await self.browser.new_context(
            **{"reduced_motion": "reduce", **(PHONE if phone else DESKTOP), **options}
        )
        context.set_default_timeout(WAIT_MS)
        context.on(
            "weberror", lambda problem: self.errors.append(problem.error.stack or problem.error.message)
        )
        context.on("console", self._note_violation)
        self.contexts.append(context)
        return await context.new_page()

    async def __call__(self, link, *, name=None, **options):
        """A page seated at the table that `link` leads to. An invitation needs a `name`."""
        return await sit(await self.blank(**options), link, name)

    async def leave(self):
        for context in self.contexts:
            await context.close()

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


async def sit(page, link, name=None):
    await page.goto(link)
    if name:
        await page.get_by_label("Your name").fill(name)
        await button(page, "Join the table").click()
    await expect(connection(page)).to_have_text("Live")
    return page


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def connection(page):
    return page.get_by_role("status", name="Connection")


def next_button(page):
    return page.locator(".next-button")


def row(page, name):
    """A combatant's line in the left panel."""
    return page.locator(".fighter-main").filter(has=page.locator("b").get_by_text(name, exact=True))


def log(page):
    return page.get_by_role("region", name="Log")


def sheet(page):
    return page.get_by_role("region", name="Sheet")


def dock(page):
    return page.get_by_role("form", name="Feat")


def dialog(page):
    return page.get_by_role("dialog").last


async def press_next(page, words):
    """Waits until the primary button starts with `words`, then presses it."""
    await expect(next_button(page)).to_have_text(re.compile(f"^{re.escape(words)}"))
    await next_button(page).click()


async def enter_dice(page, roll, faces):
    """Answers the request for real dice whose words include `roll`."""
    field = page.get_by_role("form", name="Real dice").get_by_role("textbox", name=roll)
    await field.fill(faces)
    await field.press("Enter")


async def choose_from_menu(page, item, menu="Table menu"):
    await button(page, menu).click()
    await page.get_by_role("menuitem", name=item).click()


async def serious_faults(page):
    """What axe finds serious or critical on the page as it is."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    found = await page.evaluate("axe.run({resultTypes: ['violations']})")
    return [
        f"{fault['id']}: {node['html'][:160]} ({node['failureSummary']})"
        for fault in found["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


async def override(gm, name, item):
    """Selects a combatant and picks from its menu."""
    await row(gm, name).click()
    await choose_from_menu(gm, item, "More for this combatant")


async def confirm(page, action):
    """Sends the open dialog and waits until it has closed."""
    await button(dialog(page), action).click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def show_panel(phone, name):
    await button(phone.get_by_role("navigation", name="Panels"), name).click()


def named(client, name):
    """The id of a combatant in a Python client's view."""
    return next(id for id, each in client.view["combatants"].items() if each["name"] == name)


async def say(page, text):
    await page.get_by_label("Message").fill(text)
    await page.keyboard.press("Enter")


def waiting(page):
    """What the page says is still to be sent."""
    return page.get_by_role("list", name="Waiting to be sent")
