"""Who goes first: Agility, skill and reach, with ties rolled off."""

from collections.abc import Sequence

from ...rules import Initiative, total
from .dice import OPPOSED
from .ladder import rung, word
from .sheet import FudgeFighter, FudgePlay, FudgeSheet, Weapon, trait
from .weapons import Armed, in_use


def score(sheet: FudgeSheet, weapon: Weapon | None) -> int:
    agility = rung(sheet.agility)
    return agility + (rung(weapon.skill if weapon else sheet.unarmed) > agility)


def order(play: FudgePlay, fighters: Sequence[FudgeFighter]) -> dict[str, Initiative]:
    by_score: dict[int, list[FudgeFighter]] = {}
    for fighter in fighters:
        by_score.setdefault(score_now(play, fighter), []).append(fighter)
    return {
        id: Initiative(value, tiebreak=tiebreak, label=word(value))
        for value, tied in by_score.items()
        for id, tiebreak in _tiebreaks(play, tied, value).items()
    }


def score_now(play: FudgePlay, fighter: FudgeFighter) -> int:
    """With the weapon declared, and against the target's. Its parts go on the card."""
    agility = trait(fighter, "Agility", fighter.sheet.agility)
    terms = [
        agility,
        fighter.term("skill above Agility", score(fighter.sheet, in_use(fighter)) - agility.value),
        fighter.term("longer weapon", int(play.options.longer_weapon_bonus and _outreaches(play, fighter))),
    ]
    value = total(terms)
    play.check("initiative", terms, total=word(value))
    play.report(fighter)
    return value


def _outreaches(play: FudgePlay, fighter: FudgeFighter) -> bool:
    target = play.find(fighter.feat.target) if isinstance(fighter.feat, Armed) else None
    return target is not None and _reach(fighter) > _reach(target)


def _reach(fighter: FudgeFighter) -> float:
    weapon = in_use(fighter)
    return weapon.length if weapon else 0


def _tiebreaks(play: FudgePlay, tied: list[FudgeFighter], value: int) -> dict[str, int]:
    """A roll-off gives places from 1 up, which hold until someone new comes to the same score."""
    if len(tied) == 1:
        return {tied[0].id: 0}
    kept = {f.id: f.initiative.tiebreak for f in tied if f.initiative and f.initiative.value == value}
    if len(set(kept.values()) - {0, -1}) == len(tied):
        return kept
    return {fighter.id: place for place, fighter in enumerate(_last_to_first(play, tied), start=1)}


def _last_to_first(play: FudgePlay, tied: list[FudgeFighter]) -> list[FudgeFighter]:
    if len(tied) == 1:
        return tied
    by_roll: dict[int, list[FudgeFighter]] = {}
    for fighter in tied:
        by_roll.setdefault(play.roll(OPPOSED, fighter, "initiative"), []).append(fighter)
    return [fighter for roll in sorted(by_roll) for fighter in _last_to_first(play, by_roll[roll])]
