"""The Hit Point Total: rolling it, and sharing it out between foes and defense."""

from collections.abc import Callable, Hashable, Sequence

from ...rules import Option, Remember, Share, Term, private, total
from .gear import Weapon
from .rolls import CombatDice
from .scores import EVERYONE, GUARD, scores_of
from .sheet import TntFighter, TntPlay

# The key of active defense in a share. "defense:ID" is defense against one attacker.
DEFENSE = "defense"


def roll_hpt(
    play: TntPlay,
    actor: TntFighter,
    foe: TntFighter | None,
    stakes: Callable[[int, int], Hashable],
    weapon: Weapon | None = None,
    bonus: Sequence[Term] = (),
) -> tuple[int, int]:
    """Returns the HPT and the spite. `stakes` maps those two to all that follows from them."""
    scores = scores_of(actor, play.options, weapon)
    terms = [*scores.terms(actor), *bonus, *play.modifiers(actor, "attack")]
    adds, pips, spite = total(terms), 0, 0
    if scores.dice:
        pips, spite = play.roll(
            CombatDice(scores.dice),
            actor,
            "HPT",
            foe,
            secret=True,
            matters=lambda throw: stakes(max(0, throw.pips + adds), throw.spite),
        )
    hpt = max(0, pips + adds)
    play.check("HPT", terms, total=hpt)
    return hpt, spite


def announce_powers(play: TntPlay, actor: TntFighter, spite: int) -> None:
    woken = [power.name for power in actor.sheet.powers if spite >= power.spite]
    if woken:
        names = private(" and ".join(woken), actor, otherwise="a power")
        play.report(actor, " unleashes ", names, "! The GM says what it does.")


def split(points: int, ways: int) -> list[int]:
    """As evenly as whole points allow, with the odd ones last."""
    return [(points + index) // ways for index in range(ways)]


def share_out(
    play: TntPlay,
    actor: TntFighter,
    default: dict[str, int],
    foes: Sequence[TntFighter],
    flankers: Sequence[TntFighter] | None,
) -> dict[str, int]:
    """Asks how the HPT is shared, unless there is only one way. With `flankers` None, no part may defend."""
    options = [Option(foe.id, "Attack", foe.id) for foe in foes]
    if flankers is not None:
        options.append(Option(DEFENSE, "Defend evenly against all attackers" if flankers else "Defend"))
        options += [Option(f"{DEFENSE}:{each.id}", "Defend against", each.id) for each in flankers]
    hpt = sum(default.values())
    if len(options) < 2 or not hpt:
        return default
    prompt = f"{'You are flanked. ' if flankers else ''}Share out your HPT of {hpt}."
    return play.share(actor, Share(prompt, tuple(options), default, hpt))


def take_guard(
    play: TntPlay, actor: TntFighter, shares: dict[str, int], flankers: Sequence[TntFighter]
) -> int:
    """Puts the defensive shares to work for the rest of the round, and returns their sum."""
    even = shares.get(DEFENSE, 0)
    guard = {EVERYONE: even}
    if flankers:
        guard = {
            flanker.id: points + shares.get(f"{DEFENSE}:{flanker.id}", 0)
            for flanker, points in zip(flankers, split(even, len(flankers)), strict=True)
        }
    kept = sum(guard.values())
    if kept:
        play.apply(Remember(actor.id, GUARD, guard))
    return kept
