"""Feeds the parsers damaged files. Each must give a result or a refusal, and soon.

python -m tests.files.fuzz roster|map|export [COUNT] [SEED]
"""

import gzip
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import msgpack
from PIL import Image, ImageCms

from fraylog.files.exports import format
from fraylog.files.images.cutting import cut_picture
from fraylog.files.images.maps import prepare_map
from fraylog.files.rosters.writing import write_json, write_template
from fraylog_events.errors import Rejected
from fraylog_events.rules.rulebook import ruleset_ids
from fraylog_events.timeline import Encounter, History
from fraylog_events.views import Viewer
from tests.files.samples import (
    cut,
    export_of,
    noise,
    open_bytes,
    random_fight,
    roster_of,
    saved,
    universal_vtt,
    verify_bytes,
)
from tests.support.fights import finish

HANG_CPU_S = 60
PIECES = [
    *(bytes([byte]) for byte in b",;\t|\"'\n\r\0\xff()[]{}=#-.0"),
    *(b"9" * 30, b"1e99", b"-1", b"null", b"true", b"none", b"name", b"[" * 2000, b"(a=" * 50, b"\\ud800"),
    *(b"\xef\xbb\xbf", b"\xff\xfe", "\u0661\u00b2".encode(), b"\x7f\xff\xff\xff", b"\0\0\0\0"),
]
VALUES = [None, True, 0, 1, 2, 3, -1, 2**63, 0.5, float("nan"), "", "gm", "fight", "head", b"", [], [[]], {}]


def damage(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 1, 2, 3, 8])):
        at, source = rng.randint(0, len(data)), rng.randint(0, len(data))
        piece = rng.choice(
            [rng.randbytes(1), rng.choice(PIECES), data[source : source + rng.randrange(40)], b""]
        )
        data[at : at + rng.choice([0, len(piece), len(piece), rng.randrange(12)])] = piece
    return bytes(data[: rng.randint(0, len(data))] if rng.random() < 0.05 else data)


def damage_value(rng, value):
    """Changes one thing somewhere inside plain data, and leaves it well formed."""
    if isinstance(value, list | dict) and value and rng.random() < 0.93:
        copy = value.copy()
        key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        if isinstance(copy, list) and rng.random() < 0.7:
            key = max(rng.choices(range(len(copy)), k=4), key=lambda index: len(str(copy[index])))
        if rng.random() < 0.06:
            del copy[key]
        else:
            copy[key] = damage_value(rng, copy[key])
        return copy
    alike = [each for each in VALUES if type(each) is type(value)]
    return rng.choice(rng.choice([VALUES, alike or VALUES, alike or VALUES]))


def rosters(rng, folder):
    seeds = []
    for ruleset in ruleset_ids():
        table = write_template(ruleset)
        seeds += [(ruleset, table), (ruleset, table.replace(b",", b"\t"))]
        seeds += [(ruleset, write_json(roster_of(table, ruleset).combatants[:1]))]
        seeds += [
            (
                ruleset,
                b"name;count;x;y;acts\nDen:\nRat;d2;1;2,5;Bite (effect=harm, amount=d4)|Squeak\nTotal;2\n",
            )
        ]
    while True:
        ruleset, data = rng.choice(seeds)
        kept = data.index(b"\n") if rng.random() < 0.7 else 0
        data = data[:kept] + damage(rng, data[kept:])
        yield data, lambda data=data, ruleset=ruleset: roster_of(data, ruleset)


def maps(rng, folder):
    image, exif = noise((12, 9)), Image.Exif()
    exif[0x0112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    seeds = [saved(image, each, exif=exif) for each in ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")]
    seeds += [saved(image.convert(mode)) for mode in ("RGBA", "LA", "I;16", "1")]
    seeds += [
        saved(image.quantize(4), transparency=1),
        saved(image.convert("CMYK"), "JPEG", progressive=True),
    ]
    seeds += [
        saved(image, "JPEG", icc_profile=profile),
        saved(noise((12, 9), mode="RGBA"), "WEBP", lossless=True),
    ]
    seeds += [universal_vtt(saved(image.resize((4, 3))), 4, 3, origin=(1.5, 2))] * 5
    path = folder / "map"
    while True:
        data = damage(rng, rng.choice(seeds))
        path.write_bytes(data)
        as_map = rng.random() < 0.8
        yield (
            data,
            (lambda: prepare_map(path, "4x3", folder / "tiles")) if as_map else (lambda: cut_picture(path)),
        )


async def tell_all(opened):
    """An import makes no cards, so whatever it lets in must have them."""
    async for passage, _ in History(opened.archive).walk(Encounter()):
        passage.cards(Viewer(gm=True))
        passage.cards(Viewer())


def exports(rng, folder):
    logs = [random_fight(ruleset, seed, 16).archive.records for ruleset in ruleset_ids() for seed in range(6)]
    stored, tiles = cut(saved(noise((8, 8))))
    images = [format.Image(stored), *map(format.TileData, tiles.values())]
    while True:
        entries, layer = list(rng.choice(logs)), rng.random()
        at = rng.randrange(len(entries))
        if layer < 0.6:
            entries[at] = msgpack.packb(damage_value(rng, msgpack.unpackb(entries[at], strict_map_key=False)))
        elif layer < 0.75:
            entries[at] = damage(rng, entries[at])
        data = export_of(entries, *images, count=1)
        if layer >= 0.75:
            data = damage(rng, data) if layer < 0.85 else gzip.compress(damage(rng, gzip.decompress(data)), 1)
        yield data, lambda data=data: (finish(tell_all(open_bytes(data))), verify_bytes(data))


TARGETS = {"roster": rosters, "map": maps, "export": exports}


@contextmanager
def hang_guard():
    def stop(*_):
        raise KeyboardInterrupt("a parser hangs")

    previous = signal.signal(signal.SIGVTALRM, stop)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def fuzz(target, count, seed):
    """How many inputs were read and refused, and the most CPU time that one took."""
    counts, slowest_s = Counter(), 0.0
    with tempfile.TemporaryDirectory() as folder, hang_guard():
        cases = TARGETS[target](random.Random(seed), Path(folder))
        for number, (data, parse) in zip(range(count), cases, strict=False):
            signal.setitimer(signal.ITIMER_VIRTUAL, HANG_CPU_S)
            started = time.process_time()
            try:
                parse()
                counts["read"] += 1
            except Rejected:
                counts["refused"] += 1
            except BaseException as error:
                error.add_note(f"input {number} of seed {seed}: {data[:2000]!r}")
                raise
            slowest_s = max(slowest_s, time.process_time() - started)
    return counts, slowest_s


if __name__ == "__main__":
    target, count, seed = [*sys.argv[1:], *["", "100000", "0"][len(sys.argv) - 1 :]]
    counts, slowest_s = fuzz(target, int(count), int(seed))
    print(f"{target}: {counts['read']} read, {counts['refused']} refused; the slowest took {slowest_s:.2f} s")
