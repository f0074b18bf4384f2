"""The crowd, and the delay that governs all it gets. The clock is moved, not waited for."""

import asyncio
import random
import time
from contextlib import suppress

import pytest

from fraylog.client import Rejected
from fraylog.protocol.messages import Kind
from fraylog.rooms import sources
from fraylog.rooms import spectators as crowd
from fraylog.rooms.feed import update_between
from fraylog.rooms.past import as_watched
from fraylog.sockets.session import Session
from fraylog.store.archive import RedisArchive
from fraylog_events.model.entry import decode_entry
from fraylog_events.timeline import Encounter, History
from fraylog_events.timeline.encounter import BLOCK
from fraylog_events.views import Viewer
from tests.server.tables import add, move, png, refusal, synced, wire
from tests.support.fights import Fray
from tests.support.servers import eventually


@pytest.fixture
def skip(server, table, monkeypatch):
    """Lets seconds pass."""
    skipped = [0]
    monkeypatch.setattr(sources, "time_ns", lambda: time.time_ns() + skipped[0] * 10**9)

    def by(seconds):
        skipped[0] += seconds
        room = server.node.rooms.get(table.id)
        room.delay.tell(update_between(room.encounter, room.encounter))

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


async def test_what_happens_between_two_sweeps_reaches_the_crowd_as_one_patch(server, table, monkeypatch):
    async with wire(server) as watcher:
        await watcher.hello(table.links.spectator)
        await table.gm.send(move(table.ogre, 1))
        await watcher.next(Kind.PATCH)
        watchers = server.node.rooms.get(table.id).crowd
        await eventually(lambda: not watchers._sweeping)

        monkeypatch.setattr(crowd, "SWEEP_S", 3600)
        acks = [await table.gm.send(move(table.ogre, x)) for x in (2, 3, 4)]
        watchers._sweep()
        _, seq, _, changes = await watcher.next(Kind.PATCH)
        assert (seq, changes) == (acks[-1].seq, {"combatants": {table.ogre: {"at": [4, 0]}}})


async def test_a_spectator_who_leaves_takes_no_cards_from_the_others(server, table, monkeypatch):
    monkeypatch.setattr(crowd, "SLICE_MEMBERS", 1)
    watchers = server.node.rooms.get(table.id).crowd
    pump, (leaver,) = crowd.Crowd._pump, watchers._slice_of
    stayer = await table.join(table.links.spectator)
    await synced(table.watcher, stayer)
    await eventually(lambda: not watchers._sweeping)

    monkeypatch.setattr(crowd.Crowd, "_pump", lambda _: None)
    await table.gm.send({"type": "say", "text": "one"})
    await eventually(lambda: watchers._due)
    leaver.abort()
    await eventually(lambda: leaver not in watchers._slice_of)
    await table.gm.send({"type": "say", "text": "two"})
    monkeypatch.setattr(crowd.Crowd, "_pump", pump)
    pump(watchers)

    await stayer.until(lambda: stayer.seq == table.gm.seq, 20)
    assert [card["text"] for card in stayer.cards] == ["one", "two"]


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


async def test_the_position_is_found_again_in_a_long_log(server, table, skip, monkeypatch):
    await delayed(table, skip)
    acks = await asyncio.gather(*[table.gm.send(move(table.ogre, n % 20)) for n in range(1100)])
    skip(40)
    await asyncio.gather(*[table.gm.send(move(table.ogre, 21)) for _ in range(300)])
    skip(30)
    read, firsts = RedisArchive.read, []
    monkeypatch.setattr(
        RedisArchive, "read", lambda self, first, last: (firsts.append(first), read(self, first, last))[1]
    )
    server.node.rooms.close(Rejected("unavailable", "Load it again."))
    assert await table.watcher.sync() == acks[-1].seq
    assert table.watcher.view["combatants"][table.ogre]["at"] == [19, 0]
    assert min(firsts) > 2 * BLOCK, "the start of the log is not read"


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


def winding_fight(entries):
    rng, fray = random.Random(1), Fray()
    bert = fray.add("Bert", "raiders")
    fray.add("Hans", "farmers")
    started = fray.start()
    while (now := fray.encounter).seq < entries:
        recent = rng.randint(max(started.seq + 1, now.seq - 20), now.seq + 1)
        commands = [{"type": "undo"}, {"type": "redo"}, {"type": "say", "text": "Hm"}] * 2
        commands += [
            {"type": "rewind", "to": recent},
            {"type": "amend", "seq": max(now.head - 3, 5), "drop": True},
        ]
        with suppress(Rejected):
            fray.send(rng.choice(commands + [move(bert, rng.randrange(20))] * 12))
    return fray


async def test_any_earlier_position_is_found_as_it_was_and_leads_on_alike():
    fray = winding_fight(5 * BLOCK)
    archive, history, viewer = fray.archive, History(fray.archive), Viewer()
    truth = [Encounter(), *[each.after async for each in history.follow(Encounter())]]
    assert fray.encounter.fight.phase == "declare"

    async def seen(now):
        timeline = await history.timeline(now, viewer)
        line = [seq for first, last in timeline["spans"] for seq in range(first, last + 1)]
        fights = [seq for seq in line if decode_entry(archive.records[seq - 1]).kind == "fight"]
        return now.table, now.fight, now.head, fights, timeline["marks"], await history.log(now, viewer)

    for seq in (1, BLOCK - 1, BLOCK, *range(2 * BLOCK - 1, len(truth), 257), len(truth) - 1):
        then = await as_watched(archive, fray.encounter, seq)
        assert await seen(then) == await seen(truth[seq])
        async for written in history.follow(then, seq + 50):
            then = written.after
        assert await seen(then) == await seen(truth[then.seq])


async def test_tiles_of_one_moment_cost_one_reading_of_the_log(server, table, monkeypatch):
    started = await table.gm.send({"type": "start"})
    history, readings = server.node.rooms.get(table.id).history, []
    view_at = history.view_at
    monkeypatch.setattr(history, "view_at", lambda *arguments: (readings.append(1), view_at(*arguments))[1])
    for count, link in enumerate((table.links.spectator, table.ann.link), 1):
        async with server.http(link) as http:
            path = f"api/table/tiles/{'0' * 32}/0/0/0?seq={started.seq}"
            await asyncio.gather(*[http.get(path) for _ in range(20)])
        assert len(readings) == count
