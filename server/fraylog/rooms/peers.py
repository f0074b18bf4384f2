"""The other nodes that have the same encounter in memory."""

from time import monotonic

import msgspec

from ..store.relay import Relay
from .peer_messages import Gone, Here, PeerMessage, Wake, decode_message, encode_message


class Peers:
    """It is false while there are none, and then nothing needs to be published."""

    def __init__(self, relay: Relay, encounter_id: str, node_id: str) -> None:
        self._relay = relay
        self._encounter_id = encounter_id
        self.node_id = node_id
        self.wake_up = encode_message(Wake(node_id))
        # What each node said last, and when.
        self._heard: dict[str, tuple[Here, float]] = {}

    def __bool__(self) -> bool:
        return bool(self._heard)

    def reports(self) -> list[Here]:
        return [here for here, _ in self._heard.values()]

    def silent_for(self, seconds: float) -> list[str]:
        return [node for node, (_, heard_at) in self._heard.items() if heard_at < monotonic() - seconds]

    def note(self, message: Here | Gone) -> Here | None:
        """Returns what that node had said before."""
        known, _ = self._heard.pop(message.node, (None, 0))
        if isinstance(message, Here):
            self._heard[message.node] = message, monotonic()
        return known

    def publish(self, message: PeerMessage) -> None:
        self._relay.publish(self._encounter_id, encode_message(message))

    def read(self, data: bytes) -> PeerMessage | None:
        """None for this node's own messages, and for those of a version that it cannot read."""
        try:
            message: PeerMessage = decode_message(data)
        except msgspec.DecodeError:
            return None
        return None if message.node == self.node_id else message
