import asyncio

import pytest
from PIL import Image

from fraylog.client import connect
from tests.files.samples import noise, opened, plain_image, saved, universal_vtt
from tests.support.servers import bearer, serve

GREEN = (40, 160, 60)
# 16 x 4 cells of 64 pixels, which is two tiles side by side.
MEADOW = universal_vtt(saved(Image.new("RGB", (1024, 256), GREEN)), 16, 4)


async def upload(http, kind, data):
    response = await http.post(f"api/table/{kind}", content=data)
    assert response.status_code == 200, response.text
    return response.json()


def fog(*rectangle, cover=True):
    return {"type": "paint_fog", "rectangles": [rectangle], "cover": cover}


def clear_at(response, x):
    assert response.status_code == 200, response.text
    return opened(response.content).convert("RGBA").getpixel((x, 10))[3] == 0


async def test_a_maps_id_cannot_be_looked_up_by_uploading_the_same_map_elsewhere(server):
    ours, theirs = await server.create(), await server.create()
    async with server.http(ours.gm) as gm, server.http(theirs.gm) as guesser:
        first, again, guess = [(await upload(each, "maps", MEADOW))["map"] for each in (gm, gm, guesser)]
    assert first["image"] == again["image"] != guess["image"]


async def test_a_spectator_gets_the_map_in_view_without_what_fog_covers_now_or_then(server):
    links = await server.create()
    async with (
        connect(links.gm) as gm,
        server.http(links.gm) as as_gm,
        server.http(links.spectator) as watcher,
    ):
        placed = await upload(as_gm, "maps", MEADOW)
        assert (placed["columns"], placed["rows"], placed["map"]["cell_px"]) == (16, 4, 64)
        tiles = f"api/table/tiles/{placed['map']['image']}"
        unknown = await watcher.get(f"api/table/tiles/{'0' * 32}/0/0/0")
        unset = await watcher.get(f"{tiles}/0/0/0")
        assert (unset.status_code, unset.json()) == (404, unknown.json())

        bare = await gm.send({"type": "set_board", **placed})
        await gm.send(fog(4, 0, 12, 4))
        await gm.send({"type": "add_combatant", "name": "Bert", "side": "raiders"})
        started = await gm.send({"type": "start"})
        left, small = await watcher.get(f"{tiles}/0/0/0"), await watcher.get(f"{tiles}/1/0/0")
        assert [clear_at(left, 255), clear_at(left, 256)] == [clear_at(small, 127), clear_at(small, 128)]
        assert [clear_at(left, 255), clear_at(left, 256)] == [False, True]
        assert (await watcher.get(f"{tiles}/0/1/0")).status_code == 204
        assert not clear_at(await as_gm.get(f"{tiles}/0/1/0"), 10)
        # The set-up, in which the map lay bare, is in nobody's history but the GM's.
        assert (await watcher.get(f"{tiles}/0/1/0?seq={bare.seq}")).status_code == 404

        kept = {"If-None-Match": left.headers["etag"]}
        assert left.headers["cache-control"] == "private, no-cache"
        assert (await watcher.get(f"{tiles}/0/0/0", headers=kept)).status_code == 304
        lifted = await gm.send(fog(0, 0, 16, 4, cover=False))
        assert not clear_at(await watcher.get(f"{tiles}/0/0/0", headers=kept), 256)
        assert clear_at(await watcher.get(f"{tiles}/0/0/0?seq={started.seq}"), 256)

        await gm.send({"type": "undo"})
        assert (await watcher.get(f"{tiles}/0/1/0?seq={lifted.seq}")).status_code == 404
        assert (await watcher.get(f"api/table/pictures/{placed['map']['image']}")).status_code == 404
        for place, status in (("0/2/0", 404), ("2/0/0", 404), ("99999999999/0/0", 404), ("0/-1/0", 400)):
            assert (await watcher.get(f"{tiles}/{place}")).status_code == status


async def test_a_delayed_spectator_gets_the_fog_of_the_moment_that_they_see(server):
    links = await server.create()
    async with (
        connect(links.gm) as gm,
        server.http(links.gm) as as_gm,
        server.http(links.spectator) as watcher,
    ):
        placed = await upload(as_gm, "maps", MEADOW)
        await gm.send({"type": "batch", "commands": [{"type": "set_board", **placed}, fog(0, 0, 16, 4)]})
        await gm.send({"type": "configure", "spectator_delay_s": 3600})
        await gm.send(fog(0, 0, 16, 4, cover=False))
        assert (await watcher.get(f"api/table/tiles/{placed['map']['image']}/0/0/0")).status_code in (
            204,
            404,
        )


