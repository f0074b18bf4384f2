"""The sockets of a room's GMs and players, which are told of everything at once."""

from collections.abc import Mapping

from .feed import Perspective, Update
from .member import Member


class Seats:
    def __init__(self) -> None:
        self.by_perspective: dict[Perspective, list[Member]] = {}
        self._members: list[Member] = []

    def __len__(self) -> int:
        return len(self._members)

    def online(self) -> list[str]:
        return [seat for seat, looking in self.by_perspective if seat and not looking]

    def count_like(self, member: Member) -> int:
        return len(self.by_perspective.get(_perspective_of(member), ()))

    def add(self, member: Member) -> None:
        self.by_perspective.setdefault(_perspective_of(member), []).append(member)
        self._members.append(member)

    def remove(self, member: Member) -> None:
        perspective = _perspective_of(member)
        self.by_perspective[perspective].remove(member)
        self._members.remove(member)
        if not self.by_perspective[perspective]:
            del self.by_perspective[perspective]

    def tell(self, update: Update, replies: dict[Member, bytes]) -> None:
        """Sends each member its patch, and in the same write the reply that it takes out of `replies`."""
        if update.common:
            _send(self._members, update.common, replies)
        else:
            for perspective, members in self.by_perspective.items():
                if frames := update.frames[perspective]:
                    _send(members, frames, replies)

    def send(self, frames: Mapping[Perspective, bytes], but: Member | None = None) -> None:
        for perspective, members in self.by_perspective.items():
            for member in members if frames.get(perspective) else ():
                if member is not but:
                    member.send(frames[perspective])


def _perspective_of(member: Member) -> Perspective:
    return Perspective(member.seat, member.looking)


def _send(members: list[Member], frames: bytes, replies: dict[Member, bytes]) -> None:
    for member in members:
        member.send(frames + replies.pop(member) if member in replies else frames)
