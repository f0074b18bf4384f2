import math
import random

import pytest
from PIL import Image, ImageChops

from fraylog.compute.tiles import tag_of
from fraylog.files.images.cover import cover_of
from fraylog.files.images.masking import mask_tile
from fraylog.protocol.pyramid import Pyramid, Tile
from fraylog_events.model.board import is_fogged, paint
from tests.files.samples import cut, noise, opened, saved

SIZE = (1100, 540)


def cover(fog, tile, cell_px=69.4, offset=(0.3, 0.6), **more):
    board = {"columns": 200, "rows": 200, "sight": False, "seen": {}, "fine_fog": {}, **more}
    board |= {"walls": {}, "doors": {}}
    board["fog"] = {str(row): list(edges) for row, edges in fog.items()}
    shown = {"image": "0" * 32, "cell_px": cell_px, "offset": list(offset)}
    return cover_of(board, shown, Pyramid(*SIZE), tile)


def as_a_player_gets(image, fog, *grid, **more):
    stored, tiles = cut(saved(image, compress_level=0))
    seen = {}
    for tile, data in tiles.items():
        covered = cover(fog, tile, *grid, **more)
        sources = {each: tiles[each] for each in stored.pyramid.quarters(tile) or [tile]}
        seen[tile] = None if covered.whole else data if covered.hides_nothing else mask_tile(covered, sources)
    return seen


def fogged_pixels(fog, cell_px, offset):
    """Every pixel that the fog so much as touches, worked out cell by cell."""
    mask = Image.new("L", SIZE)
    for row in fog:
        for column in (column for column in range(200) if is_fogged(fog, column, row)):
            left, top = (column - offset[0]) * cell_px, (row - offset[1]) * cell_px
            mask.paste(
                255, (math.floor(left), math.floor(top), math.ceil(left + cell_px), math.ceil(top + cell_px))
            )
    return mask


@pytest.mark.parametrize(
    ("seed", "mode", "other_mode"),
    [(0, "RGB", "RGB"), (1, "RGB", "RGB"), (2, "RGB", "RGBA"), (3, "RGBA", "RGBA")],
)
def test_maps_that_differ_only_under_fog_give_a_player_the_same_bytes(seed, mode, other_mode):
    rng = random.Random(seed)
    grid = rng.uniform(20, 90), (rng.random(), 3 * rng.random())
    fog = paint({}, [[rng.randrange(12), rng.randrange(2, 7), 3, 2] for _ in range(5)], cover=True)
    mask = fogged_pixels(fog, *grid)
    one = noise(SIZE, seed, mode)
    other = Image.composite(noise(SIZE, seed + 1, other_mode), one.convert(other_mode), mask)
    assert one != other
    seen = as_a_player_gets(one, fog, *grid)
    assert seen == as_a_player_gets(other, fog, *grid)
    for (level, x, y), data in seen.items():
        nothing = Image.new("L", Pyramid(*SIZE).size_of(Tile(level, x, y)))
        alpha = opened(data).convert("RGBA").getchannel("A") if data else nothing
        under = (
            mask.convert("F")
            .reduce(1 << level)
            .crop((x * 512, y * 512, x * 512 + alpha.width, y * 512 + alpha.height))
        )
        touched = under.point(lambda value: value * 1000).convert("L")
        assert ImageChops.darker(alpha, touched).getbbox() is None
        assert mode == "RGBA" or ImageChops.lighter(alpha, touched).getextrema()[0] > 0


def test_the_ground_is_shown_right_up_to_the_fog():
    image = Image.new("RGB", SIZE, (40, 160, 60))
    image.paste((255, 0, 255), (250, 0, 1100, 540))
    seen = as_a_player_gets(image, paint({}, [(5, 0, 30, 30)], cover=True), 50, (0, 0))
    assert seen[Tile(0, 1, 0)] is seen[Tile(1, 1, 0)] is None
    for level, last in ((0, 249), (1, 124), (2, 61)):
        tile = opened(seen[Tile(level, 0, 0)])
        assert tile.getpixel((last, 20)) == pytest.approx((40, 160, 60, 255), abs=24)
        assert tile.getpixel((last + 1, 20))[3] == 0


def test_a_tile_changes_its_tag_only_with_its_own_fog():
    fog, tile = paint({}, [(1, 1, 2, 2)], cover=True), Tile(0, 0, 0)
    tag = tag_of(cover(fog, tile))
    assert tag == tag_of(cover(paint(fog, [(12, 1, 2, 2)], cover=True), tile))
    assert tag != tag_of(cover(paint(fog, [(2, 2, 1, 1)], cover=False), tile))
    assert tag != tag_of(cover(fog, tile, cell_px=70))
    assert tag != tag_of(cover(fog, tile, offset=(0, 0)))


def test_what_lies_beyond_the_board_is_as_covered_as_the_nearest_cell():
    fog = paint({}, [(3, 1, 1, 1), (0, 3, 1, 1)], cover=True)
    seen = as_a_player_gets(Image.new("RGB", SIZE), fog, 50, (0, 0), columns=4, rows=4)
    alphas = [
        opened(seen[Tile(0, 0, 0)]).getpixel(at)[3] for at in ((400, 75), (400, 25), (25, 400), (75, 400))
    ]
    assert alphas == [0, 255, 0, 255]


def test_fine_fog_and_each_sides_unexplored_ground_are_taken_out():
    top_half, left_quarter = ("".join(map(chr, runs)) for runs in ([0, 2048], [0, 16, *[48, 16] * 63]))
    seen = {"red": {"explored": {"0,0": top_half}}, "blue": {"explored": {"0,0": left_quarter}}}
    tiles = as_a_player_gets(
        Image.new("RGB", SIZE), {}, 64, (0, 0), sight=True, seen=seen, fine_fog={"0,0": "\x01\x01"}
    )
    places = (7, 0), (8, 0), (500, 255), (500, 256), (127, 500), (128, 500)
    assert [opened(tiles[Tile(0, 0, 0)]).getpixel(at)[3] for at in places] == [255, 0, 255, 0, 255, 0]
    assert tiles[Tile(0, 1, 0)] is None
