"""The maps with a roof. The first wall of each goes round its floor."""

from math import pi

from fraylog_events.model.commands import SetBoard

from . import ground, things
from .canvas import Canvas, Colour, Mask, blurred, box, outside, oval, union


def _hall(canvas: Canvas, board: SetBoard, colour: Colour, size: float = 1) -> Mask:
    floor = canvas.area((board.walls or ())[0])
    ground.flagstones(canvas, floor, colour, size)
    things.rocks(canvas, canvas.scatter(34, floor, 0.5), colour, 0.1)
    return floor


def _enclose(canvas: Canvas, board: SetBoard, floor: Mask) -> None:
    ground.bedrock(canvas, floor)
    ground.masonry(canvas, board.walls or ())


def charcoal_cave(canvas: Canvas, board: SetBoard) -> None:
    (wall,) = board.walls or ()
    floor = canvas.area(wall)
    ground.earth(canvas, None, "#574c42", "#7d6f5e")
    canvas.tint("#1d1a1a", canvas.patches(2, 0.25), 0.5)
    canvas.tint(
        "#5f7c44", canvas.patches(1, 0.55, canvas.ragged(canvas.area(oval(0, 8.4, 4.5, 3)), 0.8)), 0.8
    )
    mounds = [(10.4, 4.6), (10.6, 11.6), (18.6, 5.8)]
    for x, y in mounds:
        canvas.glow(x, y, 5, "#ff9a3c")
    things.heaps(canvas, mounds, "#35302f", 1.15)
    for x, y in mounds:
        things.rocks(
            canvas, canvas.lump(x - 0.2, y - 0.2, 0.22, 6) + canvas.lump(x, y, 0.7, 5), "#f07a26", 0.09
        )
    for x in (6.4, 6.9, 7.4):
        things.trunk(canvas, (x, 10.8), (x + 0.1, 12.2), 0.38)
    things.bones(canvas, canvas.scatter(22, canvas.area(oval(17.6, 10.4, 2.6, 2)), 0.4))
    ground.bedrock(canvas, floor)
    things.rocks(canvas, canvas.scatter(150, canvas.band(wall, 0.4), 0.42), "#5d5a59", 0.48)


def barrow(canvas: Canvas, board: SetBoard) -> None:
    floor = _hall(canvas, board, "#77796c")
    canvas.tint("#4c6b3a", canvas.patches(1.5, 0.22), 0.5)
    things.coins(canvas, 16.8, 8.4, 2.3)
    things.slabs(canvas, [(x, y) for x in (8.5, 11.5, 15.5) for y in (4.3, 12.7)], (0.9, 1.8))
    things.chest(canvas, (19.4, 7.2), 1.2)
    things.chest(canvas, (19.2, 9.9), 1.9)
    things.bones(canvas, canvas.scatter(22, floor, 1))
    _enclose(canvas, board, floor)
    things.fires(canvas, [(5.2, 5.6), (5.2, 11.4), (17.6, 4.6), (17.6, 12.4)])


def drowned_chapel(canvas: Canvas, board: SetBoard) -> None:
    ground.earth(canvas, None, "#66634f", "#8b8468")
    floor = _hall(canvas, board, "#7f8683")
    canvas.tint("#42603f", canvas.patches(1.2, 0.22), 0.55)
    flood = canvas.patches(5, 0.42).point(lambda value: min(255, max(0, value * 6 - 640)))
    canvas.tint("#2a6672", flood, 0.68)
    ground.ripples(canvas, flood)
    things.slabs(canvas, [(x, y) for x in (5.5, 7.5, 9.5, 11.5) for y in (5.6, 11.4)], (0.5, 2.2), "#75563a")
    things.columns(canvas, [(x, y) for x in (6.5, 10.5, 14.5) for y in (3.8, 13.2)])
    things.slabs(canvas, [(18.5, 8.5)], (1.2, 2.6), "#b7b5a8")
    things.ring(canvas, 16.2, 11.6, 0.7, "#2f7480", "#b7b5a8")
    things.rocks(canvas, canvas.scatter(16, canvas.area(oval(17.4, 5.2, 1.3, 0.8)), 0.3))
    ground.masonry(canvas, board.walls or (), "#8e948f", 0.55)
    things.rocks(canvas, canvas.scatter(30, outside(floor), 1.2), "#6d716e", 0.42)
    things.fires(canvas, [(18.5, 7.6), (18.5, 9.4)], 0.08)


def mushroom_cellar(canvas: Canvas, board: SetBoard) -> None:
    floor = _hall(canvas, board, "#7d6e60", 0.5)
    ground.earth(canvas, canvas.patches(3, 0.3, floor), "#463a30", "#5f5040")
    things.stairs(canvas, (12, 2), (4, 2), -pi / 2)
    things.barrels(
        canvas, [(6.8, 4.8), (7.7, 4.8), (6.8, 5.7), (16.4, 4.8), (17.3, 4.8), (18.2, 4.8), (18.2, 5.7)]
    )
    things.crates(canvas, [(6.9, 12.1), (7.8, 12.2), (6.9, 11.2)])
    _enclose(canvas, board, floor)
    for x, y, colour in (
        (17.4, 11.4, "#a257b8"),
        (7.6, 8.4, "#3fa6a0"),
        (12.4, 12, "#c2563a"),
        (17.8, 7.6, "#3fa6a0"),
    ):
        canvas.glow(x, y, 5, colour, 0.45)
        things.mushrooms(canvas, canvas.scatter(7, canvas.area(oval(x, y, 1.1, 0.9)), 0.5), colour)
    things.mushrooms(canvas, canvas.scatter(6, canvas.area(box(8.5, 4.6, 16, 5.3)), 1), "#b99d6c")


