"""The twins' commands, played on a real server: every message and tile that players and spectators get is the same."""

import io
import json
from contextlib import AsyncExitStack

import msgpack
import pytest
from PIL import Image

from fraylog.encounters import lifecycle
from fraylog.protocol.messages import Kind
from fraylog.rooms import batches
from fraylog.rooms.sources import SOURCES
from tests.server.tables import wire
from tests.support.servers import serve
from tests.twins.observing import difference, timeless
from tests.twins.secrets import VAULT
from tests.twins.twins import MAP, PADDING, Twins, fixed_bytes

# Each ruleset has a delay in one run, and Players roll in one.
RUNS = [
    (ruleset, delay_s, (number + bool(delay_s)) % 2 == 0)
    for number, ruleset in enumerate(("brp", "fudge", "low-armour", "tnt", "totte"))
    for delay_s in (0, 3600)
]


def map_file(secrets):
    """The same picture for both twins, but for what lies under the fog."""
    size, left = (MAP["width_px"], MAP["height_px"]), VAULT[0] * MAP["cell_px"]
    picture = Image.linear_gradient("L").resize(size).convert("RGB")
    picture.paste(
        Image.frombytes("RGB", (30, 40), secrets.randbytes(3600)).resize((size[0] - left, size[1])), (left, 0)
    )
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def as_heard(socket, image):
    """A socket's messages since the last call, without numbers, times, links and the map's id."""
    messages, socket.heard = [msgpack.unpackb(each) for each in socket.heard], []
    told = []
    for kind, *rest in messages:
        if kind == Kind.WELCOME:
            told.append({**rest[0], "encounter": "", "token": ""})
        elif kind == Kind.PATCH:
            told.append(rest[2:])
        elif kind in (Kind.ANSWER, Kind.REJECTED) and not isinstance(rest[1], int):
            told.append(rest[1:])
    return timeless(msgpack.unpackb(msgpack.packb(told).replace(image.encode(), b"0" * len(image))))


async def play_on(server, twin, pauses, delayed):
    """Sends the twin's script, and returns all that Ann, Bo and spectators got. At each pause they ask for more."""
    links, got = await server.create(twin.encounter.table.ruleset, twin.encounter.table.name), []
    async with AsyncExitStack() as stack:

        async def arrive(link, **hello):
            socket = await stack.enter_async_context(wire(server))
            return socket, (await socket.hello(link, **hello))[1]

        sockets, tokens = {"gm": (await arrive(links.gm))[0]}, {None: links.spectator}
        for name in ("Ann", "Bo", "Keeper"):
            socket, welcome = await arrive(links.player, name=name, id=name * 8)
            sockets[welcome["seat"]], tokens[welcome["seat"]] = socket, welcome["token"]
        sockets[None] = (await arrive(links.spectator))[0]
        async with server.http(links.gm) as http:
            image = (await http.post("api/table/maps", content=map_file(twin.secrets))).json()["map"]["image"]

        async def look(socket, token):
            for query in ("log", "timeline", "recap"):
                await socket.ask(type=query)
            async with server.http(token) as http:
                tiles = [
                    await http.get(f"api/table/tiles/{image}/{path}") for path in ("0/0/0", "0/1/0", "1/0/0")
                ]
                replay = await http.get("api/table/replay?format=json") if socket is sockets[None] else None
            # How many fights its graph is made from depends on the clock.
            recording = replay and json.loads(replay.text.replace(image, "")) | {"chances": None}
            return {"tiles": [(each.status_code, each.content) for each in tiles], "replay": recording}

        for number, (by, command) in enumerate(twin.script, 1):
            command = {**command, "map": {**MAP, "image": image}} if "map" in command else command
            answer = await sockets[by].command(command, f"c{number}")
            assert answer[0] == Kind.ACK, (command, answer)
            if command is not PADDING and not delayed:
                # Spectators' patches are merged if they come close together.
                await sockets[None].ask(type="sync")
            if number not in pauses:
                continue
            if command.get("spectator_delay_s") == 0:
                while (await sockets[None].ask(type="sync"))[2] < answer[2]:
                    pass
            latecomer = (await arrive(links.spectator))[0]
            for seat, socket in (*[(each, sockets[each]) for each in twin.viewers], (None, latecomer)):
                seen = await look(socket, tokens[seat])
                heard = as_heard(socket, image)
                got.append({**seen, "heard": merged(heard) if delayed and socket is sockets[None] else heard})
    return got


def merged(heard):
    """How a delayed spectator's catching up is cut into patches depends on the clock, so only its cards count."""
    patches = [
        each for each in heard if isinstance(each, list) and len(each) == 2 and isinstance(each[1], dict)
    ]
    return [[card for _, extras in patches for card in extras.get("cards", ())], heard[-3:]]


@pytest.fixture
async def server(redis_url):
    async with serve(redis_url, replay_forecast_s=0.01) as running:
        yield running


@pytest.mark.parametrize(("ruleset", "delay_s", "players_roll"), RUNS)
async def test_twins_send_the_same(server, monkeypatch, ruleset, delay_s, players_roll):
    seed = len(ruleset) + delay_s // 1200
    for module in (batches, lifecycle):
        monkeypatch.setattr(module, "SOURCES", SOURCES._replace(random_bytes=fixed_bytes(seed)))
    twins = Twins(ruleset, seed, seating=False, players_roll=players_roll, spectator_delay_s=delay_s)
    pauses = [set(), set()]
    # Lifting the delay lets spectators catch up with no waiting.
    for then_s in (delay_s, 0, delay_s, 0):
        list(twins.play(25))
        for twin, numbers in zip(twins.both, pauses, strict=True):
            twin.do("configure", spectator_delay_s=then_s)
            numbers.add(len(twin.script))
    first, second = [
        await play_on(server, *each, bool(delay_s)) for each in zip(twins.both, pauses, strict=True)
    ]
    assert not difference(first, second)
    assert any(status == 200 for each in first for status, _ in each["tiles"])
    assert any(each["replay"] and each["replay"].get("frames") for each in first)
