"""Safari and OBS cannot run here, so Chromium is made to lack what they lack."""

from playwright.async_api import expect

from tests.browser import boards
from tests.browser.pages import button
from tests.browser.travels import from_history, pasted, play_round, started

LIKE_SAFARI = """
for (const name of ["write", "writeText"]) {
  const real = Clipboard.prototype[name];
  Clipboard.prototype[name] = function (...all) {
    const isInClick = window.event?.type === "click";
    return isInClick ? real.apply(this, all) : Promise.reject(new DOMException("", "NotAllowedError"));
  };
}
document.execCommand = () => false;
document.fonts.addEventListener("loadingdone", (event) => event.stopImmediatePropagation());
"""

LIKE_CHROMIUM_103 = """
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
for (const name of ["popover", "togglePopover", "showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
delete URLSearchParams.prototype.size;
"""


async def test_files_the_clipboard_and_typefaces_are_used_as_safari_requires(site, visit):
    async with started(site) as fight:
        await play_round(fight.gm)
        # A whole browser grants this by itself, and the headless shell does not.
        gm = await visit.blank(permissions=["clipboard-write"])
        await gm.add_init_script(LIKE_SAFARI + boards.WATCH_CANVASES)
        fonts = []
        await gm.route("**/*.woff2", lambda route: fonts.append(route))
        await gm.goto(fight.links.gm, wait_until="commit")
        await boards.until_painted(gm, "Maren")
        await boards.until_idle(gm)
        await gm.evaluate("painted.texts.clear()")
        await gm.unroute_all()
        await boards.until_painted(gm, "Maren")
        assert fonts

        await from_history(gm, "Copy a link to this moment")
        await expect(gm.get_by_text("Link copied")).to_be_visible()
        assert "at=" in await pasted(gm)

        await button(gm, "Map and grid").click()
        async with gm.expect_file_chooser() as opening:
            await button(gm, "Change map").click()
        chooser = (await opening.value).element
        assert await chooser.evaluate("input => [input.isConnected, input.accept]") == [True, ""]


async def test_the_stream_works_without_what_obs_lacks(site, visit):
    async with started(site) as fight:
        page = await visit.blank()
        await page.add_init_script(LIKE_CHROMIUM_103 + boards.WATCH_CANVASES)
        await page.goto(f"{fight.links.spectator}?stream=transparent")
        await boards.until_painted(page, "Maren")
        await fight.do("declare", "Maren", feat={"type": "attack", "target": fight.ids["Thug"]})
        await play_round(fight.gm)
        await expect(page.get_by_role("region", name="Latest roll")).to_contain_text("Maren")
