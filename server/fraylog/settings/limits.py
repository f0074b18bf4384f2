"""Every bound that the server sets. Each can be changed by its name, as in `FRAYLOG_COMMANDS_PER_S`."""

from collections.abc import Mapping
from typing import Annotated, Self, TypeAlias

import msgspec
from msgspec import Meta

KB = 1024
MB = 1024 * KB

Count: TypeAlias = Annotated[int, Meta(gt=0)]
Seconds: TypeAlias = Annotated[float, Meta(gt=0)]


class Limits(msgspec.Struct, frozen=True, kw_only=True):
    # Sockets.
    connections: Count = 50_000
    connections_per_encounter: Count = 20_000
    seated_connections_per_encounter: Count = 400
    connections_per_seat: Count = 32
    hello_s: Seconds = 10.0
    keepalive_s: Seconds = 20.0
    message_bytes: Count = 1 * MB
    # It fits a map with as many walls as a board can hold.
    gm_message_bytes: Count = 4 * MB
    # For spectators, and for anyone before the welcome.
    guest_message_bytes: Count = 16 * KB
    nesting: Count = 16
    write_buffer_bytes: Count = 8 * MB
    spectator_write_buffer_bytes: Count = 1 * MB
    unsent_bytes: Count = 256 * MB

    # Rates. A burst may use `burst_s` seconds' worth at once.
    burst_s: Seconds = 10.0
    messages_per_s: Count = 1000
    guest_messages_per_s: Count = 100
    commands_per_s: Count = 200
    signals_per_s: Count = 60
    queries_per_s: Count = 100
    requests_per_s: Count = 20
    fetches_per_s: Count = 200

    # Rooms.
    queued_commands: Count = 50_000
    queued_bytes: Count = 16 * MB
    queries_at_once: Count = 64
    claims: Count = 16
    poll_s: Seconds = 5.0
    idle_room_s: Seconds = 60.0
    forecasts_at_once: Count = 4
    replays_at_once: Count = 4
    replay_forecast_s: Seconds = 1.5

    # HTTP bodies.
    json_bytes: Count = 256 * KB

    # Storage. The sizes are those of a log with its snapshots.
    encounter_bytes: Count = 512 * MB
    seat_bytes: Count = 32 * MB
    copies: Count = 100
    next_fights: Count = 1000

    # Files.
    map_bytes: Count = 200 * MB
    picture_bytes: Count = 32 * MB
    roster_bytes: Count = 4 * MB
    stored_map_bytes: Count = 512 * MB
    stored_picture_bytes: Count = 64 * MB
    library_combatants: Count = 2000
    import_bytes: Count = 1024 * MB
    import_unpacked_bytes: Count = 2048 * MB
    replay_entries: Count = 30_000
    # Of views and cards, before they are compressed.
    replay_bytes: Count = 32 * MB
    uploads_at_once: Count = 16
    upload_stall_s: Seconds = 30.0
    file_work_s: Seconds = 300.0

    def stored_image_bytes(self, kind: str) -> int:
        """Each kind has its own quota, so that players' pictures cannot crowd out the GM's maps."""
        return self.stored_map_bytes if kind == "map" else self.stored_picture_bytes

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        """Raises `msgspec.ValidationError`, naming the limit, for a value that is not a positive number."""
        names = {f"FRAYLOG_{name.upper()}": name for name in cls.__struct_fields__}
        given = {name: environment[variable] for variable, name in names.items() if variable in environment}
        return msgspec.convert(given, cls, strict=False)
