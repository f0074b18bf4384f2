"""A marker in every kind of secret, and a search of every byte that players and spectators get."""

from contextlib import AsyncExitStack

import msgpack

from fraylog.protocol.messages import Kind
from tests.server.tables import add, move, png, stored_entries, token_of, wire

# A coordinate that no other bytes happen to spell.
SECRET_X = 17.123456789


async def ask_everything(socket, tail, combatants):
    for query in ("timeline", "log", "steps", "recap", "branches", "actions", "links"):
        await socket.ask(type=query)
    for seq in range(tail + 2):
        await socket.ask(type="view_at", seq=seq)
        await socket.ask(type="timeline", tip=seq)
        await socket.ask(type="log", before=seq)
        for step in (-1, 0, 1):
            await socket.ask(type="moment", seq=seq, step=step, tip=seq)
    for actor in combatants:
        for target in combatants:
            await socket.ask(type="odds", combatant=actor, feat={"type": "attack", "target": target})


async def test_no_secret_is_in_any_byte(server, table, caplog):
    caplog.set_level("INFO")
    gm, links, bert, hans = table.gm, table.links, table.bert, table.hans
    async with AsyncExitStack() as stack:
        ann, watcher, look, lobby, own = [await stack.enter_async_context(wire(server)) for _ in range(5)]
        await ann.hello(table.ann.link)
        await watcher.hello(links.spectator)
        await look.hello(links.gm, view_as=table.ann.seat)
        await lobby.hello(links.player)
        await own.hello(links.gm)
        async with server.http(links.gm) as http:
            picture = (await http.post("api/table/pictures", content=png())).json()["picture"]

        trick = {"type": "act", "name": "MARK-sheet", "effect": "heal"}
        lurker = await add(gm, "MARK-hidden", "MARK-side", hidden=True, at=[1, 2], picture=picture)
        masked = await add(
            gm, "MARK-true-name", alias="A stranger", notes="MARK-notes", sheet={"acts": [trick]}
        )
        await gm.send({"type": "paint_fog", "rectangles": [[15, 0, 8, 8]], "cover": True})
        fogged = await add(gm, "MARK-fogged", at=[SECRET_X, 3])
        drawing = {"shape": "line", "points": [[16, 1], [17, 1]], "label": "MARK-drawing"}
        await gm.send({"type": "draw", "drawing": drawing})
        await gm.send({"type": "start"})

        await gm.send({"type": "update_combatant", "combatant": masked, "name": "MARK-renamed"})
        await gm.send({"type": "say", "text": "MARK-whisper", "to": table.bob.seat})
        await table.bob.send({"type": "say", "text": "MARK-whisper-back", "to": "gm"})
        plan = {"type": "act", "name": "MARK-declaration", "effect": "heal", "targets": [hans]}
        await table.bob.send({"type": "declare", "combatant": hans, "feat": plan})
        await table.bob.send({"type": "declare", "combatant": hans, "feat": {"type": "wait"}})
        for dragged, at in ((lurker, [3, 3]), (fogged, [SECRET_X, 4]), (table.ogre, [SECRET_X, 4])):
            await gm.signal({"type": "drag", "combatant": dragged, "at": at})
        await gm.signal({"type": "ruler", "points": [[1, 1], [SECRET_X, 4]]})
        await gm.send(move(fogged, SECRET_X, 5))
        for attacker in (lurker, fogged, masked):
            await gm.send(
                {"type": "declare", "combatant": attacker, "feat": {"type": "attack", "target": bert}}
            )
        await gm.send({"type": "roll_initiative"})
        await gm.send({"type": "resolve", "all": True})
        await gm.send({"type": "undo"})
        await gm.send({"type": "name_branch", "branch": 1, "name": "MARK-branch"})
        await gm.send({"type": "resolve", "all": True})
        harmed = await gm.send({"type": "harm", "combatant": lurker, "amount": 99})
        await gm.send(
            {"type": "amend", "after": harmed.seq - 1, "insert": move(lurker, SECRET_X), "confirm": True}
        )
        async with wire(server) as claimant:
            await claimant.hello(links.player, claim=table.bob.seat)
            await gm.until(lambda: gm.status["claims"])
            claim = gm.status["claims"][0]["id"]

        # A hidden id is answered like one that does not exist.
        for command in (move, lambda id, _: {"type": "claim", "combatant": id}):
            assert await ann.command(command(lurker, 1)) == await ann.command(command("zzzz", 1))
        for socket in (ann, watcher, look, own):
            await socket.ask(type="sync")
            await ask_everything(socket, gm.seq, [bert, lurker, masked])
        await lobby.hello(links.player)

    seed = (await stored_entries(server, table.id))[0].events[0].table.seed
    tokens = [token_of(link)[12:] for link in (links.gm, links.player, links.spectator, table.bob.link)]
    markers = (
        "hidden side true-name renamed notes sheet fogged drawing whisper whisper-back declaration branch"
    )
    secrets = [
        *(f"MARK-{marker}".encode() for marker in markers.split()),
        *(msgpack.packb(each) for each in (lurker, fogged, picture, claim, SECRET_X)),
        *(token.encode() for token in tokens),
    ]
    everything = b"".join(own.heard)
    assert not [secret for secret in secrets if secret not in everything], (
        "the search must be able to find them"
    )
    assert seed not in everything
    for socket in (ann, watcher, look, lobby):
        heard = b"".join(socket.heard)
        assert not [secret for secret in (*secrets, b"MARK", seed) if secret in heard]
    assert not [token for token in (*tokens, server.host_key) if token in caplog.text]


async def test_a_whisper_reaches_its_two_ends_only(server, table):
    async with wire(server) as look:
        await look.hello(table.links.gm, view_as=table.ann.seat)
        teammate = await table.join(table.links.player, name="Cy")
        await table.gm.send(
            {"type": "assign", "combatant": await add(table.gm, "Kurt", "raiders"), "seat": teammate.seat}
        )
        await table.ann.send({"type": "say", "text": "psst", "to": table.bob.seat})
        await look.ask(type="log")
        assert b"psst" not in b"".join(look.heard)
    for client in (*table.everyone, teammate):
        await client.sync()
        stored = (await client.ask({"type": "log"}))["cards"]
        for cards in (client.cards, stored):
            assert any(card["text"] == "psst" for card in cards) == (client in (table.ann, table.bob))


async def test_redis_holds_no_token(server, table, shared_redis):
    await table.gm.ask({"type": "links"})
    with shared_redis.client() as redis:
        hashes = [redis.hgetall(key) for key in redis.scan_iter(_type="hash")]
    stored = repr(hashes) + repr(await stored_entries(server, table.id))
    assert table.ann.seat in stored
    for link in (table.links.gm, table.links.player, table.links.spectator, table.ann.link):
        assert token_of(link)[12:] not in stored


async def test_a_drag_into_the_fog_looks_like_a_drop(server, table):
    await table.gm.send({"type": "paint_fog", "rectangles": [[10, 0, 5, 5]], "cover": True})
    async with wire(server) as ann:
        await ann.hello(table.ann.link)
        for at, seen in (([4, 4], [4, 4]), ([11, 1], None)):
            await table.gm.signal({"type": "drag", "combatant": table.ogre, "at": at})
            drag = {"type": "drag", "combatant": table.ogre, "at": seen}
            assert await ann.next() == [Kind.SIGNAL, "gm", drag]