async def test_a_picture_is_served_only_to_those_who_see_its_combatant(server):
    links = await server.create()
    async with (
        connect(links.gm) as gm,
        connect(links.player, name="Ann") as ann,
        server.http(links.gm) as as_gm,
        server.http(ann.link) as as_ann,
    ):
        picture = (await upload(as_gm, "pictures", plain_image()))["picture"]
        path = f"api/table/pictures/{picture}"
        lurker = {"name": "Lurker", "side": "foes", "hidden": True, "picture": picture}
        ack = await gm.send({"type": "add_combatant", **lurker})
        assert (await as_ann.get(path)).status_code == 404
        await gm.send({"type": "update_combatant", "combatant": ack.combatant, "hidden": False})
        seen = await as_ann.get(path)
        assert (seen.headers["content-type"], opened(seen.content).size) == ("image/webp", (70, 70))

        # A map does not become visible by being named as a picture.
        secret = (await upload(as_gm, "maps", plain_image()))["map"]["image"]
        await gm.send({"type": "update_combatant", "combatant": ack.combatant, "picture": secret})
        assert (await as_ann.get(f"api/table/pictures/{secret}")).status_code == 404


async def test_an_image_belongs_to_its_encounter_and_its_copies(server):
    links, other = await server.create(), await server.create()
    async with connect(links.gm) as gm, server.http(links.gm) as http:
        placed = await upload(http, "maps", MEADOW)
        ack = await gm.send({"type": "set_board", **placed})
        tile = f"api/table/tiles/{placed['map']['image']}/0/1/0"
        copy = (await http.post("api/table/copy", json={"seq": ack.seq, "name": "Again"})).json()
        original = (await http.get(tile)).content
        assert (await http.get(tile, headers=bearer(other.gm))).status_code == 404
    async with server.http(server.host_key) as host:
        await host.delete(f"api/encounters/{links.id}")
        assert await server.node.store.redis.keys(f"*{links.id}*image*") == []
        assert (await host.get(tile, headers=bearer(copy["gm"]))).content == original


@pytest.mark.parametrize(
    ("length", "start", "status", "words"),
    [(300 * 2**20, b"", b"413", b"at most 200 MB"), (50 * 2**20, b"%PDF-1.7" * 100, b"400", b"not a map")],
)
async def test_an_upload_is_refused_before_it_has_arrived(server, length, start, status, words):
    links = await server.create()
    reader, writer = await asyncio.open_connection("127.0.0.1", server.node.settings.port)
    headers = (
        f"Host: localhost\r\nAuthorization: {bearer(links.gm)['Authorization']}\r\nContent-Length: {length}"
    )
    writer.write(f"POST /api/table/maps HTTP/1.1\r\n{headers}\r\n\r\n".encode() + start)
    answer = await reader.readuntil(b'"}')
    writer.close()
    assert answer.split()[1] == status
    assert words in answer


async def test_an_upload_that_stops_coming_is_given_up(redis_url):
    async with serve(redis_url, upload_stall_s=0.05) as server:
        token = bearer((await server.create()).gm)["Authorization"]
        reader, writer = await asyncio.open_connection("127.0.0.1", server.node.settings.port)
        head = f"POST /api/table/maps HTTP/1.1\r\nHost: x\r\nAuthorization: {token}\r\nContent-Length: 99999\r\n\r\n"
        writer.write(head.encode() + plain_image())
        assert b"stopped before its end" in await reader.readuntil(b'"}')
        writer.close()


async def test_limits_on_uploads_and_on_what_an_encounter_keeps(redis_url):
    async def endless():
        yield plain_image()
        for _ in range(64):
            yield bytes(2**16)

    async with serve(redis_url, map_bytes=2**20, stored_map_bytes=100_000) as server:
        links = await server.create()
        async with server.http(links.gm) as http:
            assert "at most 1 MB" in (await http.post("api/table/maps", content=endless())).text
            first = saved(noise((200, 200)))
            assert await upload(http, "maps", first) == await upload(http, "maps", first)
            refused = await http.post("api/table/maps", content=saved(noise((200, 200), 1)))
            assert (refused.json()["code"], "can keep" in refused.text) == ("too_large", True)
            assert "picture" in await upload(http, "pictures", first)