def ash_gallery(canvas: Canvas, board: SetBoard) -> None:
    floor = _hall(canvas, board, "#70696a")
    canvas.pen.shape(box(2, 7.4, 19.5, 9.6), "#6b2a28", 0.05)
    for y in (7.6, 9.4):
        canvas.pen.line([(2, y), (19.3, y)], "#a8843f", 0.05)
    canvas.tint("#1a1717", blurred(canvas.patches(2.4, 0.22), 0.3), 0.6)
    canvas.tint("#b2aca6", blurred(canvas.patches(1.2, 0.2), 0.15), 0.4)
    things.columns(canvas, [(x + 0.5, y) for x in range(4, 20, 3) for y in (4.5, 12.5)], "#8f8886")
    things.slabs(canvas, [(20.4, 8.5)], (1.4, 2.4), "#5b5354")
    things.bones(canvas, canvas.scatter(20, floor, 1))
    _enclose(canvas, board, floor)
    things.fires(canvas, [(x, y) for x in (6, 12, 18) for y in (3.8, 13.2)])


def toad_shrine(canvas: Canvas, board: SetBoard) -> None:
    floor = _hall(canvas, board, "#6f7a6a")
    canvas.tint("#3f6a3a", canvas.patches(1.6, 0.3), 0.55)
    for y in (4.4, 12.6):
        things.ring(canvas, 12.5, y, 1.4, "#2c6b5c", "#8f9684")
        things.mushrooms(canvas, canvas.scatter(5, canvas.area(oval(15.4, y, 1, 0.8)), 0.5), "#b9a24c")
    things.columns(canvas, [(x, y) for x in (6.5, 9.5, 17.5) for y in (4.5, 12.5)], "#8f9684")
    things.coins(canvas, 19.6, 8.5, 1.4)
    things.slabs(canvas, [(20.6, 8.5)], (1.3, 2.6), "#5f7358")
    things.bones(canvas, canvas.scatter(16, floor, 1))
    _enclose(canvas, board, floor)
    things.fires(canvas, [(4.2, 6), (4.2, 11), (20.6, 6.4), (20.6, 10.6)])


def bonded_store(canvas: Canvas, board: SetBoard) -> None:
    ground.flagstones(canvas, canvas.area(box(0, 0, 24, 16)), "#4f5258", 0.5)
    ground.river(canvas, canvas.area(box(20.5, -1, 25, 17)))
    things.deck(canvas, (21.6, 8.5), (5, 2.6), rails=False)
    ground.flagstones(canvas, canvas.area(box(3, 3, 19, 14)), "#80735f")
    things.crates(canvas, [(x + 0.5, y) for x in (4, 5, 6, 10, 11, 12) for y in (3.9, 4.8)])
    things.crates(canvas, [(x + 0.5, 13.1) for x in (8, 9, 10, 16, 17)] + [(9.4, 12.2)])
    things.barrels(
        canvas, [(4, 13), (4.9, 13), (4, 12.1), (16.2, 4), (17.1, 4), (18, 4), (18, 4.9), (1.6, 4.4)]
    )
    canvas.tint("#23454c", canvas.patches(1.2, 0.5, canvas.area(oval(17, 8.5, 3.4, 1.6))), 0.55)
    ground.masonry(canvas, board.walls or (), "#8a5f4c")
    things.fires(canvas, [(3.8, 6.4), (8.5, 3.8), (13.5, 13.2), (18.2, 10.8)], 0.12)


def dungeon(canvas: Canvas, board: SetBoard) -> None:
    _hall(canvas, board, "#817c72")
    canvas.tint("#4c6b3a", canvas.patches(1.4, 0.18), 0.4)
    things.stairs(canvas, (3, 9), (2, 2), pi)
    things.barrels(canvas, [(2.8, 5.8), (3.7, 5.8), (2.8, 6.7)])
    things.crates(canvas, [(2.9, 12.1), (3.8, 12.2)])
    things.slabs(canvas, [(x, 13.7) for x in (13.5, 15.5, 17.5, 19.5)], (0.9, 1.8))
    things.columns(canvas, [(14.5, 8.8), (16.5, 8.8), (20.5, 8.8)])
    things.bones(canvas, canvas.scatter(20, canvas.area(box(12.5, 9, 21.5, 13)), 0.7))
    with canvas.inside(canvas.area(box(13, 1, 22, 6))):
        things.coins(canvas, 16.2, 3.4, 2)
    things.chest(canvas, (20.8, 1.9), 0.1)
    things.chest(canvas, (21.2, 3.4), 1.5)
    # The crypt is painted as if there were no secret door, so that no stone or shadow in it gives the door away.
    (wall,) = board.walls or ()
    vault = [(x, y) for x, y in wall if x > 12 and y <= 6]
    crypt = [corner for corner in wall if corner not in (*vault, (18, 8), (19, 8))]
    ground.bedrock(canvas, union(canvas.area(crypt), canvas.area(vault)))
    ground.flagstones(canvas, canvas.area(box(18, 6, 19, 7.8)), "#5d5952")
    ground.masonry(canvas, [[(19, 7.5), *vault, (18, 7.5)], crypt])
    things.fires(canvas, [light.at for light in board.lights or ()])


MAPS = (
    charcoal_cave,
    barrow,
    drowned_chapel,
    mushroom_cellar,
    ash_gallery,
    toad_shrine,
    bonded_store,
    dungeon,
)
