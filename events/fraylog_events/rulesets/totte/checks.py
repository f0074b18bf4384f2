"""A feat check: ability less difficulty, shifted by the d8. It succeeds at 0 or more."""

from collections.abc import Sequence

from ...rules import Term, total
from . import abilities, grips, wounds
from .abilities import Style, Terms, owned
from .chain import SHIFT, Chain, Randomness
from .hands import in_hand
from .options import TotteOptions
from .sheet import TotteFighter, TottePlay
from .weapons import Weapon


def penalty(fighter: TotteFighter, options: TotteOptions) -> int:
    return wounds.pain(fighter, options) + grips.hindrance(fighter)


def hampered(play: TottePlay, fighter: TotteFighter) -> Terms:
    return (fighter.term("penalty", -penalty(fighter, play.options)),)


def succeeds(
    play: TottePlay,
    actor: TotteFighter,
    opponent: TotteFighter | None,
    name: str,
    ability: Sequence[Term],
    difficulty: Sequence[Term],
    randomness: Randomness,
    verdicts: tuple[str, str] = ("failure", "success"),
) -> bool:
    score = total(ability) - total(difficulty)
    chain = Chain(randomness, reach=abs(score) + 1)
    shift = play.roll(chain, actor, name, opponent, matters=lambda shift: score + shift >= 0)
    result = score + shift
    play.check(
        name, (*ability, actor.term(SHIFT, shift)), difficulty, total=result, verdict=verdicts[result >= 0]
    )
    return result >= 0


def breaks_through(
    play: TottePlay, actor: TotteFighter, target: TotteFighter, weapon: Weapon, style: Style, edge: Terms = ()
) -> bool:
    """An attack against a defense. `edge` is what range or numbers add to the attack."""
    attack = [
        *abilities.attack(actor.id, actor.sheet, weapon, style),
        *edge,
        *hampered(play, actor),
        *play.modifiers(actor, "attack"),
    ]
    usual = abilities.defense(target.id, target.sheet, in_hand(target), style)
    defense = [
        *(owned(target.id, ("defenseless", 0)) if target.defenceless else usual),
        *hampered(play, target),
        *play.modifiers(target, "defense"),
    ]
    return succeeds(play, actor, target, "attack", attack, defense, "high", ("miss", "hit"))
