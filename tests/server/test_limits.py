"""Past each limit comes a clear refusal, and the table plays on."""

import asyncio
import multiprocessing
import re
from pathlib import Path

import msgpack
import msgspec
import pytest
from websockets.exceptions import InvalidStatus

from fraylog.protocol.messages import Kind
from fraylog.settings.limits import KB, MB, Limits
from fraylog.web.connection import Connection
from fraylog_events.forecast import MAX_FIGHTS
from tests.server.tables import add, move, refusal, seated, wire
from tests.support.servers import eventually, serve

SAY = {"type": "say", "text": "Hello"}


def test_every_limit_is_in_the_docs_with_its_value():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    rows = re.findall(r"^\| `FRAYLOG_(\w+)` \| ([\d,.]+) ?(KB|MB)?", page, re.MULTILINE)
    stated = {
        name.lower(): float(number.replace(",", "")) * {"": 1, "KB": KB, "MB": MB}[unit]
        for name, number, unit in rows
    }
    assert stated == msgspec.structs.asdict(Limits())


def test_the_environment_sets_limits():
    assert Limits.from_environment({"FRAYLOG_COMMANDS_PER_S": "9000", "HOME": "/"}) == Limits(
        commands_per_s=9000
    )
    with pytest.raises(msgspec.ValidationError, match="hello_s"):
        Limits.from_environment({"FRAYLOG_HELLO_S": "0"})


async def test_a_message_that_is_too_large_is_refused_and_the_client_goes_on(table):
    with refusal("too_large", "4,096 KB"):
        await add(table.gm, "Rat", sheet={"weapon": "x" * 5 * MB})
    with refusal("too_large", "1,024 KB"):
        await table.ann.send({**SAY, "text": "x" * 2 * MB})
    with refusal("too_large", "16 KB"):
        await table.watcher.ask({"type": "odds", "combatant": table.bert, "feat": {"type": "x" * 20 * KB}})
    assert (await table.gm.send(SAY)).seq == await table.watcher.sync()


@pytest.mark.parametrize("depth", [20, 100_000])
async def test_deep_nesting_is_refused(server, table, depth):
    command = {"type": "set_options", "options": {"deep": "HERE"}}
    message = msgpack.packb({"type": "command", "id": "1", "command": command})
    async with wire(server) as socket:
        await socket.hello(table.links.gm)
        await socket.socket.send(message.replace(b"\xa4HERE", b"\x91" * depth + b"\x01"))
        assert (await socket.next())[-2] == "too_large"


async def test_a_seat_has_one_allowance_of_commands_for_all_its_sockets(redis_url):
    async with serve(redis_url, commands_per_s=1, burst_s=5) as server:
        links = await server.create()
        async with wire(server) as first, wire(server) as second, wire(server) as ann:
            await first.hello(links.gm)
            await second.hello(links.gm)
            await ann.hello(links.player, name="Ann")
            replies = [await first.command(SAY, str(n)) for n in range(12)]
            assert [reply[0] for reply in replies[:5]] == [Kind.ACK] * 5
            replies = [await second.command(SAY, f"again {n}") for n in range(2)]
            assert [Kind.REJECTED, "rate_limited"] in [[reply[0], reply[2]] for reply in replies]
            assert (await second.command(SAY, "0"))[0] == Kind.ACK, "an accepted id is still known"
            assert (await ann.command(SAY))[0] == Kind.ACK


async def test_too_many_signals_are_dropped_and_too_many_queries_refused(redis_url):
    async with serve(redis_url, signals_per_s=1, queries_per_s=6) as server, seated(server) as table:
        for _ in range(50):
            await table.ann.signal({"type": "ping", "at": [1, 1]})
        await table.ann.ask({"type": "recap"})
        with refusal("rate_limited"):
            await table.ann.ask({"type": "recap"})
        await table.gm.sync()
        assert 10 <= len(table.gm.signals) < 20


@pytest.mark.parametrize("flood", ["messages", "pings"])
async def test_a_flood_ends_the_socket(redis_url, flood):
    async with (
        serve(redis_url, guest_messages_per_s=10) as server,
        seated(server) as table,
        wire(server) as socket,
    ):
        await socket.hello(table.links.spectator)
        signal = msgpack.packb({"type": "signal", "signal": {"type": "ping", "at": [1, 1]}})
        frame = (
            b"\x89\x80\0\0\0\0"
            if flood == "pings"
            else bytes([0x82, 0x80 | len(signal), 0, 0, 0, 0]) + signal
        )
        socket.socket.transport.write(frame * 5000)
        assert (await socket.next())[:2] == [Kind.BYE, "rate_limited"]
        await table.gm.send(SAY)


async def test_a_socket_that_never_says_hello_is_closed(redis_url):
    async with serve(redis_url, hello_s=0.3) as server, wire(server) as socket:
        assert await socket.next() == [Kind.BYE, "unavailable", "No hello came in time."]


async def test_connections_are_bounded_but_spectators_cannot_keep_players_out(redis_url):
    limits = {"connections": 8, "connections_per_encounter": 4, "connections_per_seat": 2}
    async with serve(redis_url, **limits) as server, seated(server) as table:
        await table.join(table.ann.link)
        for link in (table.links.spectator, table.ann.link):
            async with wire(server) as socket:
                assert (await socket.hello(link))[:2] == [Kind.BYE, "rate_limited"]
        async with wire(server), wire(server), wire(server):
            with pytest.raises(InvalidStatus, match="503"):
                async with wire(server):
                    pass


