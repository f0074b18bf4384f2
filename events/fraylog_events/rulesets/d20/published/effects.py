"""Reads what an action or a hit does to its target: a save, damage, a condition and a push.

Only what follows without an "if" is read. All else stays unticked in the passage, and so goes to the GM.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from .stat_block import ABILITY_OF
from .wording import CONDITIONS, DAMAGE, FEET, SELF, Damage, Passage, damage_of

_ABILITY = "|".join(sorted(ABILITY_OF, key=len, reverse=True))
_SAVE = (
    rf"\bDC ?(?P<dc>\d{{1,2}}) (?P<ability>{_ABILITY})\b(?:(?P<choice> or (?:{_ABILITY}))? (?:saving throw|save)\b"
    r"(?: against this magic)?| (?P<terse>half|negates))"
    rf"|\b(?P<ability_first>{_ABILITY}) (?:saving throw|save):? \(?DC ?(?P<dc_last>\d{{1,2}})"
)
_FAILURE = (
    r"(?:on a (?:failure|failed sav(?:e|ing throw))|(?:first )?failure(?! or)"
    r"|(?:creatures?|those) (?:that|who) fails?"
    r"|if (?:it|the (?:target|creature|save|saving throw)) fails(?: the (?:save|saving throw))?(?=,| it\b))\b[:,]?"
)
_SUCCESS = r"\b(?:on a success|success:|second failure|failure or success|failure by)"
_HALF = (
    r"(?:(?:on a success(?:ful sav(?:e|ing throw))?|success:),? (?:(?:it|(?:the|a) \w+) takes )?(?:only )?)?"
    r"\bhalf (?:as much damage|(?:the |that )?(?:\w+ )?damage(?: only)?|as much)|(?<=succeed take )half"
    r"(?: on a success(?:ful (?:one|sav(?:e|ing throw)))?)?"
)
_GATE = (
    r"\b(?:if|unless|when|whenever|while|until|instead|otherwise|can|may|provided|after|for every|immune"
    r"|not|isn't)\b"
)
_A_CREATURE = r"\bif (?:the target|it) is a creature(?=,| it\b)"
# Such a limit rarely spares a player's character. The effect is automatic, and the GM is told of the limit.
_MILD_GATE = (
    r"\bif (?:the target|it) (?:is (?:an? )?(?:\w+ or smaller(?: creature)?|humanoid|"
    r"creature (?:other than|that isn't) [\w ]{1,40}?)"
    r"|can see [\w ]{1,30}?)(?=,| it\b)"
)
_UP_TO = r"(tiny|medium|large|huge) or smaller"
_SIZE_GATE = rf"\bif (?:the target|it) is (?:an? )?{_UP_TO}(?: creature)?(?=[,.]|$| it\b| and {SELF} )"
SIZED_TARGET = rf"\b(?:an?|one|each) {_UP_TO} (?:target|creature)"
_ABOUT_ANOTHER = (
    r"[ ,.]*(?:and )?(?:the|each|all) (?!(?:\w+ )?(?:target|creature|victim)|[\w -]{1,40} pu(?:sh|ll))"
)
_CONDITION = (
    r"\b(?:be|becomes?|is|are|falls?|and|ha(?:s|ve) the|or)(?: also| magically| knocked| permanently)* "
    rf"(?P<name>{'|'.join(CONDITIONS)})\b(?: condition\b)?"
)
_REPEATS = (
    r"(?:(?:an?|the) (?:\w+ )?(?:creature|target) |it )?(?:can |must )?(?:repeats?|re-save)"
    r"(?: (?:the|this|its) (?:saving throw|save))? at (?:the )?end of each of (?:its|their) turns"
    r"(?:,? (?:success ends (?:the )?effect on itself"
    r"|ending (?:the|this) (?:\w+ )?(?:effect|condition)(?: on itself)?(?: early)? (?:on|with) a success))?"
)
_HELD_FAST = (
    r"until (?:this|the) grapple ends,? (?:the (?:target|creature)|it) (?:is|has the) restrained(?: condition)?"
    r"|(?:is |has the )?restrained (?:condition )?until (?:this|the) grapple ends"
)
# After a condition, as in "is knocked prone if it is flying". That a grappler has a limb free is taken for granted.
_PROVISO = rf"(?: \(escape DC \d+\))? (?=if |unless )(?!if {SELF} (?:isn't|is not) already)"
_LATER = r" (?:at the (?:start|end)|each (?:round|turn)|for (?:every|each)|per)\b"
_NOT_ALWAYS = rf"{_LATER}| \(?(?:if|when|while|unless|against|to|on a crit|DC)"
_ROUNDS_IN = {"round": 1, "minute": 10, "min": 10, "hour": 600}
_LONGEST = 10_000


@dataclass
class Effect:
    # Those that acts and riders share, such as `save` and `condition`.
    fields: dict[str, Any] = field(default_factory=dict)
    damage: list[Damage] = field(default_factory=list)
    escape_dc: int | None = None
    # A sentence for the GM, if it does not work on every target.
    limit: str = ""


def find_save(passage: Passage, start: int = 0) -> re.Match[str] | None:
    return passage.find(_SAVE, start)


def read_damage(passage: Passage, start: int, *, is_added: bool = False) -> tuple[list[Damage], int]:
    """The amounts that are added to one another from `start` on, and where they end."""
    found: list[Damage] = []
    while each := passage.find_at(rf"{',? (?:plus|and|[+]) ' if found or is_added else ''}{DAMAGE}", start):
        if passage.find_at(_NOT_ALWAYS if found or is_added else _LATER, each.end()):
            break
        passage.tick(each)
        found.append(damage_of(each))
        start = each.end()
    return found, start


def read_rider(passage: Passage, start: int) -> Effect:
    """What follows a hit, in the rest of its sentence or in the next."""
    passage.take(_A_CREATURE, start)
    passage.take(r"it (?:must make the following saving throw|is subjected to the following effect)", start)
    limit = None
    for _ in range(3):
        end = passage.sentence_at(start)[1]
        save = find_save(passage, start)
        gate = passage.find(f"{_A_CREATURE}|({_MILD_GATE})", start, end)
        gate = gate if gate and gate.start() == _gate(passage, start, end) else None
        after, effect = gate.end() if gate else start, Effect()
        limit = gate if gate and gate[1] else limit
        if passage.find_at(_ABOUT_ANOTHER, after):
            break
        if save and save.start() < end:
            if _gate(passage, after, save.start()) == save.start():
                effect = read_save(passage, save, start)
        elif not passage.find(r"\b(?:must|contest|check|DC \d+ \w+ sav)", after, end):
            _read_outcome(passage, effect, after, end, with_damage=False)
        if effect.fields.keys() & {"condition", "push"} and not effect.damage:
            # The limit may have been in the sentence before.
            size = limit and _read_size(passage, effect, limit.start(), limit.end() + len(" it"))
            limit = None if size else limit
        if (effect.damage or effect.fields.keys() & {"condition", "push"}) and limit:
            passage.tick(limit)
            effect.limit = f"Take the effect back unless {limit[1][3:]}. "
        is_other_damage = passage.find(rf",? (?:or|plus) {DAMAGE}", start, end)
        if effect.fields or not (is_other_damage or passage.is_read(after, end)):
            return effect
        start = end
    return Effect()


def read_save(passage: Passage, save: re.Match[str], earliest: int = 0) -> Effect:
    """For a match of `find_save`."""
    if not save["choice"]:
        passage.tick(save)
    ability = ABILITY_OF[(save["ability"] or save["ability_first"]).casefold()]
    effect = Effect({"save": ability.title(), "difficulty": int(save["dc"] or save["dc_last"])})
    opening, end = passage.sentence_at(save.start())
    # As in "takes 7 (2d6) fire damage, or half as much with a successful DC 12 Dexterity saving throw".
    is_last = save["terse"] or passage.find(
        r"half [\w ]{0,20}(?:with|on) a successful $", opening, save.start()
    )
    start = max(opening, earliest) if is_last else save.end()
    runs_on = not save["dc_last"] and (
        is_last or passage.find(r"\b(?:or|taking|takes|is)\b(?! smaller)", start, end)
    )
    third_sentence_end = passage.sentence_at(passage.sentence_at(end)[1])[1]
    if not runs_on and (failure := passage.take(_FAILURE, start, third_sentence_end)):
        start, end = failure.end(), passage.sentence_at(failure.end())[1]
    _read_outcome(passage, effect, start, end, with_damage=True)
    if save["dc_last"] and "condition" not in effect.fields and passage.is_read(start, end):
        _read_next_sentence(passage, effect, end)
    passage.take(r"on a fail(?:ure|ed (?:save|saving throw|one))", start, end)
    halves = effect.damage and ((save["terse"] or "").casefold() == "half" or passage.take(_HALF, start))
    effect.fields["on_save"] = "half" if halves else "nothing"
    if "condition" in effect.fields and not effect.escape_dc and passage.take(_REPEATS, start):
        effect.fields["until"] = "a save"
        if passage.take(r"after 1 minute,? it succeeds automatically", start):
            effect.fields["rounds"] = _ROUNDS_IN["minute"]
    elif "condition" in effect.fields and passage.find(
        r"repeats? the sav[\w ]+ at the end of its next turn", start
    ):
        # What a second failure brings is left to the GM.
        effect.fields["until"] = "a save"
    return effect


def _read_next_sentence(passage: Passage, effect: Effect, start: int) -> None:
    """A limit of size in it would also hold back a push that came before, so then it is left to the GM."""
    end = passage.sentence_at(start)[1]
    size = "push" not in effect.fields and passage.find_at(_SIZE_GATE, start)
    _read_outcome(passage, effect, size.end() if size else start, end, with_damage=False)
    if size and effect.fields.keys() & {"condition", "push"}:
        _read_size(passage, effect, start, end)


def _read_size(passage: Passage, effect: Effect, start: int, end: int) -> bool:
    found = passage.take(f"{_SIZE_GATE}|{SIZED_TARGET}", start, end)
    if found:
        effect.fields["largest"] = (found[1] or found[2]).casefold()
    return bool(found)


def _gate(passage: Passage, start: int, end: int) -> int:
    """Where the words that hold in any case come to an end."""
    found = passage.find(f"{_GATE}|{_SUCCESS}", start, end)
    return found.start() if found else end


def _read_outcome(passage: Passage, effect: Effect, start: int, end: int, *, with_damage: bool) -> None:
    gate = _gate(passage, start, end)
    if with_damage and (first := passage.find(DAMAGE, start, gate)):
        effect.damage = read_damage(passage, first.start())[0]
        passage.applied += [(first.start(), "the damage")] * bool(effect.damage)
    moved = rf"\b(?P<way>push|pull)(?:ed|e?s the target) (?:up to )?(?P<feet>\d{{1,3}}){FEET}(?: straight)?"
    push = passage.find(
        rf"{moved}(?: (?:away from|towards?) (?:{SELF}|itself)(?= and|[,.]|$)| away)?", start, gate
    )
    # In "knocked prone or pushed", the push is a choice.
    if push and not passage.find(rf"(?:{'|'.join(CONDITIONS)}) or $", start, push.start()):
        passage.tick(push)
        passage.applied.append((push.start(), f"the {push['way'].casefold()}"))
        effect.fields["push"] = int(push["feet"]) * (1 if push["way"].casefold() == "push" else -1)
    condition = passage.find(_CONDITION, start, gate)
    proviso = condition and passage.find_at(_PROVISO, condition.end())
    if condition and (not proviso or passage.find_at(_SIZE_GATE, proviso.end())):
        passage.tick(condition)
        effect.fields["condition"] = CONDITIONS[condition["name"].casefold()]
        _read_duration(passage, effect, condition.end(), end)
        passage.applied.append((condition.start(), effect.fields["condition"]))
        _read_size(passage, effect, start, end if proviso else condition.start())


def _read_duration(passage: Passage, effect: Effect, start: int, end: int) -> None:
    fields = effect.fields
    if fields["condition"] == "Grappled" and (
        escape := passage.take(r"\(?escape DC (\d{1,2})\)?", start, end)
    ):
        effect.escape_dc = int(escape[1])
        if passage.take(_HELD_FAST, start):
            fields["condition"] = "Restrained"
    elif fields["condition"] == "Restrained" and (
        check := passage.find(r"\bDC (\d{1,2}) Strength(?: \(Athletics\))? check", start)
    ):
        effect.escape_dc = int(check[1])
    elif lasts := passage.find(
        rf"(?:\bfor|(?<=ed)) (\d{{1,3}}|one|an?) ({'|'.join(_ROUNDS_IN)})s?\b", start, end
    ):
        passage.tick(lasts)
        rounds = (int(lasts[1]) if lasts[1].isdigit() else 1) * _ROUNDS_IN[lasts[2].casefold()]
        fields["rounds"] = rounds if rounds <= _LONGEST else 0
    elif turn := passage.take(
        r"until (?:the )?(start|end) of (its|their|[\w' -]{1,40}'s?) next turn", start, end
    ):
        is_own = turn[2].casefold() in ("its", "their", "the target's", "the creature's")
        moment = turn[1].casefold() + (" of its turn" if is_own else " of the giver's turn")
        fields |= {"rounds": 1, "counted_at": "" if moment == "end of its turn" else moment}
    if fields["condition"] == "Unconscious" and passage.find(
        r"\b(?:if|until) [\w ]{1,20} takes damage", start
    ):
        fields["condition"] = "Asleep"
