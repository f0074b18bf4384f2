"""Reads a stat block's traits and actions. Whatever is not understood goes on the sheet as text."""

import re
from typing import Any, get_args

from ..figures import LEGENDARY_ACTION
from ..sheet import Feature
from .acts import read_act, read_usage
from .attacks import attack_name, named_in, read_attack
from .draft import MAX_TEXT, Draft
from .multiattack import read_multiattack, worth_of
from .spellcasting import Casting, read_spellcasting
from .stat_block import SECTIONS, TRAIT, Entry
from .wording import ANY_CASE, COUNT, DAMAGE_TYPES, SELF, Passage, count_of, mean_of

_COSTS = ("action", "bonus action", "reaction", LEGENDARY_ACTION)
_LEGENDARY_COUNT = rf"(?:can take|has) ({COUNT}) legendary actions?|legendary action uses: ?(\d)\b"
_USUAL_LEGENDARY_ACTIONS = 3
_REFERS = r"\b(?:makes (?:an?|one) (?:attack with )?|uses )(?:(?:its|his|her|their) )?(?=([\w' -]{1,60}))"
_RESISTS = rf"(?:if {SELF} fails a sav(?:e|ing throw),? {SELF} can choose to succeed instead\.?)?"
_REGENERATES = (
    rf"^{SELF} regains (\d{{1,3}}) (?:hit points|hp) at the start of (?:each of )?(?:its|his|her) turns?"
    r"(?: if (?:it|he|she) has at least 1 (?:hit\.? point|hp))?(?=\.|$| and (?:isn't|is not))"
)
_STOPS_REGENERATION = (
    rf"if {SELF} takes ([\w ,]{{1,80}}?),? this (?:trait )?(?:doesn't|does not) function"
    r" (?:on|at the start of) (?:its|the [\w -]{1,40}'s) next turn"
)
# A trait that is longer than this says more than the rule of the same name.
_LONGEST_FEATURE = 280
_MAX_ENTRIES = 200


def read_body(entries: list[Entry], draft: Draft) -> None:
    """Attacks are read first, since other entries refer to them."""
    rest: list[Entry] = []
    for place, entry in enumerate(entries):
        if entry.section == SECTIONS["description"]:
            draft.notes.append(f"{entry.name}. {entry.text}".removeprefix(". "))
        elif entry.section not in (TRAIT, *_COSTS) or len(entry.text) > MAX_TEXT or place >= _MAX_ENTRIES:
            _leave(draft, entry)
        elif not (_legendary_count(entry, draft) or _attack(entry, draft)):
            rest.append(entry)
    routines = [each for each in rest if re.match(r"multi-?attack", each.name, ANY_CASE)]
    usable: list[str] = []
    shared: tuple[str, dict[str, Any]] = ("", {})
    for entry, following in zip(rest, [*rest[1:], None], strict=False):
        name, usage = read_usage(entry.name)
        if entry in routines:
            continue
        if _heads_options(entry, following):
            shared = name.split()[0], usage | {"pool": name[:80]}
            continue
        usage = shared[1] | usage if shared[0] and shared[0] in name else usage
        if not (name and (_spells(entry, name, usage, draft) or _other(entry, name, usage, draft, usable))):
            _leave(draft, entry)
    for entry in routines:
        if "multiattack" in draft.sheet or not _routine(entry, draft):
            _leave(draft, entry)
    if "legendary_actions" not in draft.sheet and any(each.section == LEGENDARY_ACTION for each in rest):
        draft.set("legendary_actions", _USUAL_LEGENDARY_ACTIONS)
        draft.notes.append(
            f"Legendary actions: the usual {_USUAL_LEGENDARY_ACTIONS} a round, as no number is given"
        )
    _choose_defaults(draft, usable)


def _leave(draft: Draft, entry: Entry) -> None:
    is_plain = entry.section in (TRAIT, "action")
    title = entry.name if is_plain else ": ".join(filter(None, [entry.section.capitalize(), entry.name]))
    draft.leave(title, entry.text)


def _legendary_count(entry: Entry, draft: Draft) -> bool:
    """Reads the paragraph that opens the legendary actions."""
    text = f"{entry.name}. {entry.text}"
    found = re.search(_LEGENDARY_COUNT, text, ANY_CASE) if entry.section == LEGENDARY_ACTION else None
    if not found or not draft.set("legendary_actions", count_of(found[1] or found[2])):
        return False
    passage = Passage(text)
    passage.take(rf"(?:{SELF} |^\W*an? \w+ )?(?:{_LEGENDARY_COUNT})(?:,? choosing from the options below)?")
    passage.take(r"only one legendary action[\w ]{0,60} at the end of another creature'?s turn")
    passage.take(r"immediately after another creature's turn, [\w' -]{0,80} following actions")
    passage.take(rf"{SELF} regains (?:all )?(?:spent|expended) [\w ]{{0,50}} turns?")
    if rest := passage.rest():
        draft.leave("Legendary actions", rest)
    return True


