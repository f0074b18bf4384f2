"""What stands on the ground. Each function paints all of its kind at once, so that they share one shadow."""

from collections.abc import Sequence
from math import cos, sin, tau

from .canvas import Canvas, Colour, Pen, Point, box, shade, turned

WOOD, IRON = "#8d6239", "#3b3a3e"


def trees(
    canvas: Canvas, places: Sequence[Point], colour: Colour = "#356b36", size: float = 1.3, fruit: int = 0
) -> None:
    with canvas.layer(size / 4) as pen:
        for x, y in places:
            radius, leaves = size * canvas.random.uniform(0.8, 1.15), canvas.varied(colour, 0.16)
            for spread, light, count in ((0.72, 0.5, 12), (0.66, 0.76, 12), (0.46, 0.98, 9), (0.24, 1.2, 6)):
                lift = (light - 0.5) * radius * 0.2
                for u, v in [*canvas.lump(x - lift, y - lift, radius * spread, count), (x - lift, y - lift)]:
                    pen.disc(u, v, radius * (0.14 + spread * 0.28), canvas.varied(shade(leaves, light), 0.04))
                pen.disc(x - lift, y - lift, radius * spread * 0.8, shade(leaves, light))
            for spread in (0.25, 0.5, 0.72):
                for u, v in canvas.lump(
                    x - radius * 0.1, y - radius * 0.1, radius * spread, round(spread * 22)
                ):
                    pen.shape(canvas.lump(u, v, 0.065, 4), shade(leaves, 1.55 - spread * 0.6))
                for u, v in canvas.lump(x, y, radius * spread, fruit):
                    pen.disc(u, v, 0.055, "#d2452f", 0.012)


def pines(canvas: Canvas, places: Sequence[Point]) -> None:
    with canvas.layer(0.3) as pen:
        for x, y in places:
            radius = canvas.random.uniform(0.9, 1.4)
            for share, colour in (
                (1, "#1f3d38"),
                (0.8, "#2c5247"),
                (0.62, "#b9cdd1"),
                (0.5, "#386253"),
                (0.28, "#dbe7ea"),
            ):
                tips = canvas.lump(x, y, radius * share, 26)
                star = [
                    (u, v) if index % 2 else (x + (u - x) * 0.68, y + (v - y) * 0.68)
                    for index, (u, v) in enumerate(tips)
                ]
                pen.shape(star, canvas.varied(colour, 0.05))


def rocks(canvas: Canvas, places: Sequence[Point], colour: Colour = "#8c8a84", size: float = 0.3) -> None:
    with canvas.layer(size / 4) as pen:
        for x, y in places:
            radius, stone = size * canvas.random.uniform(0.55, 1.35), canvas.varied(colour)
            rim = canvas.lump(x, y, radius, 7)
            pen.shape(rim, shade(stone, 0.8), 0.025)
            top = [(x + (u - x) * 0.66 - radius * 0.12, y + (v - y) * 0.66 - radius * 0.14) for u, v in rim]
            pen.shape(top, shade(stone, 1.06))


def heaps(canvas: Canvas, places: Sequence[Point], colour: Colour, size: float = 0.9) -> None:
    with canvas.layer(size / 6) as pen:
        for x, y in places:
            radius = size * canvas.random.uniform(0.8, 1.15)
            for step in range(14):
                share = 1 - step / 14
                lift = (1 - share) * radius * 0.22
                pen.shape(
                    canvas.lump(x - lift, y - lift, radius * share, 24), shade(colour, 1.08 - 0.34 * share)
                )


def reeds(canvas: Canvas, places: Sequence[Point]) -> None:
    with canvas.layer(0.04) as pen:
        for x, y in places:
            for tip in canvas.lump(x, y - 0.3, 0.26, 7):
                pen.line([(x, y), tip], canvas.varied("#8fa04e", 0.2), 0.03)
            pen.line([(x + 0.04, y - 0.45), (x + 0.05, y - 0.58)], "#5a3b22", 0.06)


def mushrooms(canvas: Canvas, places: Sequence[Point], colour: Colour) -> None:
    with canvas.layer(0.06) as pen:
        for centre in places:
            for x, y in canvas.lump(*centre, 0.26, 3):
                radius, cap = canvas.random.uniform(0.09, 0.3), canvas.varied(colour, 0.2)
                pen.disc(x, y, radius, cap, 0.02)
                pen.disc(x - radius * 0.15, y - radius * 0.15, radius * 0.68, shade(cap, 1.18))
                for spot in canvas.lump(x, y, radius * 0.55, 5):
                    pen.disc(*spot, radius * 0.11, "#f0ead8")


