"""Redis away, lost replies, a log that shrank, and trouble that must stay within one encounter."""

import asyncio
import resource
import signal
import time

import pytest

from fraylog.client import Rejected, connect
from fraylog.rooms import sources
from fraylog.store import keys
from fraylog.store.errors import StoreUnreachable
from fraylog_events.rules.rulebook import Rulebook
from tests.server.tables import add, folded_view, move, refusal, seated, stored_entries, synced, token_of
from tests.support.servers import RedisProcess, eventually, serve


async def test_while_redis_is_away_commands_wait_and_people_are_told(tmp_path):
    with RedisProcess(tmp_path) as redis:
        async with serve(redis.url) as server, seated(server) as table, server.http(server.host_key) as host:
            before = table.gm.seq
            redis.kill()
            await table.gm.until(lambda: not table.gm.status["storing"], 20)
            waiting = [
                asyncio.create_task(table.ann.send(move(table.bert, 5))),
                asyncio.create_task(table.gm.send({"type": "undo"})),
            ]
            for query in ("sync", "log"):
                with refusal("unavailable"):
                    await table.gm.ask({"type": query})
            assert [(await host.get(path)).status_code for path in ("healthz", "api/encounters")] == [
                503,
                503,
            ]
            with refusal("unavailable", "storage"):
                await table.join(table.links.spectator, patience_s=0.5)
            assert not any(each.done() for each in waiting)
            assert table.bob.seq == before

            await asyncio.to_thread(redis.start)
            assert sorted(ack.seq for ack in await asyncio.gather(*waiting)) == [before + 1, before + 2]
            await table.gm.until(lambda: table.gm.status["storing"], 20)
            assert (await host.get("healthz")).status_code == 200


async def test_a_full_redis_refuses_before_it_writes(tmp_path):
    with RedisProcess(tmp_path) as process, process.client() as redis:
        async with serve(process.url) as server, seated(server) as table, server.http() as http:
            redis.config_set("maxmemory", 1)
            waiting = asyncio.create_task(table.ann.send(move(table.bert, 5)))
            await table.ann.until(lambda: not table.ann.status["storing"], 20)
            assert (await http.get("healthz")).status_code == 503
            assert redis.xlen(keys.log(table.id)) == table.ann.seq
            redis.config_set("maxmemory", 0)
            assert (await waiting).seq == redis.xlen(keys.log(table.id))


async def test_an_append_whose_reply_is_lost_is_stored_and_told_once(server, table, monkeypatch):
    appender, before = server.node.store.appender, table.gm.seq
    script = appender._append

    async def lose_the_reply(*arguments):
        monkeypatch.undo()
        await script(*arguments)
        raise StoreUnreachable

    monkeypatch.setattr(appender, "_append", lose_the_reply)
    ack = await table.gm.send({"type": "add_combatant", "name": "Rat", "side": "vermin"})
    assert ack.combatant in table.gm.view["combatants"]
    assert ack.seq == before + 1 == len(await stored_entries(server, table.id))
    assert [card["text"] for card in table.gm.cards].count("Rat joins the fight.") == 1


async def test_flushed_scripts_are_loaded_again(table, shared_redis):
    with shared_redis.client() as redis:
        redis.script_flush()
    assert (await table.gm.send(move(table.ogre, 5))).seq == table.gm.seq


@pytest.mark.parametrize("regrown", [0, 2, 5])
async def test_clients_recover_from_a_log_that_shrank(server, other, shared_redis, regrown):
    """As after a failover: two entries are lost, and another node may use their seqs again."""
    async with seated(server) as table:
        with shared_redis.client() as redis:
            saved = {key: redis.dump(key) for key in redis.scan_iter(keys.of(table.id, "*"))}
            await add(table.gm, "Lost")
            await table.gm.send(move(table.ogre, 9))
            for key, dump in saved.items():
                redis.restore(key, 0, dump, replace=True)
        async with connect(other.link(table.links.gm)) as elsewhere:
            for x in range(regrown):
                await elsewhere.send(move(table.hans, x))
        await table.ann.send(move(table.bert, 7))
        await synced(*table.everyone)
        entries = await stored_entries(server, table.id)
        for client in table.everyone:
            assert len(client.view["combatants"]) == 3
            assert client.view == folded_view(entries, client.seat)


async def test_a_seat_that_a_shrunken_log_gives_out_again_is_the_new_players_alone(
    server, table, shared_redis
):
    with shared_redis.client() as redis:
        saved = {key: redis.dump(key) for key in redis.scan_iter(keys.of(table.id, "*"))}
        async with connect(table.links.player, name="Cy") as lost:
            pass
        for key, dump in saved.items():
            redis.restore(key, 0, dump, replace=True)
    assert (await table.join(table.links.player, name="Di")).seat == lost.seat
    with refusal("forbidden"):
        await table.join(lost.link)


