"""Finding cells on the board's canvases, pointing at them, and reading what is painted there."""

import json

GROUND, TOKENS, OVERLAY = range(3)
CAMERA = 'JSON.parse(document.querySelector(".board-surface").dataset.camera)'

# Notes each text that the board paints, and counts its frames.
WATCH_CANVASES = """
window.painted = {texts: new Set(), frames: 0};
const {fillText, setTransform} = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  fillText(text, ...rest) { painted.texts.add(text); fillText.call(this, text, ...rest); },
  setTransform(...all) { painted.frames++; setTransform.apply(this, all); },
});
"""

_READ_PIXEL = """([layer, x, y]) => {
  const surface = document.querySelector(".board-surface");
  const camera = JSON.parse(surface.dataset.camera), canvas = surface.children[layer];
  const scale = camera.zoom * canvas.width / surface.getBoundingClientRect().width;
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  const from = [canvas.width / 2 + (x - camera.x) * scale, canvas.height / 2 + (y - camera.y) * scale];
  copy.drawImage(canvas, ...from.map(Math.floor), 1, 1, 0, 0, 1, 1);
  return [...copy.getImageData(0, 0, 1, 1).data];
}"""


def surface(page):
    return page.locator(".board-surface")


def tool(page, name):
    """A button that lies over the board."""
    return page.locator(".board").get_by_role("button", name=name, exact=True)


async def camera(page):
    return json.loads(await surface(page).get_attribute("data-camera"))


async def pixel_of(page, cell):
    """Where on the page a point of the board is. The middle of the first cell is (0.5, 0.5)."""
    box, seen = await surface(page).bounding_box(), await camera(page)
    return (
        box["x"] + box["width"] / 2 + (cell[0] - seen["x"]) * seen["zoom"],
        box["y"] + box["height"] / 2 + (cell[1] - seen["y"]) * seen["zoom"],
    )


async def click(page, cell, **how):
    await page.mouse.click(*await pixel_of(page, cell), **how)


async def carry(page, start, *way, **how):
    """Presses at `start` and moves along `way`, without letting go."""
    first, *rest = [await pixel_of(page, cell) for cell in (start, *way)]
    await page.mouse.move(*first)
    await page.mouse.down(**how)
    for pixel in rest:
        await page.mouse.move(*pixel, steps=2)


async def drag(page, start, *way, **how):
    await carry(page, start, *way, **how)
    await page.mouse.up(**how)


async def swipe(page, *fingers):
    """Moves fingers on a touch screen, each from one pixel to another."""
    device = await page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.6), ("touchMove", 1)]:
        points = [
            {"id": index, "x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
            for index, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        await device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def until(page, condition):
    """Waits for a JavaScript expression. Playwright's own wait needs `eval`, which the page forbids."""
    await page.evaluate(
        f"""async () => {{
          const deadline = performance.now() + 20000;
          while (!({condition})) {{
            if (performance.now() > deadline) throw new Error({json.dumps(f"Never true: {condition[-300:]}")});
            await new Promise(requestAnimationFrame);
          }}
        }}"""
    )


def pixel_is(layer, cell, condition):
    """JavaScript that tests a point on one canvas. `condition` is in terms of `r`, `g`, `b` and `a`."""
    return f"(([r, g, b, a]) => {condition})(({_READ_PIXEL})({json.dumps([layer, *cell])}))"


async def until_pixel(page, layer, cell, condition):
    await until(page, pixel_is(layer, cell, condition))


async def until_token(page, cell, *, there=True):
    await until_pixel(page, TOKENS, cell, "a === 255" if there else "a === 0")


async def until_painted(page, *texts):
    """Needs `WATCH_CANVASES`."""
    await until(page, f"{json.dumps(texts)}.every((text) => painted.texts.has(text))")


async def until_paint_between(page, layer, top, bottom):
    """Waits until something crosses an upright line."""
    cells = [[layer, top[0], top[1] + (bottom[1] - top[1]) * step / 60] for step in range(61)]
    await until(page, f"{json.dumps(cells)}.map({_READ_PIXEL}).some((pixel) => pixel[3] > 0)")


async def until_idle(page):
    """Waits for twenty frames in a row in which the board paints nothing. Needs `WATCH_CANVASES`."""
    await page.evaluate("painted.quiet = 0")
    await until(
        page,
        "(painted.quiet = painted.frames ? 0 : painted.quiet + 1, painted.frames = 0, painted.quiet > 20)",
    )


async def drop_file(page, cell, name, data, kind):
    """Drops a file on a cell, or with None on the page. `data` is its bytes, or how many zeros it holds."""
    x, y = await pixel_of(page, cell) if cell else (0, 0)
    transfer = await page.evaluate_handle(
        """([name, data, type]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(data)], name, {type}));
          return transfer;
        }""",
        [name, data if isinstance(data, int) else list(data), kind],
    )
    await (surface(page) if cell else page.locator("body")).evaluate(
        """(target, [dataTransfer, clientX, clientY]) => {
          const how = {bubbles: true, cancelable: true};
          for (const type of ["dragover", "drop"]) {
            target.dispatchEvent(new DragEvent(type, {dataTransfer, clientX, clientY, ...how}));
          }
        }""",
        [transfer, x, y],
    )
