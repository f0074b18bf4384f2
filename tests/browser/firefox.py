"""The system's own Firefox, driven over WebDriver BiDi. Playwright can drive only a build of its own."""

import asyncio
import base64
import json
import os
import shutil
from contextlib import asynccontextmanager
from itertools import count

from websockets.asyncio.client import connect

from tests.browser.pages import DESKTOP, WAIT_MS
from tests.support.servers import eventually

# WebDriver's codes for keys that type no letter.
KEYS = {"Enter": "\ue007", "Control": "\ue009", "Escape": "\ue00c"}
PREFERENCES = {"ui.prefersReducedMotion": 1, "network.proxy.type": 0}

# Finds the control with this name that a click would reach, in the topmost dialog if one is open.
_FIND = """(name) => {
  const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const nameOf = (each) => each.ariaLabel ?? (each.labels?.[0] ?? each).textContent;
  const shown = [...within.querySelectorAll("button:enabled, input, textarea, select, summary")]
    .filter((each) => each.checkVisibility());
  const control = shown.find((each) => nameOf(each).trim() === name)
    ?? shown.find((each) => nameOf(each).trim().startsWith(name));
  control?.scrollIntoView({block: "nearest"});
  const box = control?.getBoundingClientRect();
  const middle = box && [box.x + box.width / 2, box.y + box.height / 2];
  return middle && control.contains(document.elementFromPoint(...middle)) && middle;
}"""


@asynccontextmanager
async def firefox(profile, display):
    """Shows its windows on the X `display`, or none if that is None."""
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    process = await asyncio.create_subprocess_exec(
        shutil.which("firefox-esr"),
        *("--profile", profile, "--no-remote", "--remote-debugging-port", "0"),
        *([] if display else ["--headless"]),
        env={**os.environ, "DISPLAY": display or "", "MOZ_ENABLE_WAYLAND": "0"},
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        announced = profile / "WebDriverBiDiServer.json"
        await eventually(lambda: announced.exists() and announced.read_text().endswith("}"), within_s=60)
        address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(announced.read_text()))
        async with connect(address, max_size=None, proxy=None) as socket:
            browser = Firefox(socket)
            await browser.call("session.new", capabilities={})
            await browser.call("session.subscribe", events=["log.entryAdded"])
            yield browser
    finally:
        process.terminate()
        await process.wait()


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._ids = count()
        self._visitors = []
        self.errors = []

    async def call(self, method, **params):
        id = next(self._ids)
        await self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(await self._socket.recv())).get("id") != id:
            logged = message["params"]
            # Firefox also logs each socket that breaks as an error of the script.
            if (
                logged["type"] == "javascript"
                and logged["level"] == "error"
                and "ws://" not in logged["text"]
            ):
                self.errors.append(logged["text"])
        assert message["type"] == "success", f"{method}: {message['error']}: {message['message']}"
        return message["result"]

    async def visit(self, link, *, name=None, before=None):
        """Opens a link in a window with storage of its own. `before` is a function to run ahead of the page."""
        visitor = (await self.call("browser.createUserContext"))["userContext"]
        self._visitors.append(visitor)
        context = (await self.call("browsingContext.create", type="window", userContext=visitor))["context"]
        window = Window(self, context)
        await window.call("browsingContext.setViewport", viewport=DESKTOP["viewport"])
        if before:
            await self.call("script.addPreloadScript", functionDeclaration=before, contexts=[context])
        await window.call("browsingContext.navigate", url=link, wait="interactive")
        if name:
            await window.fill("Your name", name)
            await window.press("Join the table")
            await window.shows("Live")
        return window

    async def leave(self):
        while self._visitors:
            await self.call("browser.removeUserContext", userContext=self._visitors.pop())


class Window:
    """One person's page. Controls are found by the start of their name, and get real input events."""

    def __init__(self, browser, context):
        self._browser = browser
        self._context = context

    async def call(self, method, **params):
        return await self._browser.call(method, context=self._context, **params)

    async def evaluate(self, expression):
        answer = await self._browser.call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    async def until(self, expression):
        """Waits until a JavaScript expression is true, and returns its value."""
        deadline = asyncio.get_running_loop().time() + WAIT_MS / 1000
        while not (value := await self.evaluate(expression)):
            assert asyncio.get_running_loop().time() < deadline, (
                f"Never true: {expression[-200:]}\n{await self.evaluate('document.body.innerText')}"
            )
            await asyncio.sleep(0.03)
        return value

    async def shows(self, text, within="body"):
        await self.until(
            f"document.querySelector({json.dumps(within)})?.textContent.includes({json.dumps(text)})"
        )

    async def point(self, *pixels):
        """Presses the mouse at the first pixel, moves through the rest, and lets go."""
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in pixels]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        await self.call("input.performActions", actions=[mouse])
        # Otherwise the next press at the same place would be the second of a double click.
        await self.call("input.releaseActions")

    async def press(self, name):
        await self.point(await self.until(f"({_FIND})({json.dumps(name)})"))

    async def keys(self, *chords):
        """Presses keys such as "a" or "Control+v", one after another."""
        actions = []
        for chord in chords:
            held = [KEYS.get(key, key) for key in (chord.split("+") if len(chord) > 1 else [chord])]
            actions += [{"type": "keyDown", "value": key} for key in held]
            actions += [{"type": "keyUp", "value": key} for key in reversed(held)]
        await self.call("input.performActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    async def fill(self, name, text):
        await self.press(name)
        await self.keys("Control+a", *text)

    async def reload(self):
        await self.call("browsingContext.reload", wait="interactive")

    async def screenshot(self):
        return base64.b64decode((await self.call("browsingContext.captureScreenshot"))["data"])
