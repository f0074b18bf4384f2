"""Who holds whom, and how hard.

A grip's penalty is what the holder has gained less what the held fighter has shaken off. The two are kept in
separate slots, so that a squeeze and a break-out in one step both count. The holder keeps a copy of both.
"""

from typing import Literal, TypeAlias

from ...rules import Harm, Remember, Wound
from .sheet import TotteFighter, TottePlay
from .wounds import DEVASTATING

Hold: TypeAlias = Literal["free to struggle", "immobilized", "choking"]

CHOKE_ROUNDS = 3
_GAINED, _SHAKEN, _HOLD, _BREATH = "gained:", "shaken:", "hold:", "breath:"
_GAINED_ON, _SHAKEN_BY = "gained_on:", "shaken_by:"


def grips_on(held: TotteFighter) -> dict[str, int]:
    """The penalty from each holder."""
    return _net(held, _GAINED, _SHAKEN)


def grips_of(holder: TotteFighter) -> dict[str, int]:
    """The penalty of each fighter held."""
    return _net(holder, _GAINED_ON, _SHAKEN_BY)


def hindrance(fighter: TotteFighter) -> int:
    """The penalty from being held, and from holding."""
    if not fighter.slots:
        return 0
    return sum(grips_on(fighter).values()) + sum([grip // 2 for grip in grips_of(fighter).values()])


def out_by_hold(held: TotteFighter) -> str:
    """Why a hold takes the fighter out, if one does."""
    holds = [held.slots.get(_HOLD + holder) for holder in grips_on(held)]
    return next((hold for hold in ("choking", "immobilized") if hold in holds), "")


def breath(held: TotteFighter) -> int:
    """How many round ends a choking fighter will live through."""
    left: list[int] = [held.slots.get(_BREATH + holder, CHOKE_ROUNDS) for holder in grips_on(held)]
    return min(left)


def tighten(play: TottePlay, holder: TotteFighter, held: TotteFighter, penalty: int, hold: Hold) -> None:
    """Adds to a grip. A hold that is already worse stays as it is."""
    kept = held.slots.get(_HOLD + holder.id) if holder.id in grips_on(held) else None
    _set_penalty(play, holder, held, grips_on(held).get(holder.id, 0) + penalty)
    if kept != "choking" and (kept != "immobilized" or hold == "choking"):
        _set_hold(play, holder, held, hold)


def set_grip(play: TottePlay, holder: TotteFighter, held: TotteFighter, penalty: int, hold: Hold) -> None:
    _set_penalty(play, holder, held, penalty)
    _set_hold(play, holder, held, hold)


def loosen(play: TottePlay, holder: TotteFighter, held: TotteFighter, penalty: int) -> None:
    shaken = held.slots.get(_SHAKEN + holder.id, 0) + min(penalty, grips_on(held)[holder.id])
    play.apply(
        Remember(held.id, _SHAKEN + holder.id, shaken), Remember(holder.id, _SHAKEN_BY + held.id, shaken)
    )


def release(play: TottePlay, holder: str, held: str) -> None:
    """Either of the two may have left the fight."""
    if play.find(held):
        play.apply(*[Remember(held, slot + holder) for slot in (_GAINED, _SHAKEN, _HOLD, _BREATH)])
    if play.find(holder):
        play.apply(*[Remember(holder, slot + held) for slot in (_GAINED_ON, _SHAKEN_BY)])


def release_the_fallen(play: TottePlay) -> None:
    """A grip ends when its holder is out, or when the held fighter is out for some other reason."""
    for fighter in play.fighters:
        if not fighter.slots:
            continue
        for held_id in grips_of(fighter):
            if play.find(held_id) is None:
                release(play, fighter.id, held_id)
        for holder_id in grips_on(fighter):
            holder = play.find(holder_id)
            if holder is None or holder.out:
                release(play, holder_id, fighter.id)
                play.report(fighter, " is no longer held.")
            elif fighter.out not in ("", out_by_hold(fighter)):
                release(play, holder_id, fighter.id)
                play.report(holder, " lets go of ", fighter, ".", target=fighter)


def choke(play: TottePlay, held: TotteFighter) -> None:
    """One round's end in a choking hold."""
    chokers = [holder for holder in grips_on(held) if held.slots.get(_HOLD + holder) == "choking"]
    if breath(held):
        play.apply(*[Remember(held.id, _BREATH + holder, breath(held) - 1) for holder in chokers])
        play.report(held, " fights for breath.")
        return
    play.apply(Harm(held.id, Wound(DEVASTATING, "strangling")))
    for holder in grips_on(held):
        release(play, holder, held.id)
    play.report(held, " is choked to death.")


def _set_penalty(play: TottePlay, holder: TotteFighter, held: TotteFighter, penalty: int) -> None:
    gained = held.slots.get(_SHAKEN + holder.id, 0) + penalty
    play.apply(
        Remember(held.id, _GAINED + holder.id, gained), Remember(holder.id, _GAINED_ON + held.id, gained)
    )


def _set_hold(play: TottePlay, holder: TotteFighter, held: TotteFighter, hold: Hold) -> None:
    play.apply(Remember(held.id, _HOLD + holder.id, hold), Remember(held.id, _BREATH + holder.id))


def _net(fighter: TotteFighter, gained: str, shaken: str) -> dict[str, int]:
    slots = fighter.slots
    others = [slot.removeprefix(gained) for slot in slots if slot.startswith(gained)]
    if not others:
        return {}
    return {id: left for id in sorted(others) if (left := slots[gained + id] - slots.get(shaken + id, 0)) > 0}
