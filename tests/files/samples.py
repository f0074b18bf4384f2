"""Images, maps and exports that the tests make for themselves."""

import base64
import io
import json
import random
from contextlib import suppress

from PIL import Image

from fraylog.files.exports.format import End, Entries, opening, pack
from fraylog.files.exports.reading import open_export
from fraylog.files.exports.verifying import verify
from fraylog.files.images.cutting import cut_map
from fraylog.files.images.decoding import Source
from fraylog.files.rosters.reading import read_roster
from fraylog_events.errors import Rejected
from fraylog_events.model.state import Fight
from fraylog_events.rules.rulebook import open_rulebook
from tests.support.fights import Fray, finish
from tests.support.random_commands import random_command


def saved(image, format="PNG", **settings):
    buffer = io.BytesIO()
    image.save(buffer, format, **settings)
    return buffer.getvalue()


def plain_image(size=(140, 70), colour=(200, 40, 40)):
    return saved(Image.new("RGB", size, colour))


def noise(size, seed=0, mode="RGB"):
    return Image.frombytes(mode, size, random.Random(seed).randbytes(size[0] * size[1] * len(mode)))


def opened(data):
    return Image.open(io.BytesIO(data))


def universal_vtt(image, columns, rows, origin=(0, 0), **more):
    resolution = {
        "map_origin": dict(zip("xy", origin, strict=True)),
        "map_size": {"x": columns, "y": rows},
        "pixels_per_grid": 64,
    }
    walls = [[{"x": -40, "y": 3.5}, {"x": 90, "y": 3.5}]]
    fields = {"format": 0.3, "resolution": resolution, "line_of_sight": walls}
    return json.dumps({**fields, "image": base64.b64encode(image).decode(), **more}).encode()


def cut(data):
    """The stored image, and its tiles by place."""
    tiles = []
    stored = cut_map(Source(io.BytesIO(data)), tiles.append)
    return stored, dict(zip(stored.pyramid.tiles(), tiles, strict=True))


def roster_of(data, ruleset="totte", fight=None):
    fight = fight or Fight(open_rulebook(ruleset).read_options({}))
    return read_roster(data.encode() if isinstance(data, str) else data, ruleset, fight)


def random_fight(ruleset, seed, commands=80):
    rng, fray = random.Random(seed), Fray(ruleset, seed=seed)
    fray.join("Ann")
    for _ in range(commands):
        with suppress(Rejected):
            fray.send(random_command(rng, fray.view(), fray.encounter.seq))
    return fray


def export_of(entries, *images, count=0):
    """An export of encoded entries, and then of `count` images, given as their records."""
    return opening() + b"".join(map(pack, [Entries(list(entries)), *images, End(len(entries), count)]))


def verify_bytes(data, *share):
    return finish(verify(io.BytesIO(data), 2**30, *share))


def open_bytes(data, limit_bytes=2**30):
    return finish(open_export(io.BytesIO(data), limit_bytes))
