"""Default turns that are remembered, step by step, from the earlier fights of a forecast."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from ..draft import Draft
from ..model.state import Fight
from ..rules.feat import Feat
from ..rules.play import Play


class _Step(Struct, eq=False, gc=False):
    """One step of a default turn, which stands for all that led to it. It has no feat if the turn is over."""

    feat: Feat | None = None
    # The next step, if the ruleset comes to that without looking at the fight again.
    then: "_Step | None" = None


def remembered_turn(draft: Draft, id: str, play_on: Callable[[Fight], Play[Any, Any]]) -> Iterator[Feat]:
    """The ruleset is asked only once the turn goes as none has before. It is then shown the steps that it missed."""
    missed: list[Fight] = []
    shown, has_looked = draft.fight, False

    def look() -> Play[Any, Any]:
        nonlocal has_looked
        has_looked = True
        return play_on(shown)

    def ask(before: _Step | None) -> _Step:
        nonlocal shown, has_looked
        while missed:
            shown, has_looked = missed.pop(0), False
            step = _Step(next(feats, None))
        if before and not has_looked:
            before.then = step
        return step

    feats = draft.rulebook.ruleset.default_turn(look, id)
    step: _Step | None = None
    while True:
        missed.append(draft.fight)
        step = step.then if step and step.then else draft.scene().choice(id, step, ask, step)
        if step.feat is None:
            return
        yield step.feat
