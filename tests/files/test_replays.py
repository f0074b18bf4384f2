"""The replay file, from the route and from the command."""

import base64
import json

from PIL import Image

from fraylog.client import connect, split_link
from tests.browser.travels import play_round, started
from tests.files.samples import opened, plain_image, saved, universal_vtt
from tests.support.program import failure, output
from tests.support.replays import cards_of, recording_in, views_of
from tests.support.servers import bearer, serve

REPLAY = "api/table/replay"
MARKUP = "</title></script><script>alert(1)</script>"


def image_at(recording, place):
    return opened(base64.b64decode(recording["images"][place].partition(",")[2])).convert("RGBA")


async def test_ten_rounds_make_a_small_file_with_no_link_and_no_markup(redis_url):
    async with serve(redis_url, replay_forecast_s=0.1) as server, started(server) as fight:
        gm, links = fight.gm, fight.links
        for command in (
            {"type": "undo", "confirm": True},
            {"type": "set_board", "map": None},
            {"type": "start"},
        ):
            await gm.send(command)
        await gm.send({"type": "configure", "name": MARKUP})
        await gm.send({"type": "say", "text": f"Join at {links.player} or with {split_link(links.gm)[1]}."})
        for _ in range(10):
            await gm.send({"type": "declare_defaults"})
            await play_round(gm)
            for name in fight.ids:
                await fight.do("heal", name, amount=100)
        async with server.http(links.spectator) as http:
            response = await http.get(REPLAY)
    assert response.headers["content-disposition"].startswith("attachment")
    assert len(response.content) < 400_000
    assert "<script>alert" not in response.text
    recording = recording_in(response.text)
    assert (recording["name"], views_of(recording)[-1]["round"]) == (MARKUP, 11)
    assert any(card["text"].startswith("Join at") for card in cards_of(recording))
    assert not any(split_link(link)[1][12:] in json.dumps(recording) for link in (links.gm, links.player))


async def test_a_map_has_only_the_pixels_that_spectators_saw_at_each_time(server, tmp_path):
    links, meadow = await server.create(), universal_vtt(saved(Image.new("RGB", (1024, 256), "green")), 16, 4)
    async with connect(links.gm) as gm, server.http(links.gm) as http:

        def fog(*rectangle, cover=True):
            return gm.send({"type": "paint_fog", "rectangles": [rectangle], "cover": cover})

        await gm.send({"type": "set_board", **(await http.post("api/table/maps", content=meadow)).json()})
        await fog(4, 0, 12, 4)
        for name, hidden in (("Bert", False), ("Lurker", True)):
            picture = (
                await http.post("api/table/pictures", content=plain_image(colour=(hidden * 200, 0, 0)))
            ).json()
            combatant = {"name": name, "side": name, "at": [1, hidden * 2], "hidden": hidden, **picture}
            await gm.send({"type": "add_combatant", **combatant})
        await gm.send({"type": "start"})
        await fog(4, 0, 2, 4, cover=False)
        await fog(0, 0, 1, 4)
        await gm.send({"type": "end"})
        safe, told = [
            (await http.get(REPLAY, params={"format": "json", "tell_all": each})).json()
            for each in (False, True)
        ]
        await fog(0, 0, 16, 4, cover=False)
        whole = (await http.get(REPLAY, params={"format": "json", "tell_all": True})).json()
        await gm.send({"type": "undo", "confirm": True})
        export = (await http.get("api/table/export")).content

    def seen_columns(recording, shown):
        tile = image_at(recording, shown["tiles"]["0/0/0"])
        return [column for column in range(8) if tile.getpixel((column * 64 + 32, 100))[3]]

    assert [seen_columns(safe, each) for each in safe["maps"]] == [[0, 1, 2, 3, 4, 5], [1, 2, 3, 4, 5]]
    assert not any("0/1/0" in each["tiles"] for each in safe["maps"])
    assert (told["maps"], told["images"]) == (safe["maps"], safe["images"])
    assert [seen_columns(whole, each) for each in whole["maps"]] == [list(range(8))]
    assert (len(safe["pictures"]), len(whole["pictures"])) == (1, 2)

    file, page = tmp_path / "fight.fraylog", tmp_path / "fight.html"
    file.write_bytes(export)
    assert "only what spectators saw" in output("replay", file, "--html", page)
    assert recording_in(page.read_text()) == safe
    assert "take the place of the export" in failure("replay", file, "--html", file)
    assert "rounds up to 1" in failure("replay", file, "--html", page, "--from-round", 5)
    assert recording_in(page.read_text()) == safe


async def test_a_delayed_spectators_replay_ends_where_they_are(redis_url):
    async with serve(redis_url, replay_forecast_s=0.01) as server, started(server) as fight:
        await fight.gm.send({"type": "configure", "spectator_delay_s": 3600})
        await fight.do("add_condition", "Wren", condition={"name": "ahead of time"})
        async with server.http() as http:
            for link, is_ahead in ((fight.links.spectator, False), (fight.links.gm, True)):
                answer = await http.get(f"{REPLAY}?format=json", headers=bearer(link))
                assert (answer.status_code, "ahead of time" in answer.text) == (200, is_ahead), answer.text


async def test_what_cannot_be_replayed_gets_a_reason(redis_url):
    async with serve(redis_url, replay_entries=4) as server, started(server) as fight:
        for _ in range(3):
            await play_round(fight.gm)
        async with server.http(fight.links.gm) as http:
            for query, words in {
                "": "such as rounds 1 to 1 of fight 1",
                "from_round=x": "from_round",
                "rounds=3": "rounds",
                "fight=2": "Fight 2 has not started",
                "tell_all=true": "end",
            }.items():
                refusal = await http.get(f"{REPLAY}?{query}")
                assert (refusal.status_code // 100, words in refusal.text) == (4, True), refusal.text
        async with server.http((await server.create()).gm) as http:
            assert "nothing to replay" in (await http.get(REPLAY)).text
