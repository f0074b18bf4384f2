"""Where delayed spectators stand in a long and winding log."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from fraylog.rooms.lagging import Lagging, advance, find_lagging
from fraylog_events.errors import Rejected
from fraylog_events.model.entry import decode_entry, encode_entry
from fraylog_events.timeline import Encounter, History, MemoryArchive
from fraylog_events.timeline.encounter import BLOCK
from fraylog_events.views import Viewer
from tests.server.tables import move
from tests.support.fights import Fray

DELAY_S = 10


class WatchedArchive(MemoryArchive):
    """The entry `seq` was written at `seq` seconds."""

    def __init__(self, archive):
        super().__init__()
        entries = map(decode_entry, archive.records)
        self.append(
            [encode_entry(replace(each, time_ms=each.seq * 1000)) for each in entries], archive.caches
        )
        self.entries_read = 0

    async def read(self, first, last):
        records = await super().read(first, last)
        self.entries_read += len(records)
        return records


@pytest.fixture(scope="module")
def fray():
    rng, fray = random.Random(1), Fray()
    bert = fray.add("Bert", "raiders")
    fray.add("Hans", "farmers")
    fray.send({"type": "configure", "spectator_delay_s": DELAY_S})
    started = fray.start()
    while (now := fray.encounter).seq < 8 * BLOCK:
        recent = rng.randint(max(started.seq + 1, now.seq - 20), now.seq + 1)
        commands = [{"type": "undo"}, {"type": "redo"}, {"type": "say", "text": "Hm"}] * 2
        commands += [
            {"type": "rewind", "to": recent},
            {"type": "amend", "seq": max(now.head - 3, 5), "drop": True},
        ]
        with suppress(Rejected):
            fray.send(rng.choice(commands + [move(bert, rng.randrange(15))] * 12))
    assert fray.encounter.fight.phase == "declare"
    return fray


def ancestors(archive, seq):
    while seq:
        yield seq
        seq = decode_entry(archive.records[seq - 1]).parent


async def test_any_earlier_position_is_found_as_it_was_from_a_few_blocks(fray):
    archive, live = WatchedArchive(fray.archive), fray.encounter
    history = History(archive)
    truth = [Encounter(), *[each.after async for each in history.follow(Encounter())]]

    async def seen(lagging):
        now = lagging.shown(live.table)
        timeline = await history.timeline(now, Viewer())
        line = [seq for first, last in timeline["spans"] for seq in range(first, last + 1)]
        fights = [seq for seq in line if decode_entry(archive.records[seq - 1]).kind == "fight"]
        # Delayed spectators are sent no cards about head moves.
        cards = [card for card in (await history.log(now, Viewer()))["cards"] if card["kind"] != "history"]
        return now.table, now.fight, now.head, fights, timeline["marks"], cards

    for seq in (1, BLOCK - 1, BLOCK, *range(2 * BLOCK - 1, len(truth), 2 * BLOCK + 1), len(truth) - 1):
        archive.entries_read = 0
        found = await find_lagging(archive, live, (seq + DELAY_S) * 1000 + 500)
        assert archive.entries_read < 4 * BLOCK
        assert await seen(found) == await seen(
            (await advance(archive, Lagging.at(truth[seq]), live, seq, False)).to
        )


async def test_only_the_players_history_is_played_and_it_ends_at_the_live_fight(fray):
    archive, live = fray.archive, fray.encounter
    history, rng = live.line_for(Viewer()), random.Random(2)
    line = {*ancestors(archive, live.head)}
    line.update(*(ancestors(archive, last) for _, last in history.spans))
    line.update(*(ancestors(archive, each.last) for each in live.unseen_amends if each.last + 1 in history))
    lagging, passed_over = Lagging.at(Encounter()), 0
    while lagging.then.seq < live.seq:
        last = min(lagging.then.seq + rng.randint(1, 30), live.seq)
        lagging, played, _ = await advance(archive, lagging, live, last, True)
        assert lagging.head == max(line.intersection(ancestors(archive, lagging.then.head)))
        assert all(each.entry.kind == "table" or each.entry.seq in line for each in played)
        passed_over += lagging.head != lagging.then.head
    assert (lagging.fight, passed_over > 10) == (live.fight, True)
