"""Rolls of the d20: advantage, saves and ability checks."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from ...dice import Pool, Roll, Sum
from ...rules import Option, Pick, Save, Term, total
from ...rules.reach import cover_from
from ...rules.uses import Counter
from .conditions import BANED, BLESSED, HELPLESS, HINDERS_CHECKS, held, is_dodging, is_down
from .figures import Ability, D20Fighter, D20Play

D20 = Sum(1, 20)
_D4 = Sum(1, 4)
_HIGHER, _LOWER = Pool("2d20kh1", 2, 20, max), Pool("2d20kl1", 2, 20, min)
COVER = {"none": 0, "half": 2, "three-quarters": 5, "total": 5}

Skill: TypeAlias = Literal["acrobatics", "athletics", "medicine", "perception", "stealth"]
_SKILLS = {"acrobatics": "dex", "athletics": "str", "medicine": "wis", "perception": "wis", "stealth": "dex"}

_RESIST = (Option("yes", "Succeed instead"), Option("no", "Let it fail"))


class Edges(NamedTuple):
    """The reasons for advantage and for disadvantage. They are public, and any one cancels all on the other side."""

    up: Sequence[str] = ()
    down: Sequence[str] = ()

    @property
    def dice(self) -> Roll[int]:
        return D20 if bool(self.up) == bool(self.down) else _HIGHER if self.up else _LOWER

    @property
    def note(self) -> str:
        if not (self.up or self.down):
            return ""
        sides = (("advantage", self.up), ("disadvantage", self.down))
        return " cancels ".join([_with_reasons(word, reasons) for word, reasons in sides if reasons])


def _with_reasons(word: str, reasons: Sequence[str]) -> str:
    told = [each for each in reasons if each and each.casefold() != word]
    return f"{word} ({', '.join(told)})" if told else word


def luck(play: D20Play, fighter: D20Fighter, purpose: str) -> list[Term]:
    """The d4 of a blessing or a bane, each on a line of its own."""
    terms = []
    for name, sign in ((BLESSED, 1), (BANED, -1)) if fighter.conditions else ():
        if fighter.has(name):
            terms.append(fighter.term(name, sign * play.roll(_D4, fighter, f"{purpose} ({name})")))
            play.check(name, terms[-1:])
    return terms


def meets(
    play: D20Play, fighter: D20Fighter, purpose: str, terms: list[Term], need: list[Term], edges: Edges
) -> bool:
    short = total(need) - total(terms)
    face = play.roll(edges.dice, fighter, purpose, matters=lambda value: value >= short)
    verdict = "success" if face >= short else "failure"
    play.check(purpose, terms, need, total=face + total(terms), verdict=verdict, note=edges.note)
    return face >= short


def legendary_resistance(fighter: D20Fighter) -> Counter:
    return Counter("legendary resistance", fighter.sheet.legendary_resistance)


def makes_save(play: D20Play, fighter: D20Fighter, save: Save, purpose: str = "") -> bool:
    ability, sheet, purpose = save.on.casefold(), fighter.sheet, purpose or save.purpose
    reasons = [*held(fighter, HELPLESS), *[fighter.out] * is_down(fighter)]
    if reasons and ability in ("str", "dex"):
        play.check(purpose, verdict="failure", note=reasons[0])
        return _resists(play, fighter, save)
    bonus = getattr(sheet.saves, ability)
    terms = [fighter.term(save.on, sheet.modifier(ability) if bonus is None else bonus)]
    terms += [*play.modifiers(fighter, "save"), *luck(play, fighter, purpose)]
    up, down = held(fighter, frozenset({"advantage"})), held(fighter, frozenset({"disadvantage"}))
    if save.impact and save.impact.is_spell and "magic resistance" in sheet.features:
        up.append("")
    if ability == "dex":
        up += ["Dodging"] * is_dodging(fighter)
        down += ["Restrained"] * fighter.has("Restrained")
        if origin := save.impact and (save.origin or play.find(save.source or "")):
            terms.append(fighter.term("cover", COVER[cover_from(play, origin, fighter)]))
    need = save.term("DC", save.difficulty_or(10))
    return meets(play, fighter, purpose, terms, [need], Edges(up, down)) or (
        save.source != fighter.id and _resists(play, fighter, save)
    )


def _resists(play: D20Play, fighter: D20Fighter, save: Save) -> bool:
    if not fighter.sheet.legendary_resistance:
        return False
    counter, fighter = legendary_resistance(fighter), play.current(fighter)
    # Nothing of the action is in the log while it waits, so the question says what is at stake.
    impact, left = save.impact, counter.left(fighter)
    stake = impact and (impact.condition.name if impact.condition else "damage" * (impact.effect == "harm"))
    prompt = f"A {save.purpose}{f' against {stake}' if stake else ''} has failed. Use a legendary resistance?"
    if not left or play.pick(fighter, Pick(prompt, _RESIST, "yes")) == "no":
        return False
    counter.spend(play, fighter)
    play.check("shrugs it off", verdict="success")
    return True


def skill_bonus(fighter: D20Fighter, on: Ability | Skill) -> Term:
    sheet = fighter.sheet
    listed = getattr(sheet.skills, on) if on in _SKILLS else None
    return fighter.term(on, sheet.modifier(_SKILLS.get(on, on)) if listed is None else listed)


def to_get_free(fighter: D20Fighter) -> Term:
    return max(
        skill_bonus(fighter, "athletics"), skill_bonus(fighter, "acrobatics"), key=lambda each: each.value
    )


def check_edges(fighter: D20Fighter) -> Edges:
    return Edges(held(fighter, frozenset({"advantage"})), held(fighter, HINDERS_CHECKS))


def passes_check(play: D20Play, fighter: D20Fighter, purpose: str, bonus: Term, need: list[Term]) -> bool:
    return meets(
        play, fighter, purpose, [bonus, *play.modifiers(fighter, "check")], need, check_edges(fighter)
    )
