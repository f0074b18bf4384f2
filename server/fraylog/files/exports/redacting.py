"""Leaves out of an export the one thing that its GM may not read: whispers between others."""

import msgspec
from msgspec.structs import replace

from fraylog_events.model import commands as c
from fraylog_events.model import events as e
from fraylog_events.model.entry import Kind, decode_entry, encode_entry
from fraylog_events.model.state import GM_SEAT

LEFT_OUT = "(This whisper was left out of the export.)"


class _Start(msgspec.Struct, array_like=True):
    """An entry as far as its kind, which is much quicker to read than all of it."""

    format: int
    seq: int
    id: str
    time_ms: int
    author: str
    command_id: str
    kind: Kind


_decode_start = msgspec.msgpack.Decoder(_Start).decode


def redacted(record: bytes, seat: str) -> bytes:
    """The entry as the GM in `seat` may take it away."""
    if _decode_start(record).kind != "table":
        return record
    entry = decode_entry(record)
    to = next((event.to for event in entry.events if isinstance(event, e.Said)), None)
    if to in (None, GM_SEAT, seat) or entry.author == seat:
        return record
    return encode_entry(replace(entry, command=c.Say(LEFT_OUT, to), events=(e.Said(LEFT_OUT, to),)))
