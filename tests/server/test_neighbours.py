"""Heavy work at one table leaves the others free, and what waits for a table is bounded."""

import asyncio
import threading
from contextlib import AsyncExitStack

import pytest

from fraylog.protocol.messages import Kind
from fraylog.settings.limits import KB, MB
from fraylog_events.rules.rulebook import Rulebook
from fraylog_events.timeline import History
from tests.server.tables import add, framed, long_drawings, move, refusal, seated, token_of, wire
from tests.support.servers import RedisProcess, eventually, serve


class Stall:
    """Makes a function of the core last until the test lets it go."""

    def __init__(self, monkeypatch, owner, name):
        self.begun, self.ended = threading.Event(), threading.Event()
        original = getattr(owner, name)

        def stalled(*arguments, **keywords):
            self.begun.set()
            assert self.ended.wait(20)
            return original(*arguments, **keywords)

        monkeypatch.setattr(owner, name, stalled)


async def ask_for_stats(server, _):
    async with server.http() as http:
        (await http.post("api/rulesets/totte/stats", json={})).raise_for_status()


HEAVY = {
    "a command": (Rulebook, "assess", lambda _, table: add(table.gm, "Rat")),
    "a head move": (History, "submit", lambda _, table: table.gm.send({"type": "undo"})),
    "a query": (History, "view_at", lambda _, table: table.gm.view_at(2)),
    "a spectator's query": (History, "recap", lambda _, table: table.watcher.ask({"type": "recap"})),
    "a visitor's sheet": (Rulebook, "assess_sheet", ask_for_stats),
}


@pytest.mark.parametrize("work", HEAVY)
async def test_another_table_plays_on_during_work_of_any_length(server, table, monkeypatch, work):
    owner, name, start = HEAVY[work]
    async with seated(server) as quiet:
        stall = Stall(monkeypatch, owner, name)
        working = asyncio.create_task(start(server, table))
        await eventually(stall.begun.is_set)
        await quiet.ann.send(move(quiet.bert, 5))
        await quiet.gm.send({"type": "say", "text": "Still here"})
        assert (await quiet.gm.ask({"type": "log"}))["cards"][-1]["text"] == "Still here"
        assert not working.done()
        stall.ended.set()
        await working


async def test_many_large_answers_wait_for_their_reader_instead_of_cutting_it_off(redis_url):
    async with serve(redis_url, write_buffer_bytes=64 * KB) as server, wire(server) as gm:
        await gm.hello((await server.create()).gm)
        _, _, seq, _ = await gm.command(long_drawings(30))
        questions = [
            {"type": "ask", "id": str(n), "query": {"type": "view_at", "seq": seq}} for n in range(40)
        ]
        gm.socket.transport.write(b"".join(map(framed, questions)))
        # Only the kind of each is read, as decoding them would take most of the test's time.
        answers = 0
        while answers < len(questions):
            answers += (await gm.socket.recv())[1] == Kind.ANSWER
        assert server.node.counters.cut_off == 0


async def test_slow_readers_together_hold_no_more_than_the_limit(redis_url):
    async with serve(redis_url, unsent_bytes=MB) as server, AsyncExitStack() as stack:
        links, gm = await server.create(), await stack.enter_async_context(wire(server))
        await gm.hello(links.gm)
        await gm.command(long_drawings(90))
        hello = framed({"type": "hello", "token": token_of(links.gm)})
        for _ in range(3):
            stuck = await stack.enter_async_context(wire(server))
            stuck.socket.transport.pause_reading()
            # Each hello asks for the view again, until the kernel's buffers are full.
            stuck.socket.transport.write(hello * 12)
        await eventually(lambda: server.node.counters.cut_off == 2)
        assert (await gm.command({"type": "say", "text": "Hello"}, "say"))[0] == Kind.ACK


async def test_large_commands_cannot_pile_up_while_redis_is_away(tmp_path):
    with RedisProcess(tmp_path) as redis:
        async with serve(redis.url, queued_bytes=50 * KB) as server, wire(server) as gm:
            await gm.hello((await server.create()).gm)
            redis.kill()
            for number in range(8):
                await gm.send(type="command", id=str(number), command=long_drawings(1))
            assert (await gm.next())[:2] == [Kind.BYE, "rate_limited"]


async def test_a_full_table_still_lets_in_the_first_socket_of_a_seat(redis_url):
    async with serve(redis_url, seated_connections_per_encounter=3) as server, seated(server) as table:
        async with wire(server) as tab:
            assert (await tab.hello(table.ann.link))[:2] == [Kind.BYE, "rate_limited"]
        assert (await table.join(table.links.player, name="Cy")).role == "player"


async def test_what_could_not_be_decoded_or_shown_quickly_is_refused(table):
    with refusal("too_large", "too many lists"):
        await table.gm.send({"type": "set_options", "options": {"junk": [[1, 2]] * 60_000}})
    await table.gm.send({"type": "set_board", "columns": 2000, "rows": 1000})
    with refusal("too_large", "100,000 separate strips"):
        for start in range(0, 240, 40):
            stripes = [[x, 0, 1, 1000] for x in range(start, start + 40, 2)]
            await table.gm.send({"type": "paint_fog", "rectangles": stripes, "cover": True})
    assert len(table.gm.view["board"]["fog"]["0"]) == 200
