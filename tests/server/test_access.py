"""Every command, query, signal, message and route, tried by everyone. A new one fails here until it has a row."""

import re
from pathlib import Path
from typing import get_args

import pytest

from fraylog.protocol.messages import ClientMessage, Kind
from fraylog.protocol.queries import Query
from fraylog.protocol.signals import Signal
from fraylog.web.routes import ROUTES
from fraylog_events.model.commands import Command
from tests.server.tables import move, png, stored_entries, token_of, wire
from tests.support.servers import bearer

GM = {"gm"}
OWNER = {"gm", "owner"}
SEATS = {"gm", "owner", "other"}
VIEWERS = {*SEATS, "spectator"}
HOST = {"host"}
OUTSIDERS = {"host", "invited", "revoked", "stranger"}
ANYONE = VIEWERS | OUTSIDERS

# In each row, BERT stands for the owner's combatant and SEAT for the other player's seat.
BERT = {"combatant": "BERT"}
WAIT = {**BERT, "feat": {"type": "wait"}}
LINE = {"shape": "line", "points": [[0, 0], [1, 1]]}

COMMANDS = {
    "add_combatant": (GM, {"name": "Rat", "side": "vermin"}),
    "update_combatant": (OWNER, {**BERT, "name": "Berthold"}),
    "duplicate": (GM, BERT),
    "remove_combatant": (GM, BERT),
    "bring_in": (GM, BERT),
    "move": (OWNER, {**BERT, "to": [3, 3]}),
    "face": (OWNER, {**BERT, "facing": 90}),
    "declare": (OWNER, WAIT),
    "withdraw": (OWNER, BERT),
    "declare_defaults": (GM, {}),
    "request_feat": (OWNER, WAIT),
    "answer_request": (GM, {**BERT, "allow": True}),
    "take": (OWNER, WAIT),
    "walk": (OWNER, {**BERT, "to": [3, 3]}),
    "end_turn": (OWNER, BERT),
    "delay": (OWNER, BERT),
    "play_turn": (GM, BERT),
    "explore": (GM, {}),
    "start": (GM, {}),
    "rest": (GM, {}),
    "pass_time": (GM, {}),
    "end": (GM, {}),
    "roll_initiative": (GM, {}),
    "resolve": (GM, {}),
    "choose": (OWNER, {**BERT, "choice": "parry"}),
    "roll": (SEATS, {}),
    "perform": (GM, WAIT),
    "harm": (GM, {**BERT, "amount": 1}),
    "heal": (GM, {**BERT, "amount": 1}),
    "set_wounds": (GM, {**BERT, "wounds": []}),
    "set_initiative": (GM, {**BERT, "value": 3}),
    "modify": (GM, {**BERT, "value": 1}),
    "set_status": (GM, {**BERT, "status": "fled"}),
    "add_condition": (GM, {**BERT, "condition": {"name": "dazed"}}),
    "keep_condition": (GM, {"condition": {"name": "dazed"}}),
    "remove_condition": (GM, {**BERT, "name": "dazed"}),
    "set_options": (GM, {"options": {}}),
    "set_board": (GM, {"grid": "hex"}),
    "edit_walls": (GM, {}),
    "set_door": (SEATS, {"door": "none", "open": True}),
    "lift_room": (GM, {"at": [1, 1]}),
    "forget": (GM, {}),
    "paint_fog": (GM, {"rectangles": [[9, 9, 1, 1]], "cover": True}),
    "draw": (SEATS, {"drawing": LINE}),
    "move_drawing": (SEATS, {"drawing": "none", "by": [1, 0]}),
    "erase": (SEATS, {"drawing": "none"}),
    "batch": (OWNER, {"commands": [{"type": "move", **BERT, "to": [4, 4]}]}),
    "assign": (GM, {**BERT, "seat": "nobody"}),
    "claim": (GM, {"combatant": "OGRE"}),
    "remove_seat": (GM, {"seat": "nobody"}),
    "set_role": (GM, {"seat": "SEAT", "role": "player"}),
    "pause": (GM, {"paused": False}),
    "configure": (GM, {"name": "Renamed"}),
    "say": (SEATS, {"text": "Hello"}),
    "name_branch": (GM, {"branch": 1, "name": "Main"}),
    "undo": (SEATS, {}),
    "redo": (GM, {}),
    "rewind": (GM, {"to": 10**6}),
    "amend": (GM, {"seq": 10**6, "drop": True}),
}

