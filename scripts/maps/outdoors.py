"""The maps under the open sky. Each leaves the middle free for its example's combatants."""

from math import pi

from fraylog_events.model.commands import SetBoard

from . import ground, things
from .canvas import Canvas, Colour, Mask, blurred, box, curve, outside, oval, union


def _woods(canvas: Canvas, *taken: Mask, colour: Colour = "#356b36", count: int = 40) -> None:
    """Trees round the edge of the map, with bushes and stones before them."""
    fringe = outside(canvas.area(oval(12, 8.3, 8, 4.6)), *taken)
    things.rocks(canvas, canvas.scatter(12, fringe, 1))
    things.trees(canvas, canvas.scatter(20, fringe, 1.2), "#4d7d39", 0.45)
    things.trees(
        canvas, canvas.scatter(count, outside(canvas.area(oval(12, 8.3, 10, 6.2)), *taken), 1.7), colour
    )


def clearing(canvas: Canvas, board: SetBoard) -> None:
    ground.grass(canvas)
    ground.flowers(canvas)
    ground.earth(canvas, canvas.ragged(canvas.area(oval(8, 6.5, 4, 2.6)), 0.5))
    ground.earth(canvas, canvas.ragged(canvas.band(curve((8, 7), (13, 8), (15, 13), (20, 17)), 1.3), 0.4))
    _woods(canvas, canvas.area(oval(7, 6.5, 6, 4.5)), canvas.band([(15, 13), (20, 17)], 3))


def toll_bridge(canvas: Canvas, board: SetBoard) -> None:
    ground.grass(canvas)
    ground.flowers(canvas)
    way = ground.road(canvas, curve((-1, 7), (5, 8.6), (11, 8.5), (17, 8.5), (25, 6.5)), 2.7)
    stream = curve((8.5, -1), (11.5, 4), (10.5, 9), (12, 13), (10, 17))
    ground.river(canvas, union(canvas.band(stream, 3.6), canvas.area(oval(19.6, 13.4, 2.2, 1.2))))
    things.reeds(canvas, canvas.scatter(26, canvas.band(curve((16.8, 13.6), (17.4, 11.2), (22, 12)), 1), 0.3))
    things.rocks(
        canvas, canvas.scatter(22, canvas.band([(x - 2, y) for x, y in stream], 0.5), 0.3), size=0.22
    )
    things.deck(canvas, (11, 8.5), (6, 3.5))
    things.barrels(canvas, [(17.7, 5.6), (18.3, 5)])
    _woods(
        canvas,
        way,
        canvas.band(stream, 6.5),
        canvas.area(oval(19.4, 12.6, 4, 3)),
        canvas.area(box(13, 2, 19, 7)),
    )
    things.roof(canvas, 14.6, 3.4, 17, 6, "#a58a4c")


def mill_yard(canvas: Canvas, board: SetBoard) -> None:
    ground.grass(canvas)
    ground.flowers(canvas)
    way = ground.road(canvas, curve((12, 8.5), (18, 8), (25, 10)), 2.4)
    ground.earth(canvas, canvas.ragged(canvas.area(oval(10.5, 8.2, 5.6, 4.6)), 0.3))
    ground.flagstones(canvas, canvas.ragged(canvas.area(oval(8.4, 7.8, 3, 3.2)), 0.05), "#928a7a", 0.5)
    stream = curve((2.5, -1), (1.4, 4), (1.6, 10), (3.5, 17))
    ground.river(canvas, canvas.band(stream, 2))
    things.deck(canvas, (2.2, 6.5), (3, 1), pi / 2)
    things.cart(canvas, (13, 4.7), 0.35)
    things.ring(canvas, 13.5, 11.5, 0.75, "#1c3744")
    things.heaps(canvas, [(6.2, 11.4), (7.3, 12.2)], "#d0b25c")
    things.barrels(canvas, [(7.7, 3.8), (7.8, 4.6)])
    things.crates(canvas, [(8.6, 3.9)])
    _woods(canvas, way, canvas.band(stream, 4), canvas.area(box(2, 2, 15, 13)))
    things.roof(canvas, 3, 3, 7, 10)


