"""Attacks against Defense Scores, active defense and flanking."""

from collections.abc import Hashable
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta

from ...rules import (
    Blow,
    CombatantId,
    Feat,
    Harm,
    Invalid,
    Private,
    Remember,
    Strike,
    Term,
    Wound,
    about,
    in_reach,
    private,
    total,
    with_article,
)
from .gear import Weapon
from .hpt import DEFENSE, announce_powers, roll_hpt, share_out, split, take_guard
from .saves import saves
from .scores import EVERYONE, GUARD, active_defense, missile_of, scores_of
from .sheet import TntFighter, TntOptions, TntPlay, TntSheet

Points = Annotated[int, Meta(ge=0, le=10_000)]
# How a blow meets its target: against all of its Defense, without the armor, with none of it, or not at all.
Opening = Literal["armored", "unarmored", "defenseless", "missed"]


class Attack(Strike, frozen=True, kw_only=True):
    """Roll your HPT against a foe's Defense. Once it is rolled, you may share it among foes and your own defense."""

    mode: Annotated[
        Literal["hand", "missile"],
        about("Missiles fly before melee."),
    ] = "hand"
    bypass: Annotated[
        Literal["no", "str", "dex"],
        about("Make a saving roll to get past the armor, and give up active defense.", title="Bypass armor"),
    ] = "no"
    defend: Annotated[
        Points,
        about("Points of the HPT to keep for active defense, unless you choose otherwise.", advanced=True),
    ] = 0
    targets: Annotated[
        tuple[CombatantId, ...],
        Meta(max_length=20),
        about(
            "They get even shares unless you choose otherwise, or a routine's later blows.",
            title="Also attack",
            advanced=True,
        ),
    ] = ()

    def checked(self, actor: TntFighter, options: TntOptions) -> Self:
        feat = super().checked(actor, options)
        if self.mode == "missile" and not feat.is_shot(actor.sheet):
            raise Invalid("mode", "must be hand until the sheet has something to throw or shoot.")
        if self.defend and self.bypass != "no":
            raise Invalid("defend", "must be 0, since bypassing armor leaves no active defense.")
        return feat

    def sets_routine_aside(self) -> bool:
        return self.mode == "missile"

    def shoots_own_weapon(self, sheet: TntSheet) -> bool:
        return self.mode == "missile" and missile_of(sheet) is not None

    def strike(self, play: TntPlay, actor: TntFighter, blow: Blow) -> None:
        """Of a routine, only the first blow can be shared out or kept for defense."""
        target, defend = blow.target, self.defend if blow.is_first else 0
        others = [play.find(id) for id in dict.fromkeys(self.targets) if id != target.id and blow.of == 1]
        shot = self.shot_of(play, actor, blow.attack)
        aimed = [
            target,
            *[each for each in others if each and not each.out and in_reach(play, actor, each, shot)],
        ]
        opening = self._opening(play, actor, target)
        marks = {
            each.id: _mark(play, actor, each, opening if each is target else "armored") for each in aimed
        }

        def stakes(hpt: int, spite: int) -> Hashable:
            # Odds are about the declared target, so the other shares make no difference to them.
            points = max(0, hpt - defend) // len(marks)
            if hpt and not points:
                return hpt, spite
            excess = marks[target.id].excess(points)
            return excess > 0, excess + spite

        hpt, spite = roll_hpt(play, actor, target, stakes, self._weapon(actor.sheet, blow), blow.bonus(actor))
        rest = play.foes(actor) if play.asks and blow.is_first else []
        foes = aimed + [foe for foe in rest if foe.id not in marks and in_reach(play, actor, foe, shot)]
        may_defend = self.bypass == "no" and blow.is_first and (defend or play.asks)
        flankers = flankers_of(play, actor) if may_defend else None
        means = private(f" with {with_article(blow.attack.name)}" if blow.attack else "", actor)
        kept = min(defend, hpt)
        planned = zip([*marks, DEFENSE], [*split(hpt - kept, len(marks)), kept], strict=True)
        shares = share_out(play, actor, {key: points for key, points in planned if points}, foes, flankers)

        kept = take_guard(play, actor, shares, flankers or ())
        struck = [foe for foe in foes if shares.get(foe.id)] or ([] if kept else [target])
        for foe in struck:
            mark = marks.get(foe.id) or _mark(play, actor, foe, "armored")
            _strike(play, actor, mark, means, shares.get(foe.id, 0), spite if foe is struck[0] else 0)
        if kept:
            _report_guard(
                play, actor, kept, " stays on guard" if struck else " throws everything into defense"
            )
        if struck:
            announce_powers(play, actor, spite)

    def _weapon(self, sheet: TntSheet, blow: Blow) -> Weapon | None:
        """None where the usual HPT is rolled, as a monster's always is but for a named attack."""
        if blow.attack:
            weapon: Weapon | None = blow.attack.weapon
            return weapon
        return missile_of(sheet) if self.mode == "missile" and not sheet.mr else None

    def _opening(self, play: TntPlay, actor: TntFighter, target: TntFighter) -> Opening:
        if self.bypass == "no":
            return "armored"
        options = play.options
        scores = scores_of(target, options)
        if not (scores.armor or options.bypass_deals_full_hpt or options.failed_bypass == "miss"):
            # With no armor to get past, success and failure come to the same attack.
            return "armored"
        level = max(0, -(-scores.armored_defense // 10))
        if saves(play, actor, self.bypass, level, target.term):
            return "defenseless" if options.bypass_deals_full_hpt else "unarmored"
        return "missed" if options.failed_bypass == "miss" else "armored"


class Defend(Feat, frozen=True, kw_only=True):
    """Put your whole HPT into active defense, against those who act after you."""

    def resolve(self, play: TntPlay, actor: TntFighter) -> None:
        hpt, _ = roll_hpt(play, actor, None, lambda hpt, spite: hpt)
        flankers = flankers_of(play, actor)
        kept = take_guard(play, actor, share_out(play, actor, {DEFENSE: hpt}, (), flankers), flankers)
        _report_guard(play, actor, kept, " throws everything into defense")


class SetGuard(Feat, frozen=True, kw_only=True):
    """Set the active defense that counts against every attacker until the round ends."""

    gm_only = True

    points: Annotated[Points, about("0 drops the guard.")] = 0

    def resolve(self, play: TntPlay, actor: TntFighter) -> None:
        play.apply(Remember(actor.id, GUARD, {EVERYONE: self.points} if self.points else None))
        _report_guard(play, actor, self.points, " is on guard" if self.points else " is caught off guard")


def flankers_of(play: TntPlay, defender: TntFighter) -> list[TntFighter]:
    """The declared attackers still to act, if there are enough of them to divide the defender's attention."""
    if defender.sheet.immune_to_flanking:
        return []
    coming = [
        each
        for each in play.fighters
        if isinstance(each.feat, Attack)
        and (each.feat.target == defender.id or defender.id in each.feat.targets)
        # Nobody divides their attention for a foe they cannot see, and doing so would give that foe away.
        and each.can_act
        and not (each.out or each.concealed or play.has_acted(each))
    ]
    if len(coming) > 1:
        coming = [each for each in coming if not play.in_this_step(each)]
    return coming if len(coming) > 1 else []


class _Mark(NamedTuple):
    """A foe, and the Defense that a blow must beat."""

    foe: TntFighter
    opening: Opening
    terms: list[Term]
    defense: int

    def excess(self, points: int) -> int:
        return 0 if self.opening == "missed" or points <= self.defense else points - self.defense


def _mark(play: TntPlay, attacker: TntFighter, foe: TntFighter, opening: Opening) -> _Mark:
    if opening == "defenseless":
        return _Mark(foe, opening, [], 0)
    scores = scores_of(foe, play.options)
    terms = [foe.term("Defense", 0 if foe.defenceless else scores.defense)]
    if scores.armor and opening != "unarmored":
        terms.append(foe.term("armor", scores.armor))
    if not foe.defenceless and (guard := active_defense(foe, attacker)):
        terms.append(foe.term("active defense", guard))
    terms += play.modifiers(foe, "defense")
    return _Mark(foe, opening, terms, total(terms))


def _strike(play: TntPlay, actor: TntFighter, mark: _Mark, means: Private, points: int, spite: int) -> None:
    foe, excess = mark.foe, mark.excess(points)
    play.check(
        "attack", [actor.term("HPT", points)], mark.terms, total=points, verdict="hit" if excess else "miss"
    )
    if excess or spite:
        play.apply(Harm(foe.id, Wound(min(excess + spite, 100_000))))
    if not excess:
        told = private(f", but spite still deals {spite} damage" if spite else "", foe)
        play.report(actor, " is held off by ", foe, told, ".", result="miss", target=foe)
        return
    told = private(f": {excess + spite} damage{f', {spite} of it spite' if spite else ''}", foe)
    verb = " breaks through the guard of " if mark.opening == "armored" else " finds an opening and strikes "
    play.report(actor, verb, foe, means, told, ".", result="hit", target=foe)


def _report_guard(play: TntPlay, actor: TntFighter, points: int, words: str) -> None:
    play.report(actor, words, private(f": {points} active defense", actor), ".")
