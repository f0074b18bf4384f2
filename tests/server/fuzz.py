"""Sends mangled messages to a real server. For a long run: `python -m tests.server.fuzz 100000`."""

import asyncio
import logging
import random
import sys
import tempfile
from collections import Counter
from logging.handlers import BufferingHandler

import msgpack

from fraylog.protocol.messages import Kind
from tests.server.tables import folded_view, seated, stored_entries, synced, token_of, wire
from tests.server.test_access import COMMANDS, QUERIES, SIGNALS, filled
from tests.support.random_commands import random_command
from tests.support.servers import RedisProcess, serve

MESSAGES_PER_TABLE = 2000
ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 7, 2000, 10**5, 2**53, 2**64 - 1, -(2**63)),
    *(0.5, -0.0, 1e308, float("nan"), float("inf")),
    *("", " ", "gm", "__proto__", "{}", "\0", "🐉" * 90, "x" * 5000, "/roll 9999999d9999", "/roll 1d1!"),
    *(b"", b"\xff", [], [[]], [0, 0], [1] * 600, {}, {"type": "wait"}, {1: 2}, {"": None}),
    *(msgpack.ExtType(5, b"x"), msgpack.Timestamp(2**40)),
]
# These would end the run, by taking away its links or its time.
LEFT_OUT = ("renew_link", "forecast", "remove_seat")


def mangled(rng, value, ids):
    if isinstance(value, dict) and value and rng.random() < 0.93:
        # A changed `type` is soon refused, so it is seldom chosen.
        key = rng.choices(list(value), [1 if key in ("type", "id") else 10 for key in value])[0]
        if rng.random() < 0.1:
            return {**{k: v for k, v in value.items() if k != key}, **rng.choice([{}, {"turn": value[key]}])}
        return {**value, key: mangled(rng, value[key], ids)}
    if isinstance(value, list) and value and rng.random() < 0.7:
        place = rng.randrange(len(value))
        return [*value[:place], mangled(rng, value[place], ids), *value[place + 1 :]]
    if isinstance(value, int) and rng.random() < 0.5:
        return rng.randrange(-2, 300)
    return rng.choice(ids if isinstance(value, str) and rng.random() < 0.5 else ODD_VALUES)


def garbled(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(data) + 1)
        data[place : place + rng.choice([0, 1, 1, 1, 1000])] = rng.randbytes(rng.choice([0, 1, 1, 4]))
    return bytes(data)


def random_message(rng, table, link, number):
    def one_of(rows):
        name = rng.choice([name for name in rows if name not in LEFT_OUT])
        return {"type": name, **filled(rows[name][1], table)}

    view, dice = table.gm.view, rng.random()
    if dice < 0.7:
        command = random_command(rng, view, table.gm.seq) if dice < 0.4 else one_of(COMMANDS)
        message = {"type": "command", "id": str(number), "command": command}
    elif dice < 0.85:
        message = {"type": "ask", "id": str(number), "query": one_of(QUERIES)}
    elif dice < 0.98:
        message = {"type": "signal", "signal": one_of(SIGNALS)}
    else:
        message = {"type": "hello", "token": token_of(link), "name": "Fuzz", "view_as": None, "claim": None}
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        message = mangled(rng, message, [*view["combatants"], *view["seats"]])
    data = msgpack.packb(message)
    return garbled(rng, data) if rng.random() < 0.1 else data


async def fuzz(server, seed, count):
    """Returns how often each kind of reply came. Each message must be followed by a sync's answer or a bye."""
    rng, replies, sent = random.Random(seed), Counter(), 0
    async with seated(server) as table:
        while sent < count:
            link = rng.choice([table.links.gm] * 4 + [table.ann.link] * 2 + [table.links.spectator])
            async with wire(server) as socket:
                await socket.hello(link)
                reply = [Kind.ANSWER]
                while sent < count and reply[0] != Kind.BYE:
                    sent += 1
                    await socket.socket.send(random_message(rng, table, link, sent))
                    await socket.send(type="ask", id="the probe", query={"type": "sync"})
                    while (reply := await socket.next())[0] != Kind.BYE and reply[1] != "the probe":
                        replies[reply[2] if reply[0] == Kind.REJECTED else Kind(reply[0]).name] += 1
                    socket.heard.clear()
                replies["BYE"] += reply[0] == Kind.BYE
        await table.gm.send({"type": "configure", "spectator_delay_s": 0})
        await synced(*table.everyone)
        await table.watcher.until(lambda: table.watcher.seq == table.gm.seq, 20)
        entries = await stored_entries(server, table.id)
        for client in table.everyone:
            assert client.view == folded_view(entries, client.seat)
    return replies


async def main(count):
    errors = BufferingHandler(sys.maxsize)
    errors.setLevel(logging.ERROR)
    logging.basicConfig(level=logging.ERROR, handlers=[errors, logging.StreamHandler()])
    replies = Counter()
    with tempfile.TemporaryDirectory() as folder, RedisProcess(folder, appendfsync="no") as redis:
        async with serve(redis.url) as server:
            for seed, start in enumerate(range(0, count, MESSAGES_PER_TABLE), 100):
                replies += await fuzz(server, seed, min(MESSAGES_PER_TABLE, count - start))
    print(f"{count:,} messages, {len(errors.buffer)} errors logged; replies: {dict(replies.most_common())}")
    return bool(errors.buffer)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int(sys.argv[1]))))