def _attack(entry: Entry, draft: Draft) -> bool:
    """One that is limited, or is no ordinary action, becomes an act, since only an act has uses and a cost."""
    name, usage = read_usage(entry.name)
    attacks = read_attack(attack_name(name), entry.text) if name else []
    if not attacks or (not usage and entry.section in (TRAIT, "action")):
        return draft.add_attacks(attacks)
    act = {"name": name, "cost": "action" if entry.section == TRAIT else entry.section, **usage}
    attack, rider = attacks[0], attacks[0].get("rider", {})
    if len(attacks) > 1 or "harm" in rider:
        limit = f"It is limited: take it as the action {name}."
        limited = [each | {"text": f"{limit} {each['text']}".strip()} for each in attacks]
        return draft.add_attacks(limited) and draft.add_act(act | {"attack": attack["name"]})
    act |= {key: value for key, value in rider.items() if key != "escape_dc"}
    act |= {"difficulty": rider["escape_dc"]} if "escape_dc" in rider and "save" not in rider else {}
    if attack["damage"] != "0":
        act |= {"effect": "harm", "amount": attack["damage"], "damage_type": attack["damage_type"]}
        act |= {key: attack[key] for key in ("extra_damage", "extra_type") if key in attack}
    far = f"It reaches {attack['long_range']} ft. with disadvantage. " if "long_range" in attack else ""
    act |= {"attack_roll": "ranged" if "range" in attack else "melee", "bonus": attack["bonus"]}
    return draft.add_act(
        act
        | {"range": attack.get("range") or attack.get("reach") or 5, "text": (far + attack["text"]).strip()}
    )


def _heads_options(entry: Entry, following: Entry | None) -> bool:
    """Such as "Breath Weapons (Recharge 5-6)", whose uses the breaths after it share."""
    name = read_usage(entry.name)[0]
    says_only_that = re.fullmatch(rf"{SELF} uses one of the following [\w ]+[.:]?", entry.text, ANY_CASE)
    return bool(name and says_only_that and following and name.split()[0] in following.name)


def _spells(entry: Entry, name: str, usage: dict[str, Any], draft: Draft) -> bool:
    if entry.section == TRAIT and "cast" not in name.casefold():
        return False
    cost = {} if entry.section in (TRAIT, "action") else {"cost": entry.section}
    casting = read_spellcasting(name, entry.text, usage | cost)
    if casting is None or (cost and not casting.acts):
        return False
    own = _own_figures(casting, draft)
    for act in sorted(casting.acts, key=lambda each: -each["level"]):
        fields = {
            key: value
            for key, value in own.items()
            if ("save" if key == "difficulty" else "attack_roll") in act
        }
        if not draft.add_act(act | fields):
            casting.others.append(act["name"])
    has_limit = "(" in name or ("uses" in usage and not all("uses" in each for each in casting.acts))
    if casting.others or casting.text or has_limit:
        others = f"Spells that are left to the GM: {', '.join(casting.others)}. " * bool(casting.others)
        draft.leave(entry.name, f"{others}{casting.text}".strip())
    return True


def _own_figures(casting: Casting, draft: Draft) -> dict[str, int]:
    """The first list of spells sets the sheet's figures. Returns those in which a later list differs."""
    for field, value in casting.figures.items():
        if field not in draft.sheet and not draft.set(field, value):
            casting.text += f" Its {field.replace('_', ' ')} is {value}."
    return {
        key: casting.figures[field]
        for key, field in (("difficulty", "spell_dc"), ("bonus", "spell_attack"))
        if casting.figures.get(field, draft.sheet.get(field)) != draft.sheet.get(field)
    }


def _other(entry: Entry, name: str, usage: dict[str, Any], draft: Draft, usable: list[str]) -> bool:
    """Adds the names of the acts that can be used on any foe to `usable`."""
    if name.casefold() in get_args(Feature):
        draft.notes.append(f"{name} (automatic): {' '.join(entry.text.split())}")
        return draft.add_to("features", name.casefold()) and len(entry.text) <= _LONGEST_FEATURE
    if entry.section == TRAIT:
        return _trait(entry, name, usage, draft)
    act = {"name": name, "cost": entry.section, **usage}
    fields, is_free = read_act(entry.text, entry.section)
    if "save" not in fields and (referred := _referred(entry.text, draft, usable)):
        fields, is_free = referred, True
    # What is left in brackets, such as "while bloodied", limits it.
    is_free = is_free and "(" not in name
    if entry.section == LEGENDARY_ACTION and "save" in fields and not is_free:
        # It would be offered after every turn, whether or not its moment has come.
        fields = {"on_self": True, "text": entry.text}
    if not draft.add_act(fields | act):
        return False
    usable += [draft.acts[-1]["name"]] * is_free
    return True


