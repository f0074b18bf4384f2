"""The spectator delay, which governs all that spectators get. The clock is moved, not waited for."""

import asyncio
import time
from contextlib import AsyncExitStack

import pytest

from fraylog.client import Rejected
from fraylog.rooms import delay, sources
from tests.server.tables import add, move, png, refusal, wire

DELAY = {"type": "configure", "spectator_delay_s": 60}
QUERIES = [{"type": "log"}, {"type": "recap"}, {"type": "timeline"}]


class Clock:
    def __init__(self, table, monkeypatch):
        self._table, self.skipped_s, self.fast_s = table, 0, 0
        monkeypatch.setattr(
            sources, "time_ns", lambda: time.time_ns() + (self.skipped_s + self.fast_s) * 10**9
        )
        monkeypatch.setattr(delay, "monotonic", lambda: time.monotonic() + self.skipped_s)

    async def skip(self, seconds):
        self.skipped_s += seconds
        # The room sleeps until the next thing is due, and any signal makes it look at the clock again.
        await self._table.gm.signal({"type": "ruler", "points": []})
        await self._table.gm.sync()

    async def catch_up(self, *watchers):
        seq = await self._table.gm.sync()
        await self.skip(61)
        for watcher in watchers or [self._table.watcher]:
            await reached(watcher, seq)


@pytest.fixture
def clock(table, monkeypatch):
    return Clock(table, monkeypatch)


async def reached(watcher, seq):
    async with asyncio.timeout(20):
        while await watcher.sync() < seq:
            pass


async def started(table, clock):
    await table.gm.send(DELAY)
    ack = await table.gm.send({"type": "start"})
    await clock.catch_up()
    return ack.seq


async def ask_everything(socket, last):
    queries = [{"type": type, "seq": seq} for type in ("view_at", "moment") for seq in range(last + 2)]
    for query in (*QUERIES, *queries):
        await socket.ask(**query)


async def upload_images(server, table):
    """The picture, the map, and the paths of both."""
    async with server.http(table.links.gm) as http:
        picture = (await http.post("api/table/pictures", content=png())).json()["picture"]
        placed = (await http.post("api/table/maps", content=png(600))).json()
    return (
        picture,
        placed,
        [f"api/table/pictures/{picture}", f"api/table/tiles/{placed['map']['image']}/0/0/0"],
    )


async def statuses(server, table, paths, query=""):
    async with server.http(table.links.spectator) as http:
        return {(await http.get(path + query)).status_code for path in paths}


def is_blank(view):
    return not (view["combatants"] or view["board"]["map"] or view["board"]["drawings"])


async def test_the_delay_holds_back_patches_history_images_and_signals(server, other, table, clock):
    gm, watcher = table.gm, table.watcher
    picture, placed, paths = await upload_images(server, table)
    position = await started(table, clock)
    await add(gm, "Latecomer", picture=picture)
    await gm.send({"type": "set_board", **placed})
    await gm.signal({"type": "ping", "at": [1, 1]})
    last = await gm.send({"type": "say", "text": "Latecomer!"})
    await clock.skip(30)
    for node in (server, other):
        async with wire(node) as socket:
            assert (await socket.hello(table.links.spectator))[1]["seq"] == position
            assert (await socket.ask(type="sync"))[2] == position
            await ask_everything(socket, last.seq)
            assert b"Latecomer" not in b"".join(socket.heard)
        assert (
            await statuses(node, table, paths)
            == await statuses(node, table, paths, f"?seq={last.seq}")
            == {404}
        )
    assert ("gm", {"type": "ping", "at": [1, 1]}) not in watcher.signals

    await clock.catch_up()
    assert ("gm", {"type": "ping", "at": [1, 1]}) in watcher.signals
    assert watcher.cards[-1]["text"] == "Latecomer!"
    assert await statuses(server, table, paths) == {200}


