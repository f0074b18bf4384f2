"""The names of keys. All of one encounter share a hash tag, which puts them in one slot of a Cluster."""

# A set of the ids of all encounters.
ENCOUNTERS = "fraylog:encounters"
# A sorted set of "ENCOUNTER PARTY" for each encounter that is being made or deleted, by when that must be over.
UNFINISHED = "fraylog:unsettled"
# Written and at once deleted, to see that Redis can store.
PROBE = "fraylog:probe"


def of(encounter_id: str, name: str) -> str:
    return f"fraylog:{{{encounter_id}}}:{name}"


def log(encounter_id: str) -> str:
    """A stream, in which the entry `seq` has the id `seq-1` and the one field `e`."""
    return of(encounter_id, "log")


def guard(encounter_id: str) -> str:
    """A hash of what an append checks: `tail`, `epoch`, and an ack for each `seat:command id`.

    It also holds what is known about the encounter outside its log: `party`, `archived` and `updated_ms`.
    """
    return of(encounter_id, "guard")


def caches(encounter_id: str) -> str:
    """A hash of snapshots and indexes, all of which can be rebuilt from the log."""
    return of(encounter_id, "caches")


def news(encounter_id: str) -> str:
    """A sharded channel between the nodes that have the encounter in memory."""
    return of(encounter_id, "news")


def party(party_id: str) -> str:
    """A hash of the party's current encounter and its links."""
    return f"fraylog:party:{party_id}"
