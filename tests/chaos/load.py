"""Tables of clients that keep playing, and remember every answer that they got."""

import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

from fraylog.client import Rejected, connect, split_link, table_link
from tests.chaos.checker import fold, log_faults, read_log, view_faults
from tests.chaos.scripts import SCRIPTS
from tests.ops.waiting import TIMEOUT_S, until

PAUSE_S = 0.02
# More than any run sends, so that a run which goes wrong still ends.
MAX_COMMANDS = 10**6
COMMANDS_IN_FLIGHT = 2


class Party:
    """A GM, two players and a spectator. Each seat has several commands on their way at once."""

    def __init__(self, links, seed):
        self.links = links
        self.acked, self.refused = {}, set()
        self._random = random.Random(seed)
        self._numbers = count()
        self._senders = []

    async def sit_down(self, stack, urls):
        """Spreads the four over the servers at `urls`."""
        invited = [(self.links.gm, None), (self.links.player, "Ann"), (self.links.player, "Bo")]
        self.clients = []
        for place, (link, name) in enumerate([*invited, (self.links.spectator, None)]):
            link = table_link(urls[place % len(urls)], split_link(link)[1])
            self.clients.append(
                await stack.enter_async_context(connect(link, name=name, patience_s=TIMEOUT_S))
            )
        self.gm, *self.players, self.spectator = self.clients
        self._script, self._runs = SCRIPTS[self.gm.view["ruleset"]], {}
        await self.send(self.gm, {"type": "set_board", **self._script.board})
        for number, side in enumerate(["raiders", "farmers", "raiders", "farmers"]):
            sheet = self._script.sheet
            command = {"type": "add_combatant", "name": f"Fighter {number}", "side": side, "sheet": sheet}
            id = (await self.send(self.gm, command | {"at": [number, 0], "hidden": number == 3})).combatant
            if number < len(self.players):
                self._runs[self.players[number]] = id
                await self.send(
                    self.gm, {"type": "assign", "combatant": id, "seat": self.players[number].seat}
                )
        await self.send(self.gm, {"type": "start"})

    async def send(self, client, command):
        """Sends until the answer is final, always under the same id. None means that it was refused."""
        id = f"c{next(self._numbers)}"
        async with asyncio.timeout(TIMEOUT_S):
            while True:
                try:
                    ack = await client.send(command, id)
                except Rejected as why:
                    if why.code != "unavailable":
                        self.refused.add(id)
                        return None
                    await asyncio.sleep(PAUSE_S)
                else:
                    self.acked[id] = ack.seq
                    return ack

    def play(self):
        self._playing = True
        seats = [self.gm, *self.players] * COMMANDS_IN_FLIGHT
        self._senders = [asyncio.create_task(self._keep_sending(client)) for client in seats]

    async def rest(self):
        """Returns once every command has its final answer."""
        self._playing = False
        await asyncio.gather(*self._senders)

    def abandon(self):
        for sender in self._senders:
            sender.cancel()

    async def faults(self, redis):
        """What the checker finds, once the party rests."""
        entries = await read_log(redis, self.links.id)

        state = fold(entries)

        def wrong_views():
            return list(view_faults(*state, [(client.seat, client.view) for client in self.clients]))

        # No `sync`, which would hide a node that fails to catch up by itself.
        try:
            await until(lambda: not wrong_views(), "the views")
        except AssertionError:
            return wrong_views()
        return list(log_faults(entries, self.acked, self.refused))

    async def _keep_sending(self, client):
        for _ in range(MAX_COMMANDS):
            if not self._playing:
                return
            if client is self.gm:
                choices = self._script.for_gm(self._random, client.view)
            else:
                choices = self._script.for_player(self._random, client.view, self._runs[client])
            await self.send(client, self._random.choice(choices))
            await asyncio.sleep(self._random.uniform(0, PAUSE_S))


class Load:
    def __init__(self, parties):
        self.parties = parties

    @property
    def acked(self):
        return sum(len(party.acked) for party in self.parties)

    def play(self):
        for party in self.parties:
            party.play()

    async def progress(self, commands=5):
        """Waits until every party has had that many more commands acknowledged."""
        goals = [(party, len(party.acked) + commands) for party in self.parties]
        await until(lambda: all(len(party.acked) >= goal for party, goal in goals), "play to go on")

    async def rest(self):
        await asyncio.gather(*(party.rest() for party in self.parties))

    async def check(self, redis):
        await self.rest()
        found = [
            f"{party.links.id}: {fault}" for party in self.parties for fault in await party.faults(redis)
        ]
        assert not found, "\n".join(found)


@asynccontextmanager
async def seated(encounters, urls, seed=0):
    """A Load of one party for each of `encounters` (their links), not yet playing."""
    async with AsyncExitStack() as stack:
        parties = [Party(links, f"{seed} {number}") for number, links in enumerate(encounters)]
        for party in parties:
            await party.sit_down(stack, urls)
            stack.callback(party.abandon)
        yield Load(parties)
