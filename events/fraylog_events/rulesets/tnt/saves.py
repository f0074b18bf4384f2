"""Saving rolls, and the feats that are nothing more than one."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta

from ...rules import Aimed, Feat, Harm, Term, Wound, about, private, total
from .gear import Name
from .hpt import announce_powers, roll_hpt
from .rolls import DARO
from .scores import scores_of
from .sheet import TntFighter, TntPlay

SaveAttribute = Annotated[
    Literal["str", "dex", "con", "int", "lk", "spd", "cha"], about("What the saving roll is made on.")
]
SaveLevel = Annotated[int, Meta(ge=0, le=100), about("Set by the GM. Level 1 needs 20; each level adds 5.")]

# Only a natural 1 and 2 comes to 3, since doubles roll on.
_FUMBLE = 3


def saves(
    play: TntPlay,
    actor: TntFighter,
    attribute: str,
    level: int,
    term: Callable[[str, int], Term] | None = None,
) -> bool:
    """Makes a saving roll. `term` says whose secret its level is, if not the actor's."""
    terms = [actor.term(attribute.upper(), getattr(actor.sheet, attribute)), *play.modifiers(actor, "save")]
    need = (term or actor.term)(f"level {level}", 15 + 5 * level)
    least = max(_FUMBLE + 1, need.value - total(terms))
    rolled = play.roll(DARO, actor, "saving roll", matters=lambda value: value >= least)
    verdict = "success" if rolled >= least else "failure"
    note = "a natural 1 and 2 always fails" if rolled == _FUMBLE else ""
    play.check("saving roll", terms, [need], total=rolled + total(terms), verdict=verdict, note=note)
    return rolled >= least


class Improvise(Feat, frozen=True, kw_only=True):
    """Try something that the rules do not list, with a saving roll at the GM's level."""

    name: Annotated[Name, about('Such as "to kick the door in".', title="What is tried")] = (
        "something unusual"
    )
    attribute: SaveAttribute = "lk"
    level: SaveLevel = 1

    def resolve(self, play: TntPlay, actor: TntFighter) -> None:
        name = private(self.name, actor, otherwise="something")
        if saves(play, actor, self.attribute, self.level):
            play.report(actor, " tries ", name, " and succeeds.", result="success")
        else:
            play.report(actor, " tries ", name, " and fails.", result="failure")


class Stunt(Aimed, frozen=True, kw_only=True):
    """Stake all on a saving roll: deal your full HPT, or take the foe's."""

    by_hand = True

    name: Annotated[Name, about(title="What is tried")] = "a stunt"
    attribute: SaveAttribute = "dex"
    level: SaveLevel = 1

    def resolve(self, play: TntPlay, actor: TntFighter) -> None:
        foe, name = play.fighter(self.target), private(self.name, actor, otherwise="a stunt")
        if saves(play, actor, self.attribute, self.level):
            damage, spite = _deal_full_hpt(play, actor, foe)
            told = private(f": {damage} damage", foe)
            play.report(actor, " pulls off ", name, " on ", foe, told, ".", result="hit", target=foe)
            announce_powers(play, actor, spite)
        else:
            damage, spite = _deal_full_hpt(play, foe, actor)
            told = private(f" for {damage} damage", actor)
            play.report(
                actor, " botches ", name, ", and ", foe, " strikes back", told, ".", result="miss", target=foe
            )
            announce_powers(play, foe, spite)


def _deal_full_hpt(play: TntPlay, dealer: TntFighter, victim: TntFighter) -> tuple[int, int]:
    """Returns the damage and the spite that is part of it."""
    armor = scores_of(victim, play.options).armor if play.options.armor_stops_stunts else 0
    hpt, spite = roll_hpt(play, dealer, victim, lambda hpt, spite: max(0, hpt - armor) + spite)
    damage = max(0, hpt - armor) + spite
    if play.options.armor_stops_stunts:
        play.check(
            "damage", [dealer.term("HPT", hpt)], [victim.term("armor", armor)], total=max(0, hpt - armor)
        )
    if damage:
        play.apply(Harm(victim.id, Wound(min(damage, 100_000))))
    return damage, spite
