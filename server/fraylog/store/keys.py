"""The names of keys. All of one encounter share a hash tag, which puts them in one slot of a Cluster."""

import re

# A set of the ids of all encounters.
ENCOUNTERS = "fraylog:encounters"
# A sorted set of "ENCOUNTER PARTY" for each encounter that is being made or deleted, by when that must be over.
UNFINISHED = "fraylog:unsettled"
# Written and at once deleted, to see that Redis can store.
PROBE = "fraylog:probe"
# How many encounters were deleted since Redis last rewrote its files.
DELETIONS = "fraylog:deletions"

_OF_ENCOUNTER = re.compile(r"fraylog:\{(\w+)\}:(.+)")


def of(encounter_id: str, name: str) -> str:
    return f"fraylog:{{{encounter_id}}}:{name}"


def split(key: str) -> tuple[str, str]:
    """The arguments that `of` made this key from; empty for any other key."""
    found = _OF_ENCOUNTER.fullmatch(key)
    return (found[1], found[2]) if found else ("", "")


def logs_named_in(commands: bytes) -> list[str]:
    """The encounter of each log's key in a piece of Redis's append-only file."""
    return [id.decode() for id in re.findall(rb"fraylog:\{(\w+)\}:log\r\n", commands)]


def log(encounter_id: str) -> str:
    """A stream, in which each entry has the id `SEQ-CHECKSUM` and the one field `e`. See also `parts`."""
    return of(encounter_id, "log")


def guard(encounter_id: str) -> str:
    """A hash of what an append checks, and of what is known about the encounter outside its log.

    | fields | hold |
    |---|---|
    | `tail`, `epoch` | the last entry's id, and a value that changes with the links. No epoch, no encounter |
    | each number; in format 1, `SEAT:ID` | the commands that were accepted; see `append.lua` |
    | `bytes`, `bytes SEAT`, `largest` | the size of all that is stored, of a player's part, and of the largest entry |
    | `parts`, `writer` | how many parts are in use, and who may write further ones |
    | `party`, `archived`, `updated_ms` | what the host's list shows |
    | `origin` | the encounter that it descends from by copies and next fights |
    """
    return of(encounter_id, "guard")


def caches(encounter_id: str) -> str:
    """A hash of snapshots and indexes, all of which can be rebuilt from the log."""
    return of(encounter_id, "caches")


def parts(encounter_id: str) -> str:
    """A hash of the numbered parts of very large entries and caches, whose places hold pointers; see `parts.py`."""
    return of(encounter_id, "parts")


def images(encounter_id: str) -> str:
    """A hash with a `Stored` for each image that is whole."""
    return of(encounter_id, "images")


def image_sizes(encounter_id: str) -> str:
    """A hash with the size of each image that was begun, and each kind's total."""
    return of(encounter_id, "image_bytes")


def image_digests(encounter_id: str) -> str:
    """A set with the content hash of each image that was begun."""
    return of(encounter_id, "image_digests")


def own_tiles(encounter_id: str, image: str) -> str:
    """A hash of an image's tiles, where format 1 kept them."""
    return of(encounter_id, f"image:{image}")


def image_tiles(digest: str) -> str:
    """A hash of an image's tiles."""
    return f"fraylog:{{image:{digest}}}:tiles"


def image_users(digest: str) -> str:
    """A set of the encounters that have the image."""
    return f"fraylog:{{image:{digest}}}:users"


def descendants(origin_id: str, kind: str) -> str:
    """A set of the copies, or of the next fights, that descend from one encounter. It may outlast that one."""
    return f"fraylog:descendants:{origin_id}:{kind}"


def party(party_id: str) -> str:
    """A hash of the party's current encounter and its links."""
    return f"fraylog:party:{party_id}"


def news(encounter_id: str) -> str:
    """A sharded channel between the nodes that have the encounter in memory."""
    return of(encounter_id, "news")


def node_channel(name: str) -> str:
    """A sharded channel on which nothing is sent."""
    return f"fraylog:node:{name}"
