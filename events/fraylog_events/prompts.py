"""What people give to one command, and what it asks of them. `pausing.py` turns open prompts into a pause."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from hashlib import shake_128
from typing import NamedTuple, TypeVar

from .dice import Roll, faces_of
from .dice.entered import EnteredFaces
from .dice.logged import LoggedRolls, rolls_in
from .model.events import StepPaused
from .model.outcomes import Answer, DiceKey, Question, Rolled, Sides, misfit
from .model.pause import PausedAction, RollRequest
from .model.values import short_id

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")


class Asked(NamedTuple):
    """Whose choices and rolls an action waits for. All others are the defaults and the server's dice."""

    choosers: tuple[str, ...] = ()
    rollers: tuple[str, ...] = ()
    # Rolls are asked for even if an abandoned line has faces for them.
    anew: bool = False

    @classmethod
    def by(cls, pause: PausedAction) -> "Asked":
        return cls(pause.ask, pause.rollers, pause.anew)


NOBODY = Asked()


class Unanswered(Exception):
    """Ends the run of an action, or of one actor's part in it, that cannot go on without someone's answer."""


class Prompts:
    """One command's. `pause` is the one that was there when the command came, or that it has gone back to."""

    def __init__(self, pause: PausedAction | None = None, entered: EnteredFaces | None = None) -> None:
        self.pause = pause
        self.entered = entered or EnteredFaces()
        # The pause's rolls that are complete, and those that it asks for.
        self.made, self.requested = LoggedRolls(), LoggedRolls()
        for each in reversed(pause.stack) if pause else ():
            open_keys = {request.key for request in each.requests}
            for rolled, occasion in rolls_in([StepPaused(each)]):
                (self.requested if rolled.key in open_keys else self.made).add(rolled, occasion)
        # The chooser and the answer that came with the command, and the requests that it leaves to the server.
        self.choice: tuple[str, Answer] | None = None
        self.waived: set[DiceKey] = set()
        # Whom a command that moves the round on asks, also at the end of the round. None for any other command.
        self.asked: Asked | None = None
        # What rolls are now made for: the id of whoever takes a turn, OUT_OF_TURN, or nothing.
        self.occasion = ""
        # It is there while an action runs that may pause.
        self.interview: Interview | None = None

    def answer(self, chooser: str, question: Question) -> Answer:
        return self.interview.answer(chooser, question) if self.interview else question.default

    def for_each(self, actors: Iterable[str], act: Callable[[str], R], occasion: str = "") -> dict[str, R]:
        """Runs each actor's part of an action. None waits for another, so that all of them can be asked at once.

        The rolls are logged as made in the actor's turn, unless `occasion` says otherwise. Raises Unanswered.
        """
        interview, results = self.interview, {}
        for actor in actors:
            self.occasion = occasion or actor
            if interview:
                interview.begin(actor)
            try:
                results[actor] = act(actor)
            except Unanswered:
                continue
        self.occasion = ""
        if interview:
            if interview.is_asking:
                raise Unanswered
            interview.begin("")
        return results


class Interview:
    """One run of an action that may pause. It replays the answers given so far, and collects what is still open.

    `may_ask` takes a combatant, the actor and opponent of the moment, and the name of a roll or None for a choice.
    It returns whom one must see to know of the prompt, or None if asking would give a secret away.
    """

    def __init__(
        self,
        prompts: Prompts,
        asked: Asked,
        given: dict[str, tuple[Answer, ...]],
        may_ask: Callable[[str, str, str, str | None], tuple[str, ...] | None],
        interrupted: Sequence[PausedAction] = (),
    ) -> None:
        self.asked = asked
        # The actions that this one interrupts keep their rolls, and the ids of their requests, to themselves.
        self.reserved = {rolled.key.shared for each in interrupted for rolled in each.rolls}
        self._depth = sum(bool(each.command) for each in interrupted)
        self.questions: dict[str, Question] = {}
        self.answers: dict[str, tuple[Answer, ...]] = {}
        self.requests: list[RollRequest] = []
        self.thrown: dict[DiceKey, Rolled] = {}
        self._prompts = prompts
        self._given = given
        self._may_ask = may_ask
        self._rollers = frozenset(asked.rollers)
        self._actor = ""
        # How many rolls of each purpose each roller has come to on each occasion.
        self._counts: Counter[tuple[str, str, str]] = Counter()
        # The purpose and count of the first roll that the actor in hand waits for.
        self._awaited: tuple[str, int] | None = None
        self._guesses = 0

    @property
    def is_asking(self) -> bool:
        return bool(self.questions or self.requests)

    def begin(self, actor: str) -> None:
        self._actor, self._awaited = actor, None

    def answer(self, chooser: str, question: Question) -> Answer:
        """Only a choice in some actor's part is put to the chooser."""
        if self._awaited:
            raise Unanswered
        used = self.answers.get(chooser, ())
        # An edit during the pause can change the question, so a stored answer may no longer fit.
        for answer in self._given.get(chooser, ())[len(used) : len(used) + 1]:
            if not misfit(question, answer):
                self.answers[chooser] = (*used, answer)
                return answer
        if (
            not self._actor
            or chooser not in self.asked.choosers
            or len(question.options) < 2
            or self._may_ask(chooser, self._actor, "", None) is None
        ):
            return question.default
        self.questions.setdefault(chooser, question)
        raise Unanswered

    def reaches(self, roller: str, purpose: str) -> bool:
        """Counts a roll, and says whether it is to be made in this run.

        After a request the rule runs on with guesses, only to find others who make the same roll, such as the
        rest of those who roll initiative or save against one spell.
        """
        kind = self._prompts.occasion, roller, purpose
        self._counts[kind] += 1
        return self._awaited in (None, (purpose, self._counts[kind]))

    def wants(self, key: DiceKey, opponent: str, name: str) -> bool:
        return (
            key.roller in self._rollers
            and key not in self._prompts.waived
            and self._may_ask(key.roller, self._actor, opponent, name) is not None
        )

    def request(self, so_far: Rolled, name: str, sides: Sides, opponent: str) -> None:
        key = so_far.key
        kind = self._prompts.occasion, key.roller, key.purpose
        id = short_id(key.round, *kind, self._counts[kind], len(so_far.faces), *range(self._depth))
        involves = self._may_ask(key.roller, self._actor, opponent, name) or ()
        self.requests.append(RollRequest(id, key, name, sides, opponent, involves))
        self.thrown[key] = so_far
        self._awaited = key.purpose, self._counts[kind]

    def guess(self, roll: Roll[T]) -> T:
        """A stand-in value. It owes nothing to the seed, so whom it leads us to ask foretells no dice."""

        def draw(sides: Sides) -> int:
            self._guesses += 1
            faces = faces_of(sides)
            return faces[int.from_bytes(shake_128(b"%d" % self._guesses).digest(4)) % len(faces)]

        return roll.throw(draw)