async def test_a_spectator_who_never_reads_is_cut_off(redis_url):
    async with serve(redis_url, spectator_write_buffer_bytes=64 * KB) as server:
        links = await server.create()
        async with wire(server) as stuck, wire(server) as gm:
            await gm.hello(links.gm)
            await stuck.hello(links.spectator)
            stuck.socket.transport.pause_reading()
            # The kernel's own buffers take some megabytes first.
            for batch in range(300):
                for n in range(20):
                    await gm.send(
                        type="command", id=f"{batch} {n}", command={"type": "say", "text": "🐉" * 4000}
                    )
                assert (await gm.ask(type="sync"))[2] == 21 + 20 * batch
                gm.heard.clear()
                if server.node.counters.cut_off:
                    break
            await eventually(lambda: server.node.counters.sockets == 1)
            assert server.node.counters.cut_off == 1


async def test_a_forecast_reports_progress_and_can_be_cancelled(redis_url):
    async with serve(redis_url, forecasts_at_once=1) as server, seated(server) as table:
        gm, shares, started = table.gm, [], asyncio.Event()
        with refusal("too_large"):
            await gm.ask({"type": "forecast", "fights": MAX_FIGHTS + 1})
        endless = asyncio.create_task(
            gm.ask({"type": "forecast", "fights": MAX_FIGHTS}, lambda _: started.set())
        )
        await started.wait()
        await gm.send(move(table.ogre, 3))
        with refusal("rate_limited"):
            await gm.ask({"type": "forecast", "fights": 1})
        endless.cancel()
        await asyncio.wait([endless])
        await gm.sync()

        forecast = await gm.ask({"type": "forecast", "fights": 60, "seq": gm.seq}, shares.append)
        assert (forecast["fights"], len(forecast["sides"])) == (60, 3)
        assert shares == sorted(shares)
        assert shares[-1] == 1

        reports = []
        query = {"type": "forecast", "fights": 300, "interim": True}
        forecast = await gm.ask(query, lambda share, so_far: reports.append((share, so_far)))
        assert all(share == so_far["fights"] / 300 for share, so_far in reports)
        assert reports[0][0] < 1
        assert reports[-1] == (1, forecast)

        attack = {"type": "odds", "combatant": table.bert, "feat": {"type": "attack", "target": table.ogre}}
        assert 0 < (await gm.ask(attack))["hit"] <= 1
        assert await table.ann.ask(attack) is None
        with refusal("invalid"):
            await gm.ask({**attack, "feat": {"type": "dance"}})


async def test_a_large_request_body_is_refused(server):
    async def endless():
        for _ in range(40):
            yield b" " * 16 * KB

    async with server.http() as http:
        for body in (b" " * 300 * KB, endless()):
            response = await http.post("api/rulesets/totte/stats", content=body)
            assert (response.status_code, response.json()["message"]) == (
                413,
                "A request can be at most 256 KB.",
            )


async def test_a_flood_of_requests_is_held_back_then_refused_and_others_are_served(redis_url):
    async with serve(redis_url, fetches_per_s=10, burst_s=0.5) as server, seated(server) as table:
        path = f"api/table/pictures/{'0' * 32}"
        async with server.http(table.links.spectator) as flood, server.http(table.ann.link) as ann:
            asking = [asyncio.create_task(flood.get(path)) for _ in range(60)]
            assert (await ann.get(path)).status_code == 404
            statuses = [response.status_code for response in await asyncio.gather(*asking)]
    assert set(statuses) == {404, 429}
    assert statuses.count(404) >= 10, "a burst is served, and another waits"


async def test_reconnecting_uses_up_a_seats_allowance(redis_url):
    async with serve(redis_url, messages_per_s=1, burst_s=50) as server:
        links, kinds = await server.create(), []
        for _ in range(3):
            async with wire(server) as socket:
                kinds.append((await socket.hello(links.gm))[0])
    assert kinds == [Kind.WELCOME, Kind.WELCOME, Kind.BYE]


async def test_odds_have_a_process_that_is_ready_and_waits_for_no_other_work(redis_url):
    before = set(multiprocessing.active_children())
    async with serve(redis_url, warm=True) as server, seated(server) as table:
        assert len(set(multiprocessing.active_children()) - before) == 1
        server.node.workers.run = None
        attack = {"type": "attack", "target": table.ogre}
        assert 0 < (await table.gm.ask({"type": "odds", "combatant": table.bert, "feat": attack}))["hit"] <= 1
    assert set(multiprocessing.active_children()) <= before, "none outlives its node"


@pytest.mark.parametrize(
    ("limits", "sent"),
    [
        ({"hello_s": 0.05}, b""),
        ({"hello_s": 0.05}, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\nGET /healthz HTTP/1.1\r\nHo"),
        ({"hello_s": 3600}, b"GET /healthz HTTP/1.1\r\nCookie: " + b"x" * 2 * MB),
        ({"upload_stall_s": 0.05}, b"GET /api/rulesets/totte HTTP/1.1\r\nHost: x\r\n\r\n" * 1000),
    ],
    ids=["silent", "half a head", "an endless head", "never reads"],
)
async def test_an_http_peer_that_stalls_is_dropped(redis_url, monkeypatch, limits, sent):
    lost, connection_lost = [], Connection.connection_lost
    monkeypatch.setattr(Connection, "connection_lost", lambda *each: lost.append(connection_lost(*each)))
    async with serve(redis_url, **limits) as server:
        _, writer = await asyncio.open_connection("127.0.0.1", server.node.settings.port)
        writer.transport.pause_reading()
        writer.write(sent)
        await eventually(lambda: lost)
        writer.transport.abort()


async def test_a_body_that_stops_coming_is_given_up(redis_url):
    async with serve(redis_url, upload_stall_s=0.05) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.node.settings.port)
        writer.write(b"POST /api/rulesets/totte/stats HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        assert b"stopped before its end" in await reader.readuntil(b'"}')
        writer.close()
