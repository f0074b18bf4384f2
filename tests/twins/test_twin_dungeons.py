"""Two dungeons that differ only in what is unexplored, or secret, look the same to players and spectators."""

import io
import random
from contextlib import AsyncExitStack

import pytest
from PIL import Image, ImageChops, ImageDraw

from fraylog.encounters import lifecycle
from fraylog.files.images.cover import cover_of
from fraylog.files.images.masking import mask_tile
from fraylog.protocol.messages import Kind
from fraylog.protocol.pyramid import Pyramid, Tile
from fraylog.rooms import batches
from fraylog.rooms.sources import SOURCES
from fraylog_events.errors import Rejected
from fraylog_events.knowledge import Knowledge, audience_of
from fraylog_events.odds import aim_feat, show_way
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.views.change import Change
from fraylog_events.views.patch import apply_patch
from tests.files.samples import saved
from tests.server.tables import wire
from tests.support.fights import Fray
from tests.support.replays import recording_of
from tests.twins.observing import answers, difference
from tests.twins.test_twins_on_a_server import as_heard
from tests.twins.twins import fixed_bytes

# The players' halls lie left of a slanting wall. Behind it, each twin has a dungeon of its own.
TOP, BOTTOM = (9.3, 0), (11.7, 12)
HALLS = [
    [TOP, (0, 0), (0, 12), BOTTOM],
    [(4, 0), (4, 5)],
    [(4, 6), (4, 12)],
    [(6.2, 7.1), (7.9, 8.3), (6.4, 9.6)],
]
DOOR = {"ends": [(4, 5), (4, 6)]}
CELL_PX = 40


def on_the_wall(share):
    return [round(top + (bottom - top) * share, 6) for top, bottom in zip(TOP, BOTTOM, strict=True)]


def dungeon(secrets, dark):
    """The fields of `set_board`, with a secret door and a passage behind it at a place that `secrets` picks."""

    def behind():
        return [secrets.uniform(12.5, 20), secrets.uniform(0, 12)]

    first, last = (on_the_wall(share) for low in [secrets.uniform(0.1, 0.8)] for share in (low, low + 0.08))
    walls = [
        [TOP, first, behind()],
        [BOTTOM, last, behind()],
        *([behind(), behind()] for _ in range(secrets.randrange(9))),
    ]
    doors = [{"ends": [behind(), behind()]} for _ in range(secrets.randrange(3))]
    return {
        "columns": 20,
        "rows": 12,
        "walls": [*walls, *HALLS],
        "doors": [*doors, {"ends": [first, last], "secret": True}, DOOR],
        "lights": [{"at": behind(), "range": 9}, {"at": [6, 3], "range": 4}],
        "sight": True,
        "dark": dark,
    }


def lurker(secrets):
    at = [secrets.randrange(13, 18), secrets.randrange(10)]
    return {
        "type": "add_combatant",
        "name": f"Lurker {secrets.random()}",
        "side": "dead",
        "at": at,
        "torch": 5,
    }


def graffiti(secrets):
    points = [[secrets.uniform(13, 20), secrets.uniform(0, 12)] for _ in range(2)]
    return {"type": "draw", "drawing": {"shape": "line", "points": points, "label": str(secrets.random())}}


def open_command(rng, hero, door):
    return rng.choice(
        [
            *[{"type": "move", "combatant": hero, "to": [rng.randrange(13), rng.randrange(12)]}] * 4,
            {"type": "move", "combatant": hero, "to": [3, 5]},
            {"type": "set_door", "door": door, "open": rng.random() < 0.8},
            {"type": "set_door", "door": door, "open": True},
            {"type": "undo"},
        ]
    )


def attempt(function, *arguments):
    try:
        function(*arguments)
    except Rejected as refusal:
        return refusal.code, refusal.message