def bones(canvas: Canvas, places: Sequence[Point]) -> None:
    with canvas.layer(0.02) as pen:
        for place in places:
            angle, colour = canvas.random.uniform(0, tau), canvas.varied("#cfc7ae")
            if canvas.random.random() < 0.25:
                pen.disc(*place, 0.11, colour)
                pen.shape(turned(place, angle, box(-0.06, 0, 0.06, 0.16)), colour)
                for eye in turned(place, angle, [(-0.045, 0.02), (0.045, 0.02)]):
                    pen.disc(*eye, 0.028, "#29241f")
                continue
            pen.line(turned(place, angle, [(-0.17, 0), (0.17, 0)]), colour, 0.045)
            for knob in turned(place, angle, box(-0.18, -0.025, 0.18, 0.025)):
                pen.disc(*knob, 0.035, colour)


def coins(canvas: Canvas, x: float, y: float, spread: float) -> None:
    with canvas.layer(0.02) as pen:
        for _ in range(900):
            place = canvas.random.gauss(x, spread / 2), canvas.random.gauss(y, spread / 2.6)
            pen.disc(*place, 0.045, canvas.varied("#d8ae45", 0.2), 0.01)
    canvas.glow(x, y, spread * 2.5, "#ffcf5a", 0.2)


def barrels(canvas: Canvas, places: Sequence[Point]) -> None:
    with canvas.layer() as pen:
        for x, y in places:
            wood, angle = canvas.varied(WOOD), canvas.random.uniform(0, tau)
            for radius, colour in ((0.38, shade(wood, 0.75)), (0.33, IRON), (0.29, wood)):
                pen.disc(x, y, radius, colour, 0.015)
            for across, half in ((-0.14, 0.24), (0, 0.28), (0.14, 0.24)):
                pen.line(turned((x, y), angle, [(across, -half), (across, half)]), shade(wood, 0.6), 0.018)


def crates(canvas: Canvas, places: Sequence[Point]) -> None:
    with canvas.layer() as pen:
        for place in places:
            angle, wood = canvas.random.uniform(-0.4, 0.4), canvas.varied("#a37a48")
            corners = turned(place, angle, box(-0.33, -0.33, 0.33, 0.33))
            _planks(canvas, pen, place, angle, (0.7, 0.7), shade(wood, 0.85))
            pen.line([*corners, corners[0], corners[2]], shade(wood, 0.5), 0.12)
            pen.line([*corners, corners[0], corners[2]], wood, 0.08)


def chest(canvas: Canvas, place: Point, angle: float) -> None:
    with canvas.layer() as pen:
        pen.shape(turned(place, angle, box(-0.4, -0.26, 0.4, 0.26)), "#7a4526", 0.035)
        for band in (box(-0.29, -0.26, -0.2, 0.26), box(0.2, -0.26, 0.29, 0.26), box(-0.06, 0.14, 0.06, 0.3)):
            pen.shape(turned(place, angle, band), "#c9a23f", 0.015)


def deck(canvas: Canvas, centre: Point, size: Point, angle: float = 0, *, rails: bool = True) -> None:
    """A bridge, a jetty or a raft."""
    with canvas.layer(0.18) as pen:
        _planks(canvas, pen, centre, angle, size, WOOD)
    with canvas.layer() as pen:
        for side in (-1, 1) if rails else ():
            posts = turned(
                centre, angle, [(size[0] * (step / 3 - 0.5), side * (size[1] / 2 - 0.1)) for step in range(4)]
            )
            pen.line(posts, shade(WOOD, 0.35), 0.19)
            pen.line(posts, shade(WOOD, 0.8), 0.13)
            for post in posts:
                pen.disc(*post, 0.13, shade(WOOD, 1.15), 0.03)


def cart(canvas: Canvas, centre: Point, angle: float, roof: Colour | None = None) -> None:
    with canvas.layer(0.16) as pen:
        for side in (-1, 1):
            pen.line(turned(centre, angle, [(1, side * 0.4), (2.4, side * 0.32)]), shade(WOOD, 0.7), 0.09)
            for axle in (-0.7, 0.7):
                pen.line(
                    turned(centre, angle, [(axle - 0.36, side * 0.85), (axle + 0.36, side * 0.85)]),
                    IRON,
                    0.15,
                )
        _planks(canvas, pen, centre, angle, (2.4, 1.4), WOOD)
        rim = turned(centre, angle, box(-1.2, -0.7, 1.2, 0.7))
        pen.line([*rim, rim[0]], shade(WOOD, 0.55), 0.11)
        if roof:
            pen.shape(turned(centre, angle, box(-1.25, -0.74, 0.7, 0.74)), roof, 0.04)
            pen.shape(turned(centre, angle, box(-1.05, -0.52, 0.5, 0.52)), shade(roof, 1.18), 0.02)


