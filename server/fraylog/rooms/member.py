"""A connection, as a room sees it."""

import asyncio
from typing import Protocol

from fraylog_events.errors import Rejected

from ..store.parties import Grant


class Member(Protocol):
    open: bool
    grant: Grant
    # The seat that the link gives. It is None for a spectator and for an invitation.
    holder: str | None
    # The seat whose view is shown, which differs from `holder` while a GM looks through others' eyes.
    seat: str | None
    looking: bool

    def send(self, frames: bytes) -> None:
        """Never raises, and never leaves the room before it returns."""

    def send_later(self, frames: "asyncio.Future[bytes]") -> None:
        """All that is sent from now on waits behind these frames. They are cancelled if the socket closes."""

    async def drain(self) -> None:
        """Waits until all that was sent has been written, or the socket has closed."""

    def dismiss(self, why: Rejected) -> None:
        """Says `bye`, closes the socket and leaves the room."""

    def greet_again(self, grant: Grant, token: str | None = None) -> None:
        """Leaves the room, and enters whichever `grant` leads to now."""
