import asyncio
import gzip
import json
import random
from contextlib import suppress

import pytest
from PIL import ImageChops, ImageStat

from fraylog.client import Rejected, connect, split_link
from fraylog.files.exports.format import Image, TileData
from fraylog.protocol.pyramid import Fingerprint, Pyramid
from fraylog_events.model.entry import decode_entry
from fraylog_events.rules.rulebook import ruleset_ids
from tests.files.samples import export_of, noise, open_bytes, opened, plain_image, random_fight, saved
from tests.support.program import failure, output
from tests.support.random_commands import random_command
from tests.support.servers import bearer


async def imported(server, data):
    async with server.http(server.host_key) as host:
        response = await host.post("api/import", content=data)
    assert response.status_code == 200, response.text
    return {role: server.link(token) for role, token in response.json().items()}


async def every_view(link, last):
    async with connect(link) as viewer:
        views = {"now": viewer.view}
        for seq in range(1, last + 1):
            with suppress(Rejected):
                views[seq] = await viewer.view_at(seq)
        return views


@pytest.mark.parametrize(("seed", "ruleset"), list(enumerate(ruleset_ids())))
async def test_export_then_import_keeps_every_view(server, ruleset, seed):
    rng, links = random.Random(seed), await server.create(ruleset=ruleset)
    async with connect(links.gm) as gm, connect(links.player, name="Ann"), server.http(links.gm) as http:
        while gm.seq < 70:
            with suppress(Rejected):
                await gm.send(random_command(rng, gm.view, gm.seq))
        copy = await imported(server, (await http.get("api/table/export")).content)
    for role in ("gm", "spectator"):
        assert await every_view(copy[role], gm.seq) == await every_view(getattr(links, role), gm.seq)


async def test_an_import_has_the_images_new_links_and_a_fresh_seed(server):
    links = await server.create(example="toll-bridge")
    async with (
        connect(links.gm) as gm,
        connect(links.player, name="Ann") as ann,
        server.http(links.gm) as http,
    ):
        placed = (await http.post("api/table/maps", content=saved(noise((700, 140))))).json()
        picture = (await http.post("api/table/pictures", content=plain_image())).json()["picture"]
        await gm.send({"type": "set_board", **placed})
        await gm.send({"type": "undo"})
        data = (await http.get("api/table/export")).content
        for link in (links.gm, links.player, links.spectator, ann.link):
            assert split_link(link)[1].encode() not in gzip.decompress(data)

        copy = await imported(server, data)
        assert copy["gm"] != links.gm
        for path in (f"tiles/{placed['map']['image']}/0/1/0", f"pictures/{picture}"):
            theirs = await http.get(f"api/table/{path}", headers=bearer(copy["gm"]))
            ours = opened((await http.get(f"api/table/{path}")).content)
            assert max(ImageStat.Stat(ImageChops.difference(opened(theirs.content), ours)).mean) < 1
        old = open_bytes(data)
        new = open_bytes((await http.get("api/table/export", headers=bearer(copy["gm"]))).content)
        assert new.archive.records[:-1] == old.archive.records
        assert [each.id for each in new.images] == [each.id for each in old.images]
        assert decode_entry(new.archive.records[-1]).events[0].seed == new.encounter.table.seed
        assert new.encounter.table.seed != old.encounter.table.seed
    async with connect(copy["gm"]) as gm:
        await gm.send({"type": "redo"})
        assert gm.view["board"]["map"]["image"] == placed["map"]["image"]


@pytest.mark.parametrize(
    ("kind", "format", "mode"), [("map", "JPEG", "RGB"), ("map", "WEBP", "RGBA"), ("picture", "WEBP", "RGB")]
)
async def test_only_the_pixels_of_an_imported_image_are_served(server, kind, format, mode):
    tile = saved(noise((64, 64), mode=mode), format, comment=b"stowaway", xmp=b"stowaway") + b"stowaway"
    fingerprint = Fingerprint(kind, Pyramid(64, 64))
    fingerprint.add(tile)
    stored, entries = fingerprint.stored(), random_fight("totte", 1, commands=0).archive.records
    copy = await imported(server, export_of(entries, Image(stored), TileData(tile), count=1))
    async with server.http(copy["gm"]) as http:
        path = f"tiles/{stored.id}/0/0/0" if kind == "map" else f"pictures/{stored.id}"
        served = (await http.get(f"api/table/{path}")).content
        again = open_bytes((await http.get("api/table/export")).content)
    assert b"stowaway" not in served
    assert (opened(served).size, opened(served).mode) == ((64, 64), mode)
    assert [each.id for each in again.images] == [stored.id]


async def test_a_long_log_is_imported_with_its_caches(server):
    fray = random_fight("totte", 5, commands=900)
    copy = await imported(server, export_of(fray.archive.records))
    async with connect(copy["gm"]) as gm:
        assert (gm.seq, gm.view) == (fray.encounter.seq + 1, json.loads(json.dumps(fray.view())))
        stored = await server.node.store.archive(gm.encounter).cached(list(fray.archive.caches))
    assert len(stored) > 4
    assert all(stored)


async def test_a_refused_import_leaves_nothing(server):
    entries = random_fight("totte", 1, commands=10).archive.records
    elsewhere = [entries[0].replace(b"totte", b"gurps"), *entries[1:]]
    before = set(await server.node.store.redis.keys())
    async with server.http(server.host_key) as host:
        for data, words in (
            (export_of(entries)[:-9], "cut off"),
            (plain_image(), "not a Fraylog export"),
            (export_of(elsewhere), 'no ruleset "gurps"'),
        ):
            assert words in (await host.post("api/import", content=data)).json()["message"]
    assert set(await server.node.store.redis.keys()) <= before


async def test_the_command_line_exports_and_imports(server, tmp_path):
    links, file = await server.create(), tmp_path / "barn.fraylog"
    file.write_text("an older export")
    assert "GM" in await asyncio.to_thread(failure, "export", links.spectator, file)
    assert file.read_text() == "an older export"
    assert json.loads(await asyncio.to_thread(output, "export", links.gm, file, "--json"))["entries"] == 1
    assert list(tmp_path.iterdir()) == [file]
    host_link = f"{server.url}/#/host/{server.host_key}"
    made = json.loads(await asyncio.to_thread(output, "import", file, "--server", host_link, "--json"))
    assert made.keys() == {"gm", "player", "spectator"}
    async with connect(made["gm"]) as gm:
        assert gm.view["name"] == "Barn door"
