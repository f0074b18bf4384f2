"""The faces of real dice that come with a command."""

from collections.abc import Mapping, Sequence

from ..errors import Invalid
from ..model.outcomes import DiceKey, Sides
from .rolls import faces_of

FacesByKey = Mapping[DiceKey, Sequence[int]]
NO_FACES: FacesByKey = {}


class EnteredFaces:
    """Faces for named rolls, and for each roller a queue that serves its rolls in order. Faces left over do no harm.

    An entry that is decided again has no queues, so it is told what was left of them: `recorded_spare`.
    """

    def __init__(
        self,
        queued: Mapping[str, Sequence[int]] = {},
        named: FacesByKey = NO_FACES,
        recorded_spare: dict[str, tuple[int, ...]] | None = None,
    ) -> None:
        self._recorded_spare = recorded_spare
        self.named = dict(named)
        self._queued = {roller: list(reversed(faces)) for roller, faces in queued.items()}

    def put_first(self, queued: Mapping[str, Sequence[int]]) -> None:
        for roller, faces in queued.items():
            self._queued.setdefault(roller, []).extend(reversed(faces))

    def has_any(self, key: DiceKey) -> bool:
        return key in self.named or bool(self._queued.get(key.roller))

    def take(self, roller: str) -> int | None:
        queue = self._queued.get(roller)
        return queue.pop() if queue else None

    def spare(self) -> dict[str, tuple[int, ...]]:
        if self._recorded_spare is not None:
            return self._recorded_spare
        return {roller: tuple(reversed(faces)) for roller, faces in self._queued.items() if faces}


def read_face(face: int, sides: Sides, roll_name: str) -> int:
    """Raises Invalid if the die has no such face. Percentile dice show 00 for 100, and a d10 shows 0 for 10."""
    if face == 0 and isinstance(sides, int) and sides in (10, 100):
        return sides
    if face not in faces_of(sides):
        raise Invalid("dice", f"a d{sides} cannot show {face} (the roll for {roll_name}).")
    return face
