"""What lies underfoot, and the walls that stand on it."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, dist

from PIL import ImageStat

from .canvas import COLUMNS, ROWS, Canvas, Colour, Mask, Point, blurred, box, outside, shade, turned


def grass(canvas: Canvas, dark: Colour = "#3f6234", light: Colour = "#6a8c45") -> None:
    canvas.fill(dark, light)
    canvas.tint(shade(light, 1.25), canvas.patches(1.6, 0.2), 0.3)
    for x, y in canvas.scatter(900):
        colour = canvas.varied(canvas.random.choice([shade(light, 1.15), shade(dark, 0.85)]))
        for lean in (-0.07, 0, 0.07):
            tip = x + lean * 1.5, y - canvas.random.uniform(0.08, 0.17)
            canvas.pen.line([(x + lean / 2, y), tip], colour, 0.02)


def flowers(canvas: Canvas) -> None:
    for x, y in canvas.scatter(36):
        colour = canvas.random.choice(["#e9e4cf", "#e3c85a", "#b99ad6"])
        for place in canvas.lump(x, y, 0.22, 4):
            canvas.pen.disc(*place, 0.03, colour)


def earth(
    canvas: Canvas, mask: Mask | None = None, dark: Colour = "#84694a", light: Colour = "#ab9066"
) -> None:
    canvas.fill(dark, light, mask, 2)
    canvas.tint(shade(dark, 0.8), canvas.patches(0.7, 0.2, mask), 0.22)
    for x, y in canvas.scatter(round(700 * (ImageStat.Stat(mask).mean[0] / 255 if mask else 1)), mask):
        size = canvas.random.uniform(0.025, 0.07)
        canvas.pen.disc(x + 0.015, y + 0.02, size, shade(dark, 0.72))
        canvas.pen.disc(x, y, size, canvas.varied(light, 0.16))


def road(
    canvas: Canvas, line: Sequence[Point], width: float, dark: Colour = "#84694a", light: Colour = "#ab9066"
) -> Mask:
    """Returns the ground that it takes, with its verges."""
    earth(canvas, canvas.ragged(canvas.band(line, width), 0.3), dark, light)
    for side in (-0.55, 0.55):
        rut = blurred(canvas.band([(x, y + side) for x, y in line], 0.16), 0.05)
        canvas.tint(shade(dark, 0.7), canvas.patches(2, 0.75, rut), 0.45)
    return canvas.band(line, width + 2)


def river(canvas: Canvas, shape: Mask) -> Mask:
    water = canvas.ragged(shape, 0.04)
    earth(canvas, blurred(water, 0.3).point(lambda value: min(255, value * 7)), "#8a7d58", "#ada075")
    canvas.tint("#b9d6cf", blurred(water, 0.04).point(lambda value: min(255, value * 4)), 0.55)
    canvas.fill("#41808a", "#579896", water)
    with canvas.inside(water):
        canvas.tint("#1f4c68", blurred(water, 0.6).point(lambda value: max(0, value * 2 - 255)), 0.9)
        ripples(canvas, water)
    return water


def ripples(canvas: Canvas, water: Mask) -> None:
    for x, y in canvas.scatter(90, water, 0.55):
        length = canvas.random.uniform(0.12, 0.3)
        canvas.pen.line(
            [(x, y - length), (x + 0.04, y - length / 3), (x + 0.04, y + length / 3), (x, y + length)],
            (200, 230, 235, 70),
            0.028,
        )


def flagstones(canvas: Canvas, mask: Mask, colour: Colour = "#7d7a72", size: float = 1) -> None:
    """Stones keep to the grid, so that they never fight with its lines."""
    with canvas.inside(mask) as pen:
        canvas.fill(shade(colour, 0.5), shade(colour, 0.62))
        for row in range(round(ROWS / size)):
            for column in range(round(COLUMNS / size)):
                for left, top, right, bottom in canvas.random.choice(_BONDS):
                    edges = (
                        (column + left) * size,
                        (row + top) * size,
                        (column + right) * size,
                        (row + bottom) * size,
                    )
                    _flagstone(canvas, edges, canvas.varied(colour, 0.09))
        canvas.tint(shade(colour, 0.55), canvas.patches(2.2, 0.35), 0.3)
        canvas.tint(shade(colour, 1.3), canvas.patches(0.5, 0.25), 0.14)
        for x, y in canvas.scatter(45):
            pen.line(canvas.lump(x, y, 0.3, 7)[:4], shade(colour, 0.5), 0.016)


_BONDS = (
    [(0, 0, 1, 1)],
    [(0, 0, 1, 1)],
    [(0, 0, 0.5, 1), (0.5, 0, 1, 1)],
    [(0, 0, 1, 0.5), (0, 0.5, 1, 1)],
    [(0, 0, 1, 0.5), (0, 0.5, 0.5, 1), (0.5, 0.5, 1, 1)],
)


def _flagstone(canvas: Canvas, edges: tuple[float, float, float, float], colour: Colour) -> None:
    left, top, right, bottom = edges
    corners = box(left + 0.03, top + 0.03, right - 0.03, bottom - 0.03)
    worn = [
        (x + canvas.random.uniform(-0.012, 0.012), y + canvas.random.uniform(-0.012, 0.012))
        for x, y in corners
    ]
    canvas.pen.shape(worn, colour)
    canvas.pen.line([worn[3], worn[0], worn[1]], shade(colour, 1.14), 0.022)


def bedrock(canvas: Canvas, floor: Mask) -> None:
    """Dark stone all round a floor, which it shades at the edges."""
    rock = outside(floor)
    canvas.tint("#08080c", blurred(rock, 0.55), 0.75)
    with canvas.inside(rock) as pen:
        canvas.fill("#16161b", "#24232a")
        for x, y in canvas.scatter(220, rock, 0.6):
            pen.shape(
                canvas.lump(x, y, canvas.random.uniform(0.3, 0.7), 6), canvas.varied("#222128", 0.2), 0.025
            )


def masonry(
    canvas: Canvas, walls: Sequence[Sequence[Point]], colour: Colour = "#8b877e", width: float = 0.42
) -> None:
    with canvas.layer(0.12) as pen:
        for wall in walls:
            pen.line(wall, shade(colour, 0.3), width + 0.08)
        for start, stop in (pair for wall in walls for pair in pairwise(wall)):
            length, angle = dist(start, stop), atan2(stop[1] - start[1], stop[0] - start[0])
            count = max(1, round(length * 2))
            for index in range(count):
                block = box(index * length / count, -width / 2, (index + 1) * length / count, width / 2)
                pen.shape(turned(start, angle, block), canvas.varied(colour), 0.03)
        for x, y in (corner for wall in walls for corner in wall):
            half = width * 0.62
            pen.shape(box(x - half, y - half, x + half, y + half), canvas.varied(colour, 0.05), 0.035)