@pytest.mark.parametrize("seed", range(4))
def test_twin_dungeons_look_the_same(seed):
    def play(secrets):
        fray, rng, got = Fray(), random.Random(seed), []
        fray.do("set_board", **dungeon(secrets, dark=seed % 2 == 1))
        hero = fray.do("add_combatant", name="Hero", side="red", at=[3, 5], torch=3).minted[0]
        ann = fray.join("Ann", hero)
        fray.start()
        (door,) = fray.view(ann)["board"]["doors"]
        for _ in range(40):
            fray.send(secrets.choice([lurker, graffiti])(secrets))
            got.append(attempt(fray.send, open_command(rng, hero, door), ann))
            got += [
                attempt(fray.send, {"type": "set_door", "door": id, "open": True}, ann)
                for id in [min(set(fray.fight.board.doors) - {door})]
            ]
            knowledge, spot = (
                Knowledge.of(fray.viewer(ann), fray.encounter.table, fray.fight),
                (rng.randrange(20), rng.randrange(12)),
            )
            blast = {"type": "act", "effect": "harm", "area": "circle", "size": 6, "at": spot}
            got += fray.view(ann), fray.view(None), show_way(knowledge, hero, spot)
            got.append(aim_feat(open_rulebook("totte"), knowledge, hero, blast, None))
        assert len(fray.view(ann)["board"]["seen"]["red"]["explored"]) > 2
        return [*got, answers(fray, ann), answers(fray, None)]

    assert not difference(play(random.Random(f"{seed} one")), play(random.Random(f"{seed} other")))


@pytest.mark.parametrize("ruleset", ["totte", "d20"])
def test_telling_all_of_a_fight_spoils_nothing_of_the_rest(ruleset):
    def play(secrets):
        fray = Fray(ruleset)
        fray.do("set_board", **dungeon(secrets, dark=False))
        hero = fray.add("Hero", "red", at=[3, 5])
        fray.join("Ann", hero)
        fray.do("add_combatant", name="Vampire", side="blue", at=[2, 5], alias="Stranger")
        assassin = fray.add("Assassin", "blue", at=[3, 4], hidden=True)
        fray.add(f"Mimic {secrets.random()}", "blue", at=[1, secrets.randrange(9)], hidden=True)
        waiting = fray.send(lurker(secrets)).minted[0]
        fray.start()
        fray.perform(assassin, "attack", target=hero)
        fray.do("harm", combatant=waiting, amount=secrets.randint(1, 3))
        fray.do("end")
        for make in (lurker, graffiti):
            fray.send(make(secrets))
        return [fray.ask("recap", "gm", None, True), recording_of(fray, tell_all=True)]

    told = play(random.Random("one"))
    assert not difference(told, play(random.Random("other")))
    assert all("Vampire" in str(each) and "Assassin" in str(each) for each in told)


def map_file(secrets):
    """The same picture for both twins, up to the middle of the wall."""
    size = 20 * CELL_PX, 12 * CELL_PX
    picture = Image.linear_gradient("L").resize(size).convert("RGB")
    noise = Image.frombytes("RGB", size, secrets.randbytes(3 * size[0] * size[1]))
    for row in range(size[1]):
        box = round(on_the_wall(row / size[1])[0] * CELL_PX), row, size[0], row + 1
        picture.paste(noise.crop(box), box)
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