DAMAGE = {
    "a garbled entry": lambda redis, id: redis.xadd(keys.log(id), {"e": b"\xc1"}, "9-1"),
    "a log of the wrong type": lambda redis, id: redis.set(keys.log(id), "text"),
    "no log": lambda redis, id: redis.delete(keys.log(id)),
    "a last entry cut off": lambda redis, id: redis.xdel(keys.log(id), redis.xrevrange(keys.log(id))[0][0]),
    "a guard of the wrong type": lambda redis, id: redis.set(keys.guard(id), "text"),
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_encounter_says_so_and_affects_no_other(
    server, table, shared_redis, damage, errors_expected
):
    async with seated(server) as damaged, server.http(server.host_key) as host:
        assert damaged.gm.seq == 8
        with shared_redis.client() as redis:
            DAMAGE[damage](redis, damaged.id)
        server.node.rooms.get(damaged.id).close(Rejected("unavailable", "Load it again."))
        failing = asyncio.create_task(damaged.gm.send(move(damaged.ogre, 1)))
        for x in range(5):
            await table.gm.send(move(table.ogre, x))
        with refusal("invalid", "damaged"):
            await failing
        listed = [each["id"] for each in (await host.get("api/encounters")).json()]
        assert table.id in listed
        for id in listed:
            assert (await host.delete(f"api/encounters/{id}")).status_code == 200


async def test_a_failing_append_does_not_fail_the_others_in_its_call(
    server, table, shared_redis, errors_expected
):
    async with seated(server) as damaged:
        with shared_redis.client() as redis:
            redis.set(keys.log(damaged.id), "text")
        bad, good = await asyncio.gather(
            damaged.gm.send(move(damaged.ogre, 1)), table.gm.send(move(table.ogre, 1)), return_exceptions=True
        )
    assert (bad.code, good.seq) == ("invalid", 9)


async def test_without_its_caches_an_encounter_is_the_same(server, other, table, shared_redis):
    await asyncio.gather(*[table.gm.send(move(table.ogre, n % 20)) for n in range(300)])
    with shared_redis.client() as redis:
        assert redis.hlen(keys.caches(table.id)) > 1
        redis.delete(keys.caches(table.id))
    assert (await table.join(table.links.gm, other)).view == table.gm.view
    async with server.http(server.host_key) as host:
        assert [each["combatants"] for each in (await host.get("api/encounters")).json()] == [3]


async def test_a_ruleset_that_raises_fails_only_its_command(table, monkeypatch, errors_expected):
    monkeypatch.setattr(Rulebook, "assess", lambda *_: 1 / 0)
    before, raised, after = await asyncio.gather(
        table.gm.send(move(table.ogre, 1)),
        add(table.gm, "Rat"),
        table.gm.send(move(table.ogre, 2)),
        return_exceptions=True,
    )
    assert (raised.code, after.seq) == ("invalid", before.seq + 1)
    assert "ZeroDivisionError" in errors_expected.text


async def test_other_rooms_play_on_during_a_long_amend(server, table):
    async with seated(server) as second:
        first = await table.gm.send(move(table.ogre, 0))
        await asyncio.gather(*[table.gm.send(move(table.ogre, n % 20)) for n in range(2000)])
        amending = asyncio.create_task(table.gm.send({"type": "amend", "seq": first.seq, "drop": True}))
        await eventually(lambda: server.node.rooms.get(table.id).lane.busy)
        await second.gm.send(move(second.ogre, 1))
        assert not amending.done()
        assert (await amending).seq > 4000


async def test_health_needs_a_redis_that_takes_writes(tmp_path):
    with RedisProcess(tmp_path, appendfsync="everysec") as process, process.client() as redis:
        async with serve(process.url) as server, server.http() as http:

            async def status():
                return (await http.get("healthz")).status_code

            # A replica of itself is read-only, and needs no second server.
            redis.replicaof("127.0.0.1", process.port)
            assert await status() == 503
            redis.replicaof("NO", "ONE")
            redis.config_set("min-replicas-to-write", 1)
            assert await status() == 503
            redis.config_set("min-replicas-to-write", 0)
            assert (await status(), redis.dbsize()) == (200, 0)


@pytest.mark.parametrize("fsync", ["always", "everysec"])
async def test_health_finds_a_full_disk_before_a_command_does(tmp_path, fsync):
    process, room_bytes = RedisProcess(tmp_path, appendfsync=fsync), 20_000

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room_bytes, room_bytes))

    process.start(preexec_fn=limit_files)
    try:
        with process.client() as redis:
            redis.set("filler", "x" * (room_bytes - 100))
            assert redis.ping()
        async with serve(process.url) as server, server.http() as http:
            assert (await http.get("healthz")).status_code == 503
    finally:
        process.kill()


async def test_what_a_dead_node_was_making_or_deleting_is_swept(server, table, monkeypatch):
    node, doomed = server.node, await server.create()

    async def die(*_):
        raise StoreUnreachable

    async def all_keys():
        return set(await node.store.redis.keys()) - {keys.DELETIONS.encode()}

    with monkeypatch.context() as patch:
        patch.setattr(node.store, "mark_finished", die)
        published = await server.create()
        wanted = await all_keys() - {
            keys.UNFINISHED.encode(),
            keys.party(token_of(doomed.gm)[:12]).encode(),
        }
        async with server.http(server.host_key) as host:
            patch.setattr(node.parties, "disband", die)
            assert (await host.delete(f"api/encounters/{doomed.id}")).status_code == 503
        patch.setattr(node.store, "enlist", die)
        patch.setattr(node.store, "delete", die)
        with refusal("unavailable"):
            await server.create()
    left = await all_keys()
    await node.encounters.sweep()
    assert await all_keys() == left, "another node may still be at work on them"

    monkeypatch.setattr(sources, "time_ns", lambda: time.time_ns() + 3600 * 10**9)
    await node.encounters.sweep()
    assert await all_keys() == {key for key in wanted if doomed.id.encode() not in key} < left
    await table.join(published.gm)
