"""What only the GM calls for."""

from typing import Annotated

from msgspec import Meta

from ...rules import Feat, Remember, about
from .acts import slots_of
from .conditions import DYING
from .damage import TEMPORARY, roll_death_save
from .figures import D20Fighter, D20Play


class TemporaryHitPoints(Feat, frozen=True, kw_only=True):
    """Set this combatant's temporary hit points."""

    gm_only = True

    amount: Annotated[int, Meta(ge=0, le=10_000)] = 5

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        play.apply(Remember(actor.id, TEMPORARY, self.amount or None))
        play.report(actor, f" has {self.amount} temporary hit points.", form="secret")


class RestoreSlots(Feat, frozen=True, kw_only=True):
    """Give back spell slots, as after a short rest."""

    gm_only = True

    level: Annotated[int, Meta(ge=0, le=9), about("One slot of this level. With 0, all of every level.")] = 0

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        for level, slots in slots_of(actor).items():
            if self.level in (0, level):
                slots.set_left(play, actor, slots.left(actor) + 1 if self.level else slots.uses)
        play.report(
            actor,
            f" has {f'a slot of level {self.level}' if self.level else 'all spell slots'} again.",
            form="secret",
        )


class DeathSave(Feat, frozen=True, kw_only=True):
    """For someone who is still dying after the fight. During one, it is rolled by itself."""

    gm_only = True

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        if actor.out == DYING:
            roll_death_save(play, actor)
        else:
            play.report(actor, " is not dying.", result="aborted")