async def test_twin_dungeons_send_the_same_messages_and_tiles(server, monkeypatch):
    for module in (batches, lifecycle):
        monkeypatch.setattr(module, "SOURCES", SOURCES._replace(random_bytes=fixed_bytes(0)))

    async def play(secrets):
        links, rng, got = await server.create("totte", "Twins"), random.Random(0), []
        async with AsyncExitStack() as stack:
            gm, ann, watcher = [await stack.enter_async_context(wire(server)) for _ in range(3)]
            await gm.hello(links.gm)
            welcome = (await ann.hello(links.player, name="Ann", id="Ann" * 8))[1]
            await watcher.hello(links.spectator)
            async with server.http(links.gm) as http:
                placed = (await http.post("api/table/maps?name=20x12.png", content=map_file(secrets))).json()
            image = placed["map"]["image"]
            await gm.command({"type": "set_board", **placed, **dungeon(secrets, dark=False)}, "board")
            added = await gm.command(
                {"type": "add_combatant", "name": "Hero", "side": "red", "at": [3, 5]}, "hero"
            )
            hero = added[3][0]
            await gm.command({"type": "assign", "combatant": hero, "seat": welcome["seat"]}, "assign")
            started = await gm.command({"type": "start"}, "start")
            (door,) = (await ann.ask(type="view_at", seq=started[2]))[2]["board"]["doors"]
            for number in range(16):
                assert (await gm.command(lurker(secrets), f"secret {number}"))[0] == Kind.ACK
                await ann.command(open_command(rng, hero, door), f"open {number}")
                await watcher.ask(type="sync")
            for socket, token in ((ann, welcome["token"]), (watcher, links.spectator)):
                async with server.http(token) as http:
                    paths = ("0/0/0", "0/1/0", "1/0/0", f"0/0/0?seq={started[2]}")
                    tiles = [await http.get(f"api/table/tiles/{image}/{path}") for path in paths]
                got += [[(each.status_code, each.content) for each in tiles], as_heard(socket, image)]
        return got

    first = await play(random.Random("one"))
    assert not difference(first, await play(random.Random("other")))
    now, at_the_start = (Image.open(io.BytesIO(first[0][place][1])).getchannel("A") for place in (0, 3))
    # The first hall shows right up to its wall, and the second only once its door has been opened.
    assert [at_the_start.getpixel((x, 220)) for x in (159, 160)] == [255, 0]
    assert [now.getpixel((x, 220)) for x in (160, 403, 425)] == [255, 255, 0]


@pytest.mark.parametrize("reveal", ["by sight", "by hand"])
@pytest.mark.parametrize("cell_px", [37, 100])
def test_no_pixel_shows_from_behind_a_slanting_wall_or_door(reveal, cell_px):
    fray, room = Fray(), [(2.5, 0.3), (4.7, 2.5), (3.07, 4.6), (3.07, 3.9), (0.3, 2.5)]
    doors = [{"ends": [room[-1], room[0]]}]
    fray.do("set_board", columns=6, rows=6, walls=[room], doors=doors, sight=reveal == "by sight")
    fray.join("Ann", fray.add("Hero", "red", at=[2, 2]))
    if reveal == "by hand":
        fray.do("paint_fog", rectangles=[[0, 0, 6, 6]], cover=True)
        fray.do("lift_room", at=[2.5, 2.5])
    fray.start()
    tile, shown = Tile(0, 0, 0), {"image": "", "cell_px": cell_px, "offset": [0, 0]}
    cover = cover_of(fray.view(None)["board"], shown, Pyramid(512, 512), tile)
    source = saved(Image.new("RGB", (512, 512), "red"), "JPEG")
    seen = Image.open(io.BytesIO(mask_tile(cover, {tile: source}))).getchannel("A")
    inside = Image.new("L", seen.size)
    ImageDraw.Draw(inside).polygon([(x * cell_px, y * cell_px) for x, y in room], 255)
    assert not ImageChops.subtract(seen, inside).getbbox()
    assert seen.histogram()[255] > 0.7 * inside.histogram()[255]


def test_patches_follow_a_walk_through_the_dungeon():
    fray, rng = Fray(), random.Random(0)
    fray.do("set_board", **dungeon(rng, dark=False))
    hero = fray.add("Hero", "red", at=[3, 5])
    fray.add("Rat", "vermin", at=[8, 9])
    ann = fray.join("Ann", hero)
    fray.start()
    (door,) = fray.view(ann)["board"]["doors"]
    for _ in range(80):
        was, views = fray.encounter, {seat: fray.view(seat) for seat in ("gm", ann, None)}
        attempt(fray.send, open_command(rng, hero, door), ann)
        change = Change(was.table, was.fight, fray.encounter.table, fray.fight)
        for seat, view in views.items():
            audience = audience_of(fray.viewer(seat), was.table, was.fight)
            assert apply_patch(view, change.patch(audience, audience)) == fray.view(seat)
