"""A backup is a zip file of Redis's contents, in a form that no Redis version owns.

| member | holds |
|---|---|
| `encounters/ID` | the log, and the hashes that must agree with it |
| `files/ID` | the encounter's other hashes: its images |
| `parties`, `library` | the hashes that belong to no one encounter |
| `manifest.json` | the `Manifest`; only encounters that it lists are whole |

Each member but the manifest is a run of `Record`s.
"""

from typing import Annotated, TypeAlias

import msgspec

FORMAT = 1
MANIFEST = "manifest.json"
PARTIES = "parties"
LIBRARY = "library"

Key: TypeAlias = Annotated[str, msgspec.Meta(pattern="^fraylog:")]


class Manifest(msgspec.Struct):
    fraylog_backup: int
    encounters: list[str] = []


class Fields(msgspec.Struct, tag=True, array_like=True):
    """Part of a hash."""

    key: Key
    fields: dict[bytes, bytes]


class Item(msgspec.Struct, tag=True, array_like=True):
    """One item of a stream."""

    key: Key
    id: bytes
    fields: dict[bytes, bytes]


Record: TypeAlias = Fields | Item


def encounter_member(encounter_id: str) -> str:
    return f"encounters/{encounter_id}"


def files_member(encounter_id: str) -> str:
    return f"files/{encounter_id}"