def trunk(canvas: Canvas, start: Point, stop: Point, width: float) -> None:
    with canvas.layer(width / 4) as pen:
        for share, colour in ((1.1, "#2e2015"), (1, "#58402a"), (0.5, "#6d5136")):
            pen.line([start, stop], colour, width * share)
        for _ in range(40):
            along, aside = canvas.random.uniform(0, 0.92), canvas.random.uniform(-0.36, 0.36) * width
            ends = [
                (start[0] + (stop[0] - start[0]) * t + aside, start[1] + (stop[1] - start[1]) * t)
                for t in (along, along + 0.06)
            ]
            pen.line(ends, "#3f2c1c", 0.02)
        pen.disc(*stop, width * 0.44, "#c7a46d", 0.02)
        pen.disc(*stop, width * 0.2, "#b58f58", 0.012)


def roof(
    canvas: Canvas, left: float, top: float, right: float, bottom: float, colour: Colour = "#96503a"
) -> None:
    """Its ridge runs down the map."""
    middle, courses = (left + right) / 2, round((right - left) * 1.6)
    with canvas.layer(0.4) as pen:
        for eave, light in ((left, 1.1), (right, 0.78)):
            for course in range(courses):
                x1, x2 = (eave + (middle - eave) * (course + step) / courses for step in (0, 1))
                y = top - course % 2 * 0.17
                while y < bottom:
                    pen.shape(
                        box(x1, max(y, top), x2, min(y + 0.34, bottom)),
                        canvas.varied(shade(colour, light), 0.08),
                        0.018,
                    )
                    y += 0.34
        pen.line([(middle, top), (middle, bottom)], shade(colour, 0.55), 0.16)


def slabs(canvas: Canvas, places: Sequence[Point], size: Point, colour: Colour = "#9b978c") -> None:
    """Tombs, altars, benches and gravestones."""
    with canvas.layer(0.11) as pen:
        for place in places:
            angle, stone, (x, y) = (
                canvas.random.uniform(-0.06, 0.06),
                canvas.varied(colour),
                (size[0] / 2, size[1] / 2),
            )
            pen.shape(turned(place, angle, box(-x, -y, x, y)), shade(stone, 0.85), 0.035)
            pen.shape(turned(place, angle, box(0.09 - x, 0.09 - y, x - 0.09, y - 0.09)), stone, 0.012)
            if min(size) > 0.7:
                pen.shape(
                    turned(place, angle, [(0, 0.25 - y), (x - 0.25, 0), (0, y - 0.25), (0.25 - x, 0)]),
                    shade(stone, 0.9),
                    0.018,
                )


def columns(canvas: Canvas, places: Sequence[Point], colour: Colour = "#9b978c") -> None:
    with canvas.layer(0.22) as pen:
        for x, y in places:
            pen.shape(box(x - 0.42, y - 0.42, x + 0.42, y + 0.42), shade(colour, 0.72), 0.03)
            pen.disc(x, y, 0.34, shade(colour, 0.92), 0.025)
            pen.disc(x - 0.03, y - 0.03, 0.25, shade(colour, 1.1))


def ring(
    canvas: Canvas, x: float, y: float, radius: float, within: Colour, colour: Colour = "#9b978c"
) -> None:
    """A well, a font, a tower or a kiln."""
    count = round(6 + radius * 7)
    with canvas.layer(radius / 5) as pen:
        pen.disc(x, y, radius * 0.8, within)
        for step in range(count):
            angles = tau * step / count, tau * (step + 1) / count
            outer, inner = (
                [(x + size * cos(a), y + size * sin(a)) for a in angles] for size in (radius, radius * 0.68)
            )
            pen.shape([*outer, *inner[::-1]], canvas.varied(colour), 0.03)


def stairs(canvas: Canvas, centre: Point, size: Point, angle: float) -> None:
    """They go up into the dark in the direction of `angle`."""
    steps = round(size[0] * 3)
    for step in range(steps):
        near, far = (size[0] * (each / steps - 0.5) for each in (step, step + 1))
        tread = turned(centre, angle, box(near, -size[1] / 2, far, size[1] / 2))
        canvas.pen.shape(tread, shade("#9b978c", 1 - 0.6 * step / steps), 0.035)


def fires(canvas: Canvas, places: Sequence[Point], size: float = 0.26) -> None:
    for x, y in places:
        canvas.glow(x, y, 3 + size * 5, "#ff9a3c", 0.42)
    with canvas.layer(0.03) as pen:
        for x, y in places:
            pen.disc(x, y, size * 1.2, IRON, 0.03)
            for share, colour in ((1, "#b8381c"), (0.75, "#f08226"), (0.45, "#ffd668")):
                pen.shape(canvas.lump(x, y, size * share, 11), colour)


def _planks(canvas: Canvas, pen: Pen, centre: Point, angle: float, size: Point, colour: Colour) -> None:
    count = round(size[0] / 0.27)
    for step in range(count):
        near, far = (size[0] * (each / count - 0.5) for each in (step, step + 1))
        half = size[1] / 2 + canvas.random.uniform(-0.012, 0.012) * size[1]
        pen.shape(turned(centre, angle, box(near, -half, far, half)), canvas.varied(colour), 0.022)
