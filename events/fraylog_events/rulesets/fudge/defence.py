"""The one defence that a round gives."""

from functools import lru_cache

from ...rules import Remember, Term
from .ladder import POOR, Level, rung
from .sheet import FudgeFighter, FudgePlay, FudgeSheet, trait
from .weapons import Armed

DEFENCELESS = "defenceless"

# Holds the round in which the fighter last defended, so nothing needs clearing between rounds.
_SLOT = "defended_in"


def skill(play: FudgePlay, fighter: FudgeFighter) -> Term | None:
    """What the fighter would defend with now, if anything."""
    sheet = fighter.sheet
    unable = fighter.defenceless or fighter.has(DEFENCELESS)
    if unable or sheet.defence == "none" or fighter.slots.get(_SLOT) == play.round:
        return None
    return trait(fighter, *_best(sheet, fighter.feat if isinstance(fighter.feat, Armed) else None))


@lru_cache(maxsize=4096)
def _best(sheet: FudgeSheet, feat: Armed | None) -> tuple[str, Level]:
    choices = _choices(sheet, feat)
    if sheet.defence in choices:
        return choices[sheet.defence]
    # Poor is the level of the untrained, who may have no shield at all; and only by choice do hands meet steel.
    trained = [each for kind, each in choices.items() if kind != "unarmed" and rung(each[1]) > POOR]
    return max([choices["dodge"], *trained], key=lambda each: rung(each[1]))


def set_spent(play: FudgePlay, fighter: FudgeFighter, spent: bool) -> None:
    play.apply(Remember(fighter.id, _SLOT, play.round if spent else None))


def _choices(sheet: FudgeSheet, feat: Armed | None) -> dict[str, tuple[str, Level]]:
    """Each kind of defence that the round's attack leaves free, with its name and level."""
    choices = {kind: (kind, getattr(sheet, kind)) for kind in ("dodge", "acrobatics", "shield", "unarmed")}
    free = list(sheet.weapons)
    if feat:
        for attack in feat.attacks_on(sheet):
            busy = feat.weapon_on(sheet, attack)
            if busy is None:
                choices.pop("unarmed", None)
            elif carried := [each for each in free if each.name == busy.name]:
                free.remove(busy if busy in carried else carried[0])
    if free:
        weapon = max(free, key=lambda each: rung(each.skill))
        choices["parry"] = (f"{weapon.name} parry", weapon.skill)
    return choices