async def test_the_set_up_is_never_played(server, other, table, clock):
    gm = table.gm
    picture, placed, paths = await upload_images(server, table)
    await gm.send({"type": "set_board", **placed})
    await gm.send({"type": "update_combatant", "combatant": table.bert, "picture": picture})
    assert await statuses(server, table, paths) == {200}
    async with AsyncExitStack() as stack:
        early, late, elsewhere = [
            await stack.enter_async_context(wire(node)) for node in (server, server, other)
        ]
        await early.hello(table.links.spectator)
        await gm.send(DELAY)
        await table.watcher.sync()
        assert is_blank(table.watcher.view)
        assert table.watcher.view["settings"]["spectator_delay_s"] == 60

        vampire = await add(gm, "MARK-vampire", at=[5, 5])
        await gm.signal({"type": "drag", "combatant": vampire, "at": [6, 6]})
        await gm.signal({"type": "ping", "at": [6, 6]})
        await gm.send(
            {"type": "draw", "drawing": {"shape": "line", "points": [[1, 1], [2, 2]], "label": "MARK"}}
        )
        await gm.send({"type": "undo"})
        await gm.send({"type": "update_combatant", "combatant": vampire, "hidden": True})
        await gm.send({"type": "update_combatant", "combatant": table.ogre, "name": "MARK-ogre"})
        said = await gm.send({"type": "say", "text": "Nearly ready"})
        await clock.skip(30)
        await gm.send({"type": "update_combatant", "combatant": table.ogre, "alias": "A stranger"})
        await gm.send({"type": "start"})
        await clock.skip(31)
        await reached(table.watcher, said.seq)
        for socket in (late, elsewhere):
            assert is_blank((await socket.hello(table.links.spectator))[1]["view"])
            await ask_everything(socket, gm.seq)
            assert b"Bert" not in b"".join(socket.heard)
        assert await statuses(server, table, paths) == await statuses(other, table, paths) == {404}
        assert (is_blank(table.watcher.view), table.watcher.cards[-1]["text"]) == (True, "Nearly ready")

        await clock.catch_up()
        for socket in (early, late):
            await ask_everything(socket, gm.seq)
            assert b"A stranger" in b"".join(socket.heard)
            assert b"MARK" not in b"".join(socket.heard)
    assert not table.watcher.signals or {signal["type"] for _, signal in table.watcher.signals} == {"ruler"}
    assert await statuses(server, table, paths) == {200}


@pytest.mark.parametrize("how", ["undo", "rewind", "amend"])
async def test_what_is_taken_back_in_time_is_never_played(server, other, table, clock, how):
    gm = table.gm
    lurker = await add(gm, "MARK-lurker", hidden=True, at=[5, 5])
    start = await started(table, clock)
    async with wire(server) as watching, wire(other) as late:
        await watching.hello(table.links.spectator)
        slip = await gm.send({"type": "update_combatant", "combatant": lurker, "hidden": False})
        await gm.signal({"type": "drag", "combatant": lurker, "at": [6, 6]})
        said = await gm.send({"type": "say", "text": "Oops"})
        await clock.skip(30)
        await gm.send(
            {"undo": {}, "rewind": {"to": start}, "amend": {"seq": slip.seq, "drop": True}}[how]
            | {"type": how}
        )
        await gm.send(move(table.ogre, 9))
        await clock.skip(31)
        await reached(table.watcher, said.seq)
        await late.hello(table.links.spectator)
        for socket in (watching, late):
            await ask_everything(socket, gm.seq)
        await clock.catch_up()
        await ask_everything(watching, gm.seq)
        for socket in (watching, late):
            heard = b"".join(socket.heard)
            assert (b"Oops" in heard, b"MARK" in heard, lurker.encode() in heard) == (True, False, False)
    assert table.watcher.view["combatants"][table.ogre]["at"] == [9, 0]


async def test_what_was_shown_stays_until_its_correction_is_due(server, table, clock):
    gm, watcher = table.gm, table.watcher
    await started(table, clock)
    first = await gm.send(move(table.ogre, 5))
    await gm.send(move(table.bert, 6))
    await clock.catch_up()
    said = await gm.send({"type": "say", "text": "Wait"})
    await clock.skip(30)
    await gm.send({"type": "amend", "seq": first.seq, "drop": True})
    await clock.skip(31)
    await reached(watcher, said.seq)
    assert watcher.view["combatants"][table.ogre]["at"] == [5, 0]
    await clock.catch_up()
    assert [watcher.view["combatants"][id]["at"] for id in (table.ogre, table.bert)] == [[2, 2], [6, 0]]
    with refusal("not_found"):
        await watcher.view_at(first.seq)


