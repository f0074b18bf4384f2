"""An action that waits for people: for their choices, and for the faces of their real dice."""

from msgspec.structs import replace

from .outcomes import Answer, DiceKey, Question, Rolled, Sides
from .values import Data, Value


class RollRequest(Value, frozen=True):
    """One roll that a person is asked to make. The pause holds its notation and its faces so far, under `key`."""

    # What an answer calls it. The key would not do, since it counts rolls that the person could not see.
    id: str
    key: DiceKey
    # Such as "parry".
    name: str
    # The die whose face is needed next.
    sides: Sides
    # The other party to the roll, if there is one.
    against: str = ""
    # Only those who see all of these may know of the request.
    involves: tuple[str, ...] = ()


class PausedAction(Value, frozen=True):
    """Nothing of it has happened yet. It is run again from the top, with these rolls and answers."""

    questions: dict[str, Question]
    answers: dict[str, tuple[Answer, ...]]
    rolls: tuple[Rolled, ...]
    # Whose choices it asks for.
    ask: tuple[str, ...]
    requests: tuple[RollRequest, ...] = ()
    # Whose rolls it asks for, and whether it asks even for those that an abandoned line has faces for.
    rollers: tuple[str, ...] = ()
    anew: bool = False
    # Faces that were given in advance, and that no roll has called for yet.
    spare: dict[str, tuple[int, ...]] = {}
    # Who acts in it. It is empty for what concerns everyone, such as initiative.
    actors: tuple[str, ...] = ()
    # The command that waits as a whole. Without one, it is the turn model that knows how to go on.
    command: Data | None = None
    # The action that was waiting when this one was called for out of turn. It goes on when this one is done.
    interrupted: "PausedAction | None" = None

    @property
    def stack(self) -> "tuple[PausedAction, ...]":
        """This action and all that wait for it, the latest first."""
        return (self, *self.interrupted.stack) if self.interrupted else (self,)

    def without_the_round(self) -> "PausedAction | None":
        """Only the commands that wait as a whole, since those outlast a round."""
        if self.command is None:
            return None
        return replace(self, interrupted=self.interrupted.without_the_round()) if self.interrupted else self

    @property
    def acting(self) -> tuple[str, ...]:
        """Format 1 stored no actors, but only an actor was ever asked a question."""
        return self.actors or tuple(self.questions)

    @property
    def is_asking(self) -> bool:
        return bool(self.questions or self.requests)