QUERIES = {
    "sync": (VIEWERS, {}),
    "view_at": (VIEWERS, {"seq": 1}),
    "moment": (VIEWERS, {"seq": 1}),
    "timeline": (VIEWERS, {}),
    "log": (VIEWERS, {}),
    "steps": (SEATS, {}),
    "recap": (VIEWERS, {}),
    "odds": (VIEWERS, WAIT),
    "way": (OWNER, {**BERT, "to": [3, 3]}),
    "offers": (OWNER, BERT),
    "buttons": (OWNER, BERT),
    "usable": (OWNER, BERT),
    "aim": (SEATS, BERT),
    "cancel": (VIEWERS, {"id": "none"}),
    "branches": (GM, {}),
    "branch_story": (GM, {"tip": 1}),
    "actions": (GM, {}),
    "preview": (GM, {"command": {"type": "amend", "seq": 10**6, "drop": True}}),
    "forecast": (GM, {"fights": 1}),
    "links": (GM, {}),
    "renew_link": (GM, {"link": "nobody"}),
    "answer_claim": (GM, {"id": "none", "allow": True}),
}

SIGNALS = {
    "drag": (OWNER, {**BERT, "at": [5, 5]}),
    "ping": (SEATS, {"at": [5, 5]}),
    "ruler": (SEATS, {"points": [[5, 5], [6, 6]]}),
    "look": (GM, {"at": [5, 5], "zoom": 1}),
    "show": (GM, {"seq": 1, "playing": False, "speed": 1}),
}

# For each message: who gets past it, with the tests below for what it carries.
MESSAGES = {"hello": VIEWERS | {"invited"}, "command": SEATS, "ask": VIEWERS, "signal": SEATS}

REQUESTS = {
    "GET /healthz": ANYONE,
    "GET /metrics": ANYONE,
    "GET /api/rulesets": ANYONE,
    "GET /api/rulesets/{id}": ANYONE,
    "POST /api/rulesets/{id}/stats": ANYONE,
    "GET /api/rulesets/{id}/compendiums/{name}": ANYONE,
    "POST /api/setups": ANYONE,
    "GET /api/encounters": HOST,
    "POST /api/encounters": HOST,
    "PATCH /api/encounters/{id}": HOST,
    "DELETE /api/encounters/{id}": HOST,
    "POST /api/import": HOST,
    "GET /api/table/export": GM,
    "GET /api/table/replay": VIEWERS,
    "GET /api/table/earlier": VIEWERS,
    "POST /api/table/copy": GM,
    "POST /api/table/next": GM,
    "POST /api/table/maps": GM,
    "GET /api/table/tiles/{image}/{level}/{x}/{y}": VIEWERS,
    "POST /api/table/pictures": SEATS,
    "GET /api/table/pictures/{image}": VIEWERS,
    "POST /api/table/roster": GM,
    "GET /api/table/roster": GM,
    "GET /api/table/library": GM,
    "POST /api/table/library": GM,
    "POST /api/table/library/roster": GM,
    "POST /api/table/library/{id}/use": GM,
    "DELETE /api/table/library/{id}": GM,
}


def tags(union):
    return {shape.__struct_config__.tag for shape in get_args(union)}


def filled(row, table):
    if isinstance(row, dict):
        return {key: filled(value, table) for key, value in row.items()}
    if isinstance(row, list):
        return [filled(value, table) for value in row]
    return {"BERT": table.bert, "OGRE": table.ogre, "SEAT": table.bob.seat}.get(row, row)


@pytest.fixture
async def people(server, table):
    """Everyone's link; the host's holds the host key."""
    removed = await table.join(table.links.player, name="Eve")
    await table.gm.send({"type": "remove_seat", "seat": removed.seat})
    return {
        "host": server.link(server.host_key),
        "invited": table.links.player,
        "revoked": removed.link,
        "stranger": server.link(token_of(table.links.gm)[:12] + "A" * 22),
        "spectator": table.links.spectator,
        "other": table.bob.link,
        "owner": table.ann.link,
        "gm": table.links.gm,
    }


async def who_gets_through(server, people, message):
    """Those whose message is not forbidden. For the rest, the log must stay as it was."""
    through = set()
    for who, link in people.items():
        async with wire(server) as socket:
            reply = await socket.hello(link)
            if reply[0] != Kind.BYE:
                await socket.send(**message)
                reply = await socket.next(Kind.ACK, Kind.ANSWER, Kind.REJECTED, Kind.BYE)
            if reply[0] in (Kind.ACK, Kind.ANSWER) or reply[-2] != "forbidden":
                through.add(who)
    return through