async def test_a_showing_and_who_is_online_arrive_in_their_turn(table, clock):
    gm, watcher = table.gm, table.watcher
    start = await started(table, clock)
    await watcher.until(lambda: "gm" in watcher.status["online"], 20)
    show = {"type": "show", "seq": start, "playing": True, "speed": 1.0}
    await gm.signal(show)
    cy = await table.join(table.links.player, name="Cy")
    await gm.until(lambda: cy.seat in gm.status["online"], 20)
    latecomer = await table.join(table.links.spectator)
    await latecomer.sync()
    assert "gm" in latecomer.status["online"]
    assert (cy.seat not in latecomer.status["online"], ("gm", show) not in watcher.signals) == (True, True)
    await clock.catch_up()
    for each in (watcher, latecomer):
        await each.until(lambda c=each: ("gm", show) in c.signals and cy.seat in c.status["online"], 20)


@pytest.mark.parametrize("phase", ["setup", "declare"])
async def test_lifting_the_delay_brings_spectators_to_the_present(table, clock, phase):
    await (started(table, clock) if phase == "declare" else table.gm.send(DELAY))
    await table.gm.send(move(table.ogre, 5))
    await table.gm.send({"type": "configure", "spectator_delay_s": 0})
    await table.watcher.until(
        lambda: table.watcher.view["combatants"].get(table.ogre, {}).get("at") == [5, 0], 20
    )
    assert (await table.gm.send(move(table.ogre, 6))).seq == await table.watcher.sync()
    assert table.watcher.view == (await table.join(table.links.spectator)).view


@pytest.mark.parametrize("reloaded", [False, True])
async def test_an_entry_from_a_fast_clock_holds_up_nobody(server, table, clock, reloaded):
    await started(table, clock)
    clock.fast_s = 365 * 24 * 3600
    await table.gm.send(move(table.ogre, 5))
    clock.fast_s = 0
    last = await table.gm.send(move(table.ogre, 6))
    await clock.skip(30)
    if reloaded:
        server.node.rooms.close(Rejected("unavailable", "Load it again."))
    assert await table.watcher.sync() == last.seq - 2
    await table.gm.sync()
    await clock.skip(31)
    await reached(table.watcher, last.seq)
    assert table.watcher.view["combatants"][table.ogre]["at"] == [6, 0]


async def test_a_copy_of_a_fight_under_way_waits_for_the_delay(server, table, clock):
    await started(table, clock)
    async with server.http(table.links.gm) as http, wire(server) as socket:
        copy = (await http.post("api/table/copy", json={})).json()
        assert is_blank((await socket.hello(server.link(copy["spectator"])))[1]["view"])
        await ask_everything(socket, 2)
        assert b"Ogre" not in b"".join(socket.heard)


async def test_spectators_explore_and_go_from_fight_to_fight_in_their_turn(table, clock):
    await table.gm.send(DELAY)
    await table.gm.send({"type": "explore"})
    await table.watcher.sync()
    assert is_blank(table.watcher.view)
    await clock.catch_up()
    for type in ("start", "end", "start"):
        await table.gm.send({"type": type})
    await table.watcher.sync()
    assert table.watcher.view["phase"] == "explore" and table.bert in table.watcher.view["combatants"]
    await clock.catch_up()
    assert (table.watcher.view["fight"], table.watcher.view["round"]) == (2, 1)


async def test_spectators_follow_to_the_next_fight_in_their_turn_and_see_nothing_of_its_set_up(server, table):
    """In real time, as this one rests on the loop's timers."""
    await table.gm.send({"type": "start"})
    await table.gm.send({"type": "configure", "spectator_delay_s": 1})
    await table.gm.send({"type": "say", "text": "The end"})
    async with server.http(table.links.gm) as http:
        asked_at = time.time()
        following = (await http.post("api/table/next", json={"name": "Mill"})).json()["id"]
    await table.watcher.until(lambda: table.watcher.encounter == following, 20)
    assert time.time() - asked_at >= 0.999
    assert table.watcher.cards[-1]["text"] == "The end"
    assert is_blank(table.watcher.view)
    assert table.bert in table.gm.view["combatants"]