def salt_gate(canvas: Canvas, board: SetBoard) -> None:
    ground.grass(canvas, "#77794c", "#9d9866")
    ground.earth(canvas, canvas.ragged(canvas.area(oval(19, 8.5, 9, 7)), 0.5), "#9c8d70", "#bfb294")
    way = ground.road(canvas, curve((-1, 10), (6, 8.3), (14, 8.5), (25, 8.5)), 3.2, "#94815f", "#b8a683")
    ground.flagstones(canvas, canvas.ragged(canvas.area(box(12.5, 7, 26, 10)), 0.05), "#a39b8a", 0.5)
    things.heaps(canvas, [(14.4, 3.6), (16.2, 2.9), (15.8, 13), (17.7, 12.4), (23, 2.5)], "#f1efe8")
    things.cart(canvas, (9.5, 12.6), -0.3)
    things.barrels(canvas, [(17.6, 4.4), (18.3, 3.8), (19.5, 13.4), (19.6, 14.3)])
    things.crates(canvas, [(18.4, 6.2), (19.4, 3.4)])
    _woods(
        canvas,
        way,
        canvas.area(box(11.5, 0, 24, 16)),
        canvas.area(box(7, 11, 12, 14)),
        colour="#5c7340",
        count=12,
    )
    ground.masonry(canvas, board.walls or (), "#b0a894", 0.9)
    for y in (5.9, 11.1):
        things.ring(canvas, 21.3, y, 1.25, "#6f5a40", "#b0a894")


def long_retreat(canvas: Canvas, board: SetBoard) -> None:
    ground.earth(canvas, None, "#aebfcb", "#dde6ea")
    way = ground.road(canvas, curve((-1, 6), (7, 9), (15, 8), (25, 9.5)), 2.4, "#8d8a86", "#b7b6b3")
    canvas.tint("#e6edf0", blurred(canvas.patches(1.4, 0.3), 0.2), 0.6)
    things.rocks(canvas, [(5, 4.8), (5.7, 5.2), (17.6, 11.6), (18.2, 5.3), (10.8, 12.8)], "#7f8891", 0.5)
    things.chest(canvas, (8.3, 8.9), 0.3)
    things.pines(canvas, canvas.scatter(70, outside(canvas.area(oval(12, 8.4, 9, 5.8)), way), 1.4))


def orchard(canvas: Canvas, board: SetBoard) -> None:
    ground.grass(canvas, "#4a7036", "#7a9a48")
    ground.flowers(canvas)
    ground.earth(
        canvas, canvas.ragged(canvas.band(curve((-1, 8.8), (8, 8.2), (16, 8.8), (25, 8.3)), 1.1), 0.6)
    )
    ground.earth(canvas, canvas.ragged(canvas.area(oval(12, 8.5, 2.6, 1.7)), 0.6))
    rows = [(x + 1.5, y) for y in (1.8, 5.3, 11.7, 15.2) for x in (0, 3.5, 7, 10.5, 14, 17.5, 21)]
    for x, y in rows:
        for apple in canvas.lump(x, y + 0.3, 1.5, 4):
            canvas.pen.disc(*apple, 0.055, "#c9432e", 0.012)
    things.crates(canvas, [(7, 6.9), (17.2, 10.2)])
    things.barrels(canvas, [(6.2, 7.1)])
    things.trees(canvas, rows, "#447c37", 1.25, fruit=5)


def salt_road(canvas: Canvas, board: SetBoard) -> None:
    ground.earth(canvas, None, "#ad9468", "#d0bc8e")
    canvas.tint("#f0ece0", canvas.patches(3, 0.2), 0.75)
    way = ground.road(canvas, curve((-1, 10.5), (7, 8.2), (15, 8.9), (25, 6.5)), 3, "#97794f", "#b59a6c")
    things.cart(canvas, (6.2, 8.6), -0.1, "#c9bd9f")
    things.cart(canvas, (15.8, 8.2), -0.15)
    things.barrels(canvas, [(15.3, 8.3), (16.2, 8.1)])
    things.trees(canvas, canvas.scatter(26, outside(way), 1.5), "#7c8147", 0.4)
    things.rocks(canvas, canvas.scatter(50, outside(way), 0.6), "#a08663")
    things.rocks(
        canvas, canvas.scatter(26, outside(way, canvas.area(oval(12, 8.5, 6, 4))), 1.6), "#a07c58", 1
    )


def lime_kiln(canvas: Canvas, board: SetBoard) -> None:
    ground.grass(canvas, "#55683c", "#7f8b52")
    quarry = canvas.area(oval(13.5, 8.3, 9.5, 5.8))
    way = ground.road(canvas, curve((-1, 9.5), (4, 8), (12, 8.5)), 2.2, "#8f8670", "#b3ab94")
    ground.earth(canvas, canvas.ragged(quarry, 0.3), "#938d7c", "#bfb9a6")
    canvas.tint("#ecebe2", blurred(canvas.patches(1.5, 0.25, quarry), 0.25), 0.5)
    things.heaps(canvas, [(16.6, 4.3), (18.2, 4.9), (17.4, 12)], "#eeece2")
    things.cart(canvas, (8.6, 12), -0.25)
    for x in (19.6, 20.1, 20.6):
        things.trunk(canvas, (x, 10.8), (x - 0.1, 12.6), 0.4)
    things.ring(canvas, 19.4, 8.1, 1.8, "#2a1d17")
    things.fires(canvas, [(19.4, 8.1)], 0.85)
    things.rocks(canvas, canvas.scatter(46, outside(quarry, way), 1.1), "#b5b1a4", 0.8)