def test_everything_has_a_row():
    assert set(COMMANDS) == tags(Command)
    assert set(QUERIES) == tags(Query)
    assert set(SIGNALS) == tags(Signal)
    assert set(MESSAGES) == tags(ClientMessage)
    routes = {f"{method} {route.path}" for route in ROUTES for method in route.methods - {"HEAD"}}
    assert set(REQUESTS) == routes


def test_everything_is_in_the_protocol_page():
    page = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text()
    first_cells = " ".join(re.findall(r"^\| ([^|]+)\|", page, re.MULTILINE))
    assert not [name for name in (*COMMANDS, *QUERIES, *SIGNALS, *MESSAGES) if f"`{name}`" not in first_cells]
    for request in REQUESTS:
        pattern = re.sub(r"\{\w+\}", "[A-Z]+", request.replace(" /", " "))
        assert re.search(rf"`{pattern}[`?]", first_cells), request


async def test_hello(server, people):
    greeted = set()
    for who, link in people.items():
        async with wire(server) as socket:
            if (await socket.hello(link))[0] != Kind.BYE:
                greeted.add(who)
    assert greeted == MESSAGES["hello"]


async def test_only_a_gm_looks_through_other_eyes(server, table, people):
    for view_as in (table.ann.seat, "spectator", "gm"):
        for who, link in people.items():
            async with wire(server) as socket:
                reply = await socket.hello(link, view_as=view_as, name="Mallory")
                assert (reply[0] == Kind.WELCOME) == (who == "gm"), who


async def test_commands(server, table, people):
    for name, (allowed, fields) in COMMANDS.items():
        if name == "undo":
            # A player needs something of their own to take back.
            await table.ann.send(move(table.bert, 6))
            await table.bob.send(move(table.hans, 7))
        before = len(await stored_entries(server, table.id))
        message = {"type": "command", "id": name, "command": {"type": name, **filled(fields, table)}}
        barred = {who: link for who, link in people.items() if who not in allowed}
        assert not await who_gets_through(server, barred, message), name
        assert len(await stored_entries(server, table.id)) == before, name
        await table.gm.sync()
        head = table.gm.head
        assert (
            await who_gets_through(
                server, {who: link for who, link in people.items() if who in allowed}, message
            )
            == allowed
        ), name
        await table.gm.send({"type": "rewind", "to": head, "confirm": True})


async def test_queries(server, table, people):
    for name, (allowed, fields) in QUERIES.items():
        message = {"type": "ask", "id": name, "query": {"type": name, **filled(fields, table)}}
        assert await who_gets_through(server, people, message) == allowed, name


async def test_signals(server, table, people):
    for name, (allowed, fields) in SIGNALS.items():
        relayed = set()
        for who, link in people.items():
            table.gm.signals.clear()
            async with wire(server) as socket:
                if (await socket.hello(link))[0] != Kind.BYE:
                    await socket.send(type="signal", signal={"type": name, **filled(fields, table)})
                    await socket.ask(type="sync")
            await table.gm.sync()
            if table.gm.signals:
                relayed.add(who)
        assert relayed == allowed, name


async def test_a_look_can_do_nothing(server, table):
    for view_as in (table.ann.seat, "spectator", "gm"):
        async with wire(server) as socket:
            await socket.hello(table.links.gm, view_as=view_as)
            for name, (_, fields) in COMMANDS.items():
                assert (await socket.command({"type": name, **filled(fields, table)}))[2] == "forbidden", name
            for name, (allowed, fields) in QUERIES.items():
                if allowed == GM:
                    assert (await socket.ask(type=name, **filled(fields, table)))[2] == "forbidden", name
            for name, (_, fields) in SIGNALS.items():
                await socket.send(type="signal", signal={"type": name, **filled(fields, table)})
            await socket.ask(type="sync")
    await table.gm.sync()
    assert not table.gm.signals


async def test_routes(server, people):
    """The bodies and ids make no sense, so those who get past the door change nothing either."""
    async with server.http() as http:
        for request, allowed in REQUESTS.items():
            method, path = request.split()
            through = set()
            for who, link in {**people, "nobody": None}.items():
                response = await http.request(
                    method,
                    re.sub(r"\{\w+\}", "0", path),
                    content=None if method == "GET" else png()[:4],
                    headers=bearer(link) if link else {},
                )
                assert response.status_code < 500, (request, who, response.text)
                if response.status_code != 403:
                    through.add(who)
            assert through == allowed | ({"nobody"} if allowed == ANYONE else set()), request
