"""Features through the page: from a click, or another's command, to the first frame that shows the result."""

from contextlib import asynccontextmanager

from tests.bench.fights import fight, fill_start_page, full_fog, lift_fog, noisy_map, play_until, step_back
from tests.browser.pages import Visitors, chromium

# Playwright's own locators and waits would cost more than the page does.
_CHANGE = """async ([target, words, watched]) => {
  const text = () => document.querySelector(watched)?.textContent ?? null;
  const deadline = performance.now() + 60000, before = target ? text() : words;
  const says = (each) => (each.ariaLabel ?? each.textContent).startsWith(words);
  if (target) [...document.querySelectorAll(target)].find(says).click();
  while (text() === before) {
    if (performance.now() > deadline) throw new Error(`${watched} never changed.`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((painted) => setTimeout(painted));
}"""
# Longer than the page's entrances and its wait for the pointer to settle.
REST_MS = 300


class Tab:
    """Each step is timed until the text of the element `watched` has changed, or it has come or gone."""

    def __init__(self, page, watch):
        self.page = page
        self._watch = watch

    async def open(self, name, link, watched):
        async def arrive():
            await self.page.goto(link, wait_until="commit")
            await self.page.evaluate(_CHANGE, [None, None, watched])

        for _ in range(self._watch.repeats):
            await self.page.goto("about:blank")
            await self._time(name, arrive())

    async def click(self, name, words, watched, among="button"):
        await self._time(name, self.page.evaluate(_CHANGE, [among, words, watched]))

    async def see(self, name, client, command, watched):
        before = await self.page.locator(watched).text_content()

        async def arrive():
            await client.send(command)
            await self.page.evaluate(_CHANGE, [None, before, watched])

        await self._time(name, arrive())

    async def _time(self, name, step):
        await (self._watch.once(name, step) if name else step)
        await self.page.wait_for_timeout(REST_MS)


@asynccontextmanager
async def _tab(watch):
    async with chromium() as browser:
        visit = Visitors(browser)
        yield Tab(await visit.blank(), watch)
    if visit.errors:
        raise RuntimeError(f"The page failed while it was measured: {visit.errors[0]}")


async def _play(tab, watch, links, gm):
    await tab.open("open the table", links.gm, ".fighter")
    start = gm.head
    for _ in range(watch.repeats):
        await tab.see("another's move", gm, step_back(gm, 0), ".undo")
        await tab.click("undo", "Undo", ".undo")
        await tab.click("select a combatant", "", ".dock", among=".fighter-main")
        await tab.page.keyboard.press("Escape")
        await tab.click("declare default feats", "Declare default", ".next")
        await tab.click("roll initiative", "Roll initiative", ".next")
        await tab.click("resolve a step", "", ".log-cards", among=".next-button")
        await tab.click("resolve the round", "Resolve the round", ".round")
        await tab.click("one round back", "One round back", ".past-banner")
        await tab.click("one step forward", "One step forward", ".past-banner")
        await tab.click("back to live", "Back to live", ".past-banner")
        await tab.click("list branches", "Branches", ".branches")
        await tab.click(None, "Close", "dialog")
        await _drop_last_action(tab)
        await tab.see(None, gm, {"type": "rewind", "to": start, "reroll": True}, ".next")


async def _drop_last_action(tab):
    await tab.click("list actions to correct", "Correct the past", ".action")
    await tab.click("open an action", "", ".as-played", among=".action")
    await tab.click(None, "Drop", "dialog:has(.as-played)")
    await tab.click("preview a correction", "See what would change", ".consequences")
    await tab.click("make a correction", "Correct the past", ".corrected", among="dialog button")


async def combatants(watch, count):
    async with fight(watch.server, count) as (links, gm), _tab(watch) as tab:
        await _play(tab, watch, links, gm)


async def entries(watch, count):
    async with fight(watch.server, 20) as (links, gm):
        await play_until(gm, count)
        async with _tab(watch) as tab:
            await _play(tab, watch, links, gm)


async def megapixels(watch, count):
    async with fight(watch.server, 20) as (links, gm), watch.server.http(links.gm) as table:
        placed = (await table.post("api/table/maps", content=noisy_map(count))).raise_for_status().json()
        await gm.send({"type": "set_board", **placed})
        await gm.send(full_fog(placed))
        async with _tab(watch) as tab:
            await tab.open("open the table under a full fog", links.gm, ".fighter")
            for number in range(watch.repeats):
                await tab.see("fog lifts", gm, lift_fog(number), ".undo")
                await tab.see("a move under fog", gm, step_back(gm, number), ".undo")


async def encounters(watch, count):
    server = watch.server
    await fill_start_page(server, count)
    async with _tab(watch) as tab:
        await tab.open("open the start page", f"{server.url}/#/host/{server.host_key}", ".fights")
        for _ in range(watch.repeats):
            await tab.page.locator(".fights [aria-haspopup]").first.click()
            await tab.click("archive a fight", "Archive", ".fights b")
