"""A picture to paint on. All places and sizes are in cells, and all chance comes from the map's name."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import pairwise
from math import cos, sin, tau
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

Point: TypeAlias = tuple[float, float]
Colour: TypeAlias = str | tuple[int, ...]
# In shades of grey: white where something is.
Mask: TypeAlias = Image.Image

COLUMNS, ROWS = 24, 16
# The picture is painted at twice its final size, which smooths every edge.
CELL_PX = 128
SIZE_PX = (COLUMNS * CELL_PX, ROWS * CELL_PX)


def shade(colour: Colour, factor: float) -> Colour:
    rgb = ImageColor.getrgb(colour) if isinstance(colour, str) else colour
    return tuple(min(255, round(each * factor)) for each in rgb[:3])


def turned(centre: Point, angle: float, points: Sequence[Point]) -> list[Point]:
    """Points given about the origin, turned by `angle` radians and moved to `centre`."""
    across, down = cos(angle), sin(angle)
    return [(centre[0] + x * across - y * down, centre[1] + x * down + y * across) for x, y in points]


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def oval(x: float, y: float, across: float, down: float) -> list[Point]:
    return [(x + across * cos(tau * step / 48), y + down * sin(tau * step / 48)) for step in range(48)]


def curve(*points: Point) -> list[Point]:
    """A smooth line from the first point to the last, drawn towards those between."""
    line = list(points)
    for _ in range(4):
        cuts = [
            (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
            for (x1, y1), (x2, y2) in pairwise(line)
            for share in (0.25, 0.75)
        ]
        line = [line[0], *cuts, line[-1]]
    return line


class Pen:
    """Draws filled shapes. With `edge`, a shape gets a darker outline of that width."""

    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image, "RGBA" if image.mode == "RGB" else None)

    def shape(self, points: Sequence[Point], colour: Colour, edge: float = 0) -> None:
        self._draw.polygon(_in_pixels(points), colour)
        if edge:
            self.line([*points, *points[:2]], shade(colour, 0.45), edge)

    def disc(self, x: float, y: float, radius: float, colour: Colour, edge: float = 0) -> None:
        if edge:
            self.disc(x, y, radius + edge, shade(colour, 0.45))
        self._draw.ellipse(_in_pixels([(x - radius, y - radius), (x + radius, y + radius)]), colour)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._draw.line(_in_pixels(points), colour, max(1, round(width * CELL_PX)))
        for x, y in points:
            self.disc(x, y, width / 2, colour)


class Canvas:
    def __init__(self, name: str) -> None:
        self.random = random.Random(name)
        self.image = Image.new("RGB", SIZE_PX)
        self.pen = Pen(self.image)

    def noise(self, size: float) -> np.ndarray:
        """Clouds of values from 0 to 1, whose largest features are `size` across."""
        clouds = np.zeros((SIZE_PX[1] // 4, SIZE_PX[0] // 4), np.float32)
        for scale, weight in ((1, 0.55), (2.3, 0.3), (5.1, 0.15)):
            across, down = round(COLUMNS * scale / size) + 1, round(ROWS * scale / size) + 1
            coarse = Image.frombytes("L", (across, down), self.random.randbytes(across * down))
            clouds += np.asarray(coarse.resize(clouds.shape[::-1], Image.Resampling.BICUBIC)) * (weight / 255)
        return np.asarray(Image.fromarray(clouds).resize(SIZE_PX, Image.Resampling.BILINEAR))

    def area(self, points: Sequence[Point]) -> Mask:
        mask = Image.new("L", SIZE_PX)
        Pen(mask).shape(points, "white")
        return mask

    def band(self, points: Sequence[Point], width: float) -> Mask:
        mask = Image.new("L", SIZE_PX)
        Pen(mask).line(points, "white", width)
        return mask

    def ragged(self, mask: Mask, softness: float = 0.1) -> Mask:
        """With an edge as uneven as nature makes it."""
        level = np.asarray(blurred(mask, 0.35)) / np.float32(255) + (self.noise(1.3) - 0.5) * 0.8
        return _as_mask((level - 0.5) / softness + 0.5)

    def patches(self, size: float, share: float, within: Mask | None = None) -> Mask:
        """Soft blotches on about `share` of the ground."""
        clouds = self.noise(size)
        mask = _as_mask((np.quantile(clouds[::16, ::16], share) - clouds) * 9 + 0.5)
        return ImageChops.multiply(mask, within) if within else mask

    def fill(self, dark: Colour, light: Colour, mask: Mask | None = None, size: float = 3) -> None:
        """Mottled between two colours."""
        mix = _as_mask((self.noise(size) - 0.5) * 2.2 + 0.5)
        mottled = Image.new("RGB", SIZE_PX, dark)
        mottled.paste(light, mask=mix)
        self.image.paste(mottled, mask=mask)

    def tint(self, colour: Colour, mask: Mask, strength: float) -> None:
        self.image.paste(colour, mask=mask.point(lambda value: round(value * strength)))

    def glow(self, x: float, y: float, radius: float, colour: Colour, strength: float = 0.4) -> None:
        spot = blurred(self.area(oval(x, y, radius / 2, radius / 2)), radius / 3)
        lit = ImageChops.screen(self.image, Image.new("RGB", SIZE_PX, shade(colour, strength)))
        self.image.paste(lit, mask=spot)

    @contextmanager
    def layer(self, height: float = 0.08) -> Iterator[Pen]:
        """What is drawn here casts a shadow as long as `height`."""
        things = Image.new("RGBA", SIZE_PX)
        yield Pen(things)
        offset = round(height * CELL_PX)
        outline = things.getchannel("A").transform(
            SIZE_PX, Image.Transform.AFFINE, (1, 0, -offset, 0, 1, -offset)
        )
        self.tint("#0a0c14", blurred(outline, 0.03 + height / 2), 0.55)
        self.image.paste(things, mask=things)

    @contextmanager
    def inside(self, mask: Mask) -> Iterator[Pen]:
        """What is painted here shows only on `mask`."""
        before = self.image.copy()
        yield self.pen
        self.image.paste(before, mask=ImageChops.invert(mask))

    def scatter(self, count: int, within: Mask | None = None, apart: float = 0) -> list[Point]:
        """Up to `count` places on `within`, from the top down so that nearer things overlap farther ones."""
        found: list[Point] = []
        for _ in range(count * 60):
            x, y = self.random.random() * COLUMNS, self.random.random() * ROWS
            is_on = within is None or within.getpixel((int(x * CELL_PX), int(y * CELL_PX))) == 255
            if is_on and not (apart and any((x - u) ** 2 + (y - v) ** 2 < apart**2 for u, v in found)):
                found.append((x, y))
                if len(found) == count:
                    break
        return sorted(found, key=lambda place: place[1])

    def lump(self, x: float, y: float, radius: float, corners: int = 9) -> list[Point]:
        first = self.random.random()
        sizes = [radius * self.random.uniform(0.78, 1.1) for _ in range(corners)]
        angles = [tau * (first + step / corners) for step in range(corners)]
        return [
            (x + size * cos(angle), y + size * sin(angle)) for size, angle in zip(sizes, angles, strict=True)
        ]

    def varied(self, colour: Colour, by: float = 0.1) -> Colour:
        return shade(colour, self.random.uniform(1 - by, 1 + by))


def blurred(mask: Mask, radius: float) -> Mask:
    small = mask.reduce(4).filter(ImageFilter.GaussianBlur(radius * CELL_PX / 4))
    return small.resize(SIZE_PX, Image.Resampling.BILINEAR)


def union(*masks: Mask) -> Mask:
    return reduce(ImageChops.lighter, masks)


def outside(*masks: Mask) -> Mask:
    return ImageChops.invert(union(*masks))


def _as_mask(values: np.ndarray) -> Mask:
    return Image.fromarray((values.clip(0, 1) * 255).astype(np.uint8))


def _in_pixels(points: Sequence[Point]) -> list[Point]:
    return [(x * CELL_PX, y * CELL_PX) for x, y in points]