def _trait(entry: Entry, name: str, usage: dict[str, Any], draft: Draft) -> bool:
    if name.casefold().startswith("legendary resistance") and "uses" in usage:
        is_plain = name.casefold() == "legendary resistance" and re.fullmatch(_RESISTS, entry.text, ANY_CASE)
        return draft.set("legendary_resistance", usage["uses"]) and bool(is_plain)
    if name.casefold() == "regeneration" and not usage:
        return _regeneration(entry, draft)
    magical = re.match(rf"{SELF} weapon attacks are magical\b", entry.text, ANY_CASE)
    for attack in draft.attacks if magical else ():
        attack["weapon"] = "magical"
    return bool(magical and not entry.text[magical.end() :].strip("."))


def _regeneration(entry: Entry, draft: Draft) -> bool:
    """One that works only in some places is left to the GM. One that fails in some is automatic, with a note."""
    passage = Passage(entry.text)
    heals = passage.take(_REGENERATES)
    if not heals or not draft.set("regeneration", int(heals[1])):
        return False
    stop = passage.find(_STOPS_REGENERATION)
    if stop and (types := [each for each in DAMAGE_TYPES if each in stop[1].casefold()]):
        draft.set("regeneration_stopped_by", types)
        passage.tick(
            stop if re.fullmatch(rf"(?:{'|'.join(types)}|or|damage|[, ])+", stop[1], ANY_CASE) else None
        )
    if rest := passage.rest():
        draft.leave(entry.name, rest)
    return True


def _referred(text: str, draft: Draft, usable: list[str]) -> dict[str, Any]:
    """The fields for an entry such as "The dragon makes a tail attack"."""
    passage = Passage(text)
    found = passage.find(_REFERS)
    if not found or passage.find(r"\b(?:if|when|while|against)\b", 0, passage.sentence_at(found.start())[1]):
        return {}
    attack = named_in(found[1], [each["name"] for each in draft.attacks])
    act = next((each for each in draft.acts if found[1].casefold().startswith(each["name"].casefold())), None)
    if act and act["name"] in usable:
        fields = act | ({"pool": act.get("pool", act["name"])} if "uses" in act else {})
    elif attack and not act:
        fields = {"attack": attack}
    else:
        return {}
    words = "|".join(map(re.escape, (act["name"] if act else attack or "").split()))
    is_all = re.fullmatch(rf"{SELF} {_REFERS}(?:(?:{words})s? ?)+(?:attack)?\.?", text, ANY_CASE)
    return fields | {"text": fields.get("text", "") if is_all else text}


def _routine(entry: Entry, draft: Draft) -> bool:
    acts = [each for each in draft.acts if each.get("cost") == "action"]
    routine = read_multiattack(entry.text, draft.attacks, [each["name"] for each in acts])
    listed = [
        name for each in entry.blows if (name := named_in(each, [each["name"] for each in draft.attacks]))
    ]
    blows = routine.blows or listed
    if len(blows) > 1 and not draft.set("multiattack", blows):
        return False
    if routine.extra_attacks:
        draft.set("extra_attacks", routine.extra_attacks)
    for act in acts:
        if act["name"] in routine.acts:
            act["cost"] = "free"
    return routine.is_whole and entry.name.replace("-", "").casefold() == "multiattack"


def _choose_defaults(draft: Draft, usable: list[str]) -> None:
    """Left to itself, a creature uses what is likely to do more than its attacks, and any area that recharges."""
    by_name = {each["name"]: worth_of(each) for each in draft.attacks}
    usual = sum([by_name[name] for name in draft.sheet.get("multiattack") or list(by_name)[:1]])
    for act in draft.acts:
        cost, is_spell = act.get("cost", "action"), "level" in act
        if cost in ("reaction", LEGENDARY_ACTION) or not (
            is_spell or act["name"] in usable or "attack_roll" in act
        ):
            continue
        dice = f"{act['amount']}+{act.get('extra_damage', '')}" if act.get("effect") == "harm" else ""
        harm = mean_of(dice) * act.get("blows", 1)
        is_better = harm * (2 if "area" in act else 1) > (usual if cost == "action" else 0)
        recharges = "recharge" in act and (harm or "condition" in act) and "area" in act
        if (is_better or recharges) and not (is_spell and act.get("stays")):
            act["by_default"] = True
