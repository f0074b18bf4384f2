"""How entries and caches lie in Redis, so that damage to them is noticed."""

import zlib
from collections.abc import Mapping, Sequence

import msgpack

# No MessagePack value starts with this byte, and format 1 stored its caches as plain MessagePack.
_COMPRESSED = b"\xc1"
_PART_BYTES = 1 << 17


def stream_id(seq: int, record: bytes) -> bytes:
    """The second half of an id is free for us to choose, so it carries the entry's checksum."""
    return b"%d-%d" % (seq, zlib.crc32(record))


def stream_ids(first_seq: int, records: Sequence[bytes]) -> list[bytes]:
    return [b"%d-%d" % pair for pair in enumerate(map(zlib.crc32, records), first_seq)]


def seq_in(id: bytes) -> int:
    """0 if the id is damaged."""
    seq = id.partition(b"-")[0]
    return int(seq) if seq.isdigit() else 0


def has_checksum(id: bytes) -> bool:
    """Entries that were stored in format 1 have the number 1 in its place."""
    return not id.endswith(b"-1")


def is_intact(id: bytes, seq: int, record: bytes) -> bool:
    return id in (b"%d-1" % seq, stream_id(seq, record))


def pack_for_lua(values: Sequence[object]) -> bytes:
    """Redis's Lua reads MessagePack without the binary type; its strings hold any bytes."""
    packed: bytes = msgpack.packb(values, use_bin_type=False)
    return packed


def pack_caches(caches: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: b"".join((_COMPRESSED, zlib.compress(data, 1))) for name, data in caches.items()}


def unpack_cache(stored: bytes | None) -> bytes | None:
    """A cache that fails its checksum counts as missing."""
    if stored is None or not stored.startswith(_COMPRESSED):
        return stored
    # In parts, since zlib holds up other threads while it puts together one large result.
    unpacker, view = zlib.decompressobj(), memoryview(stored)
    try:
        parts = [unpacker.decompress(view[at : at + _PART_BYTES]) for at in range(1, len(view), _PART_BYTES)]
    except zlib.error:
        return None
    return b"".join(parts) if unpacker.eof else None
