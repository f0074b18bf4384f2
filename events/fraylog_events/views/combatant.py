"""The allowlist for one combatant."""

from itertools import zip_longest

from ..knowledge import Knowledge, is_concealed
from ..model.conditions import pool_of, uses_left
from ..model.outcomes import Condition, Modifier
from ..model.state import Combatant
from ..model.turns import MOVE
from ..model.values import Data, named_in
from .outcomes import Witness
from .shapes import CombatantView, ConditionView, Health, ModifierView, UsesView, WoundView

_COUNTED = {
    "": "counts down as its turn ends",
    "start of its turn": "counts down as its turn starts",
    "start of the giver's turn": "counts down as the giver's turn starts",
    "end of the giver's turn": "counts down as the giver's turn ends",
}


def health_of(combatant: Combatant) -> Health:
    vigour = combatant.vitals.vigour
    if combatant.out:
        return "out"
    return (
        "unhurt"
        if vigour >= 100
        else "hurt"
        if vigour > 50
        else "badly hurt"
        if vigour > 25
        else "near collapse"
    )


def show_place(combatant: Combatant) -> list[float] | None:
    return None if combatant.at is None else list(combatant.at)


def show_whereabouts(knowledge: Knowledge, combatant: Combatant) -> dict[str, object]:
    """The fields of a combatant's view that a move changes."""
    via = _show_via(knowledge, combatant)
    return {"at": show_place(combatant), **({"via": via} if via else {})}


def _show_via(knowledge: Knowledge, combatant: Combatant) -> list[list[float]]:
    return list(map(list, knowledge.via(combatant)))


def show_combatant(knowledge: Knowledge, combatant: Combatant, may: list[str]) -> CombatantView:
    """For a combatant that `knowledge` sees."""
    seat, out = knowledge.table.control.get(combatant.id), combatant.out
    knows_feat = knowledge.knows_feat(combatant)
    shown: CombatantView = {
        "name": knowledge.name(combatant),
        "side": combatant.side,
        "at": show_place(combatant),
        "size": combatant.size,
        "facing": combatant.facing,
        "picture": combatant.picture,
        "out": bool(out),
        "status": out,
        "health": health_of(combatant),
        "conditions": list(map(_show_condition, combatant.conditions)),
        "seat": seat,
        "playable": combatant.playable,
        "declared": combatant.feat is not None and knowledge.knows_if_declared(combatant),
        "may": may,
    }
    if combatant.elevation:
        shown["elevation"] = combatant.elevation
    if combatant.torch:
        shown["torch"] = combatant.torch
    if combatant.via and (via := _show_via(knowledge, combatant)):
        shown["via"] = via
    if combatant.feat is not None and knows_feat:
        shown["feat"] = _show_feat(knowledge, combatant, combatant.feat)
    if combatant.last_feat is not None and knowledge.is_with(combatant):
        shown["last_feat"] = _show_feat(knowledge, combatant, combatant.last_feat)
    if combatant.requested_feat is not None and knowledge.is_with(combatant):
        shown["requested_feat"] = _show_feat(knowledge, combatant, combatant.requested_feat)
    if knowledge.knows_sheet(combatant):
        _add_sheet(knowledge, shown, combatant)
    if knowledge.audience.gm:
        shown["hidden"] = combatant.hidden
        shown["concealed"] = is_concealed(knowledge.fight, combatant)
        shown["in_fight"] = knowledge.fight.is_under_way and combatant.involvement != "waiting"
        shown["alias"] = combatant.alias
        shown["notes"] = combatant.notes
        shown["open"] = combatant.open
    return shown


def _add_sheet(knowledge: Knowledge, shown: CombatantView, combatant: Combatant) -> None:
    vitals = combatant.vitals
    shown["sheet"] = combatant.sheet
    shown["stats"] = vitals.stats
    shown["vigour"] = vitals.vigour
    shown["wounds"] = _show_wounds(combatant) if combatant.wounds else []
    shown["remarks"] = [*vitals.notes, *map(Witness(knowledge, knowledge).reads, vitals.ties)]
    shown["uses"] = [_show_uses(combatant, act) for act in combatant.sheet.get("acts", ()) if act.get("uses")]
    shown["modifiers"] = list(map(_show_modifier, combatant.modifiers))
    shown["ranges"] = list(vitals.ranges)
    fight = knowledge.fight
    shown["speed"] = fight.speed_of(combatant)
    if fight.turns and combatant.id in fight.ranks:
        kinds = dict.fromkeys([*vitals.budget, *fight.turns.used.get(combatant.id, ()), MOVE])
        shown["left"] = {kind: round(float(fight.left_to(combatant, kind)), 2) for kind in kinds}
    if combatant.darkvision:
        shown["darkvision"] = combatant.darkvision


def _show_condition(condition: Condition) -> ConditionView:
    return {"name": condition.name, "rounds": condition.rounds, "does": what_it_does(condition)}


def what_it_does(condition: Condition) -> list[str]:
    """It leaves out the save's difficulty and the giver, which may be secret."""
    told = {
        "cannot act": condition.cannot_act,
        "cannot move": condition.cannot_move,
        "defenceless": condition.defenceless,
        **{f"{each.value:+} to {each.check}": True for each in condition.modifiers},
        f"{condition.harm} harm each round": condition.harm,
        f"heals {condition.heal} each round": condition.heal,
        condition.note: condition.note,
        _COUNTED[condition.counted_at]: condition.counted_at and condition.rounds,
        f"ends on a {condition.save} save": condition.save,
        "ends when harmed": condition.ends_when_harmed,
        "ends when its giver falls": condition.ends_with_giver and not condition.tied_to,
        f"lasts while its giver is {condition.tied_to}": condition.tied_to not in ("", condition.name),
    }
    return [words for words, applies in told.items() if applies]


def _show_uses(combatant: Combatant, act: Data) -> UsesView:
    left = uses_left(combatant.spent, pool_of(act["name"], act["pool"]), act["uses"])
    return {"name": act["name"], "left": left, "of": act["uses"]}


def _show_modifier(modifier: Modifier) -> ModifierView:
    return {"check": modifier.check, "value": modifier.value, "label": modifier.label}


def _show_wounds(combatant: Combatant) -> list[WoundView]:
    wounds = combatant.wounds
    return [
        {"amount": w.amount, "kind": w.kind, "tags": list(w.tags), "name": name or f"{w.kind} {w.amount}"}
        for w, name in zip_longest(wounds, combatant.vitals.wound_names[: len(wounds)])
    ]


def _show_feat(knowledge: Knowledge, actor: Combatant, feat: Data) -> Data:
    if knowledge.audience.gm:
        return feat
    seen = [id for id in named_in(feat) if knowledge.find(id)]
    shown = {
        key: value
        for key, value in feat.items()
        if key == "type" or (value in seen or not value if key == "target" else knowledge.knows_sheet(actor))
    }
    if isinstance(feat.get("targets"), list):
        targets = [id for id in feat["targets"] if id in seen]
        if targets or "targets" in shown or "target" not in feat:
            shown["targets"] = targets
    return shown