def coach_road(canvas: Canvas, board: SetBoard) -> None:
    ground.grass(canvas, "#3d5831", "#66803f")
    way = ground.road(canvas, curve((-1, 8), (7, 8.8), (16, 8.2), (25, 10)), 3.4, "#725a40", "#9a8059")
    things.cart(canvas, (4.2, 8.5), 0.06, "#6e2530")
    things.chest(canvas, (4.6, 10.4), -0.4)
    things.trunk(canvas, (10.7, 4), (11.5, 11.8), 0.75)
    things.trees(canvas, [(10.6, 3.2), (9.7, 4.3)], "#6f8034", 1)
    _woods(canvas, way, canvas.area(box(10, 4, 14, 13)), colour="#8a7a2f", count=60)


def plague_pit(canvas: Canvas, board: SetBoard) -> None:
    ground.grass(canvas, "#444d36", "#68694a")
    way = ground.road(canvas, curve((-1, 8), (6, 9), (14, 8.3)), 2.2, "#554636", "#77644a")
    ground.earth(canvas, canvas.ragged(canvas.area(oval(15, 8.4, 6.2, 4.8)), 0.3), "#554636", "#77644a")
    pit = canvas.ragged(canvas.area(oval(17, 8.2, 3.2, 2.4)))
    canvas.tint("#8d7a5c", blurred(pit, 0.25).point(lambda value: min(255, value * 5)), 0.7)
    canvas.fill("#3a2f26", "#4b3d30", pit)
    canvas.tint("#14100e", blurred(pit, 0.5).point(lambda value: max(0, value * 2 - 255)), 0.85)
    things.bones(
        canvas, canvas.scatter(70, pit, 0.25) + canvas.scatter(16, canvas.area(oval(14, 8, 6, 5)), 1)
    )
    graves = [
        (x + canvas.random.uniform(-0.2, 0.2), y) for y in (3.2, 5.2, 11.6) for x in (3.4, 5, 6.6, 8.2, 9.8)
    ]
    things.slabs(canvas, [(x, y + 0.6) for x, y in graves], (0.6, 1.1), "#655440")
    things.slabs(canvas, graves, (0.7, 0.24))
    things.heaps(canvas, [(17.4, 4), (19.4, 4.6)], "#d9d7c9", 0.7)
    things.cart(canvas, (17.2, 12.6), -0.2)
    things.trees(
        canvas, canvas.scatter(30, outside(way, canvas.area(box(1.5, 1.6, 22.5, 14.4))), 2), "#39492f"
    )


def troll_ferry(canvas: Canvas, board: SetBoard) -> None:
    ground.grass(canvas, "#385a38", "#5f8449")
    way = ground.road(canvas, curve((-1, 9.5), (5, 8.2), (14, 8.4)), 2.3)
    ground.earth(canvas, canvas.ragged(canvas.area(oval(12.6, 8.6, 3, 3)), 0.4))
    stream = curve((17.5, -2), (19, 5), (18, 11), (19.5, 18))
    ground.river(canvas, canvas.band(stream, 7))
    things.reeds(canvas, canvas.scatter(44, canvas.band([(x - 3.6, y) for x, y in stream], 0.8), 0.3))
    things.deck(canvas, (14.6, 8), (3.4, 2.3))
    things.deck(canvas, (18.1, 8.2), (2.7, 3), pi / 2 + 0.1, rails=False)
    with canvas.layer(0.2) as pen:
        pen.line(curve((16.3, 7), (19.5, 7.5), (23, 6.8)), "#cdb98a", 0.06)
        pen.disc(23, 6.8, 0.16, things.WOOD, 0.03)
    things.bones(canvas, canvas.scatter(9, canvas.area(oval(12.4, 5.2, 1.1, 0.6)), 0.25))
    things.chest(canvas, (13.4, 11.6), 0.4)
    _woods(canvas, way, canvas.band(stream, 9.5))


MAPS = (
    clearing,
    toll_bridge,
    mill_yard,
    salt_gate,
    long_retreat,
    orchard,
    salt_road,
    lime_kiln,
    coach_road,
    plague_pit,
    troll_ferry,
)
