"""The crowd, and the delay that governs all it gets. The clock is moved, not waited for."""

import asyncio
import time

import pytest

from fraylog.client import Rejected
from fraylog.protocol.messages import Kind
from fraylog.rooms import crowd, sources
from fraylog.sockets.session import Session
from tests.server.tables import add, move, png, refusal, synced, wire


@pytest.fixture
def skip(server, table, monkeypatch):
    """Lets seconds pass."""
    skipped = [0]
    monkeypatch.setattr(sources, "time_ns", lambda: time.time_ns() + skipped[0] * 10**9)

    def by(seconds):
        skipped[0] += seconds
        server.node.rooms.get(table.id).delay.tell([])

    return by


async def delayed(table, skip):
    await table.gm.send({"type": "start"})
    ack = await table.gm.send({"type": "configure", "spectator_delay_s": 60})
    skip(61)
    await table.watcher.until(lambda: table.watcher.seq == ack.seq, 20)
    return ack.seq


async def test_players_are_written_to_first_and_a_slow_slice_gets_one_merged_patch(
    server, table, monkeypatch
):
    monkeypatch.setattr(crowd, "SLICE_MEMBERS", 1)
    watchers = await asyncio.gather(*[table.join(table.links.spectator) for _ in range(40)])
    await table.gm.until(lambda: table.gm.status["watchers"] == 41, 20)
    send, patched = Session.send, []

    def record(session, frames):
        if b"cards" in frames:
            patched.append(session.seat)
        send(session, frames)

    monkeypatch.setattr(Session, "send", record)
    for n in range(20):
        await table.gm.send({"type": "say", "text": str(n)})
    await synced(*watchers)
    assert None not in patched[:3]
    assert 41 <= patched.count(None) < 41 * 20
    for watcher in watchers:
        assert [card["text"] for card in watcher.cards] == [str(n) for n in range(20)]


async def test_a_crowd_that_asks_the_same_is_answered_from_one_reading(server, table, monkeypatch):
    watchers = await asyncio.gather(*[table.join(table.links.spectator) for _ in range(10)])
    history, readings = server.node.rooms.get(table.id).history, []
    log = history.log
    monkeypatch.setattr(history, "log", lambda *arguments: (readings.append(1), log(*arguments))[1])
    for count, text in enumerate(("one", "two"), 1):
        await table.gm.send({"type": "say", "text": text})
        pages = await asyncio.gather(*[watcher.ask({"type": "log"}) for watcher in watchers])
        assert {page["cards"][-1]["text"] for page in pages} == {text}
        assert len(readings) == count


async def test_the_delay_holds_back_patches_history_images_and_signals(server, other, table, skip):
    gm, watcher = table.gm, table.watcher
    async with server.http(table.links.gm) as http:
        picture = (await http.post("api/table/pictures", content=png())).json()["picture"]
        placed = (await http.post("api/table/maps", content=png(600))).json()
    paths = [f"api/table/pictures/{picture}", f"api/table/tiles/{placed['map']['image']}/0/0/0"]
    position = await delayed(table, skip)

    await add(gm, "Latecomer", picture=picture)
    await gm.send({"type": "set_board", **placed})
    await gm.signal({"type": "ping", "at": [1, 1]})
    last = await gm.send({"type": "say", "text": "Latecomer!"})
    skip(30)
    for node in (server, other):
        async with wire(node) as socket, node.http(table.links.spectator) as http:
            assert (await socket.hello(table.links.spectator))[1]["seq"] == position
            assert (await socket.next(Kind.STATUS))[1]["online"] == []
            assert (await socket.ask(type="sync"))[2] == position
            assert (await socket.ask(type="view_at", seq=last.seq))[2] == "not_found"
            for query in (
                {"type": "log"},
                {"type": "recap"},
                {"type": "timeline"},
                {"type": "moment", "seq": last.seq},
            ):
                assert (await socket.ask(**query))[0] == Kind.ANSWER
            assert b"Latecomer" not in b"".join(socket.heard)
            for path in paths:
                assert [(await http.get(path + query)).status_code for query in ("", f"?seq={last.seq}")] == [
                    404
                ] * 2
    assert (await watcher.sync(), list(watcher.signals)) == (position, [])

    skip(31)
    await watcher.until(lambda: watcher.seq == last.seq and watcher.signals, 20)
    assert watcher.cards[-1]["text"] == "Latecomer!"
    async with server.http(table.links.spectator) as http:
        assert [(await http.get(path)).status_code for path in paths] == [200, 200]


async def test_a_delayed_crowd_sees_an_undo_and_an_amend_in_their_turn(table, skip):
    gm, watcher = table.gm, table.watcher
    await delayed(table, skip)
    first = await gm.send(move(table.ogre, 5))
    moved = await gm.send(move(table.bert, 6))
    skip(30)
    await gm.send({"type": "amend", "seq": first.seq, "drop": True})
    await gm.send({"type": "say", "text": "Sorry"})
    skip(31)
    await watcher.until(lambda: watcher.seq == moved.seq, 20)
    assert (await watcher.view_at(first.seq))["combatants"][table.ogre]["at"] == [5, 0]
    skip(30)
    await watcher.until(lambda: watcher.seq == gm.seq, 20)
    assert [watcher.view["combatants"][id]["at"] for id in (table.ogre, table.bert)] == [[2, 2], [6, 0]]


async def test_lifting_the_delay_brings_the_crowd_to_the_present(table, skip):
    await delayed(table, skip)
    await table.gm.send(move(table.ogre, 5))
    ack = await table.gm.send({"type": "configure", "spectator_delay_s": 0})
    await table.watcher.until(lambda: table.watcher.seq == ack.seq, 20)
    assert (await table.gm.send(move(table.ogre, 6))).seq == await table.watcher.sync()


async def test_the_position_is_found_again_in_a_long_log(server, table, skip):
    await delayed(table, skip)
    acks = await asyncio.gather(*[table.gm.send(move(table.ogre, n % 20)) for n in range(300)])
    skip(40)
    await asyncio.gather(*[table.gm.send(move(table.ogre, 21)) for _ in range(300)])
    skip(30)
    server.node.rooms.close(Rejected("unavailable", "Load it again."))
    assert await table.watcher.sync() == acks[-1].seq
    assert table.watcher.view["combatants"][table.ogre]["at"] == [19, 0]


async def test_a_delayed_crowd_follows_to_the_next_fight_only_in_its_turn(server, table):
    """In real time, as this one rests on the loop's timers."""
    await table.gm.send({"type": "configure", "spectator_delay_s": 1})
    await table.gm.send({"type": "say", "text": "The end"})
    async with server.http(table.links.gm) as http:
        asked_at = time.time()
        following = (await http.post("api/table/next", json={"name": "Mill"})).json()["id"]
    await table.watcher.until(lambda: table.watcher.encounter == following, 20)
    assert time.time() - asked_at >= 0.999
    assert table.watcher.cards[-1]["text"] == "The end"
    with refusal("forbidden"):
        await table.watcher.send({"type": "say", "text": "Boo"})
