"""Judges a table from Redis's raw stream and what its clients were told. It uses none of the server's code."""

from collections import defaultdict

import msgspec

from fraylog_events.evolve import evolve_all, evolve_table
from fraylog_events.model.entry import decode_entry
from fraylog_events.model.state import Fight, Table
from fraylog_events.views import Viewer, audience_of, view


async def read_log(redis, encounter_id):
    records = await redis.xrange(f"fraylog:{{{encounter_id}}}:log")
    return [decode_entry(fields[b"e"]) for _, fields in records]


def fold(entries):
    """The table and the fight at the head, from the root and with no cache."""
    table = Table()
    for entry in entries:
        if entry.kind != "fight" or entry.seq == 1:
            for event in entry.events:
                table = evolve_table(table, event)
    line, seq = [], entries[-1].head
    while seq:
        line.append(entries[seq - 1])
        seq = line[-1].parent
    fight = Fight()
    for entry in reversed(line):
        fight = evolve_all(fight, entry.events)
    return table, fight


def log_faults(entries, acked, refused):
    """`acked` maps command ids to the seq in their ack; `refused` holds the ids that got a final no."""
    if [entry.seq for entry in entries] != list(range(1, len(entries) + 1)):
        yield "the seqs have a gap or a repeat"
    stored = defaultdict(list)
    for entry in entries:
        if entry.command_id:
            stored[entry.command_id].append(entry.seq)
    for id, seqs in stored.items():
        if len(seqs) > 1:
            yield f"{id} is stored more than once, at {seqs}"
    for id, seq in acked.items():
        if seq not in stored.get(id, ()):
            yield f"{id} was acknowledged at {seq}, but is stored at {stored.get(id, [])}"
    for id in refused & stored.keys():
        yield f"{id} was refused, but is stored at {stored[id]}"


def view_faults(table, fight, views):
    """`views` is a list of (seat, view), with None as a spectator's seat."""
    for seat, seen in views:
        due = view(table, fight, audience_of(Viewer.at(table, seat), table, fight))
        due = msgspec.msgpack.decode(msgspec.msgpack.encode(due))
        if differing := [key for key in due.keys() | seen.keys() if due.get(key) != seen.get(key)]:
            yield f"the view of {seat or 'a spectator'} differs from the log's in {sorted(differing)}"
