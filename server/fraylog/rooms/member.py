"""A connection, as a room sees it."""

from typing import Protocol

from fraylog_events.errors import Rejected

from ..store.parties import Grant


class Member(Protocol):
    open: bool
    grant: Grant
    # The seat that the link gives; None for a spectator or an invitation.
    holder: str | None
    # The seat whose view is shown, which differs from `holder` for a GM's look.
    seat: str | None
    looking: bool

    def send(self, frames: bytes) -> None:
        """Never raises, and never leaves the room before it returns."""

    def dismiss(self, why: Rejected) -> None:
        """Says `bye`, and closes the socket."""

    def greet_again(self, grant: Grant, token: str | None = None) -> None:
        """Leaves the room, and enters whichever `grant` leads to now."""
