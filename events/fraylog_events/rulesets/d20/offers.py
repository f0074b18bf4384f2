"""A combatant's buttons, each with its figures in a few words."""

from ...dice.notation import parse
from ...rules import Offer
from ...rules.offers import act_offer, feat_offer
from . import actions
from .acts import D20Act, slots_of
from .attack import OpportunityAttack
from .blows import attack_or_fists
from .conditions import DYING, PRONE
from .figures import D20Attack, D20Fighter, D20Play

_USUAL = (actions.Dash, actions.Disengage, actions.Dodge)
_RARE = (
    actions.Help,
    actions.Hide,
    actions.Ready,
    actions.Grapple,
    actions.Shove,
    actions.Check,
    actions.Improvise,
    D20Act,
)
_BLOW = ("target", "edge", "targets")


def offers(play: D20Play, actor: D20Fighter) -> list[Offer]:
    sheet = actor.sheet
    usual = [attack_or_fists(actor, each) for each in sheet.usual_attacks]
    hint = ", ".join([each.name for each in usual]) if usual[1:] else f"{usual[0].name}: {_figures(usual[0])}"
    named = sheet.attacks if sheet.attacks[1:] or usual[1:] else ()
    attack = Offer("Multiattack" if sheet.multiattack else "Attack", {"type": "attack"}, hint, fields=_BLOW)
    timely = {
        actions.StandUp: actor.has(PRONE),
        actions.Escape: bool(actions.holds_on(actor)),
        actions.Stabilise: any(each.out == DYING and each.side == actor.side for each in play.fighters),
    }
    return [
        *[attack] * sheet.can_attack,
        *[
            Offer(each.name, {"type": "attack", "name": each.name}, _figures(each), fields=_BLOW[:2])
            for each in named
        ],
        *[_act_offer(actor, each) for each in sheet.acts],
        *[feat_offer(feat) for feat, is_timely in timely.items() if is_timely],
        *map(feat_offer, _USUAL),
        *[feat_offer(each, rare=True) for each in _RARE],
        *[feat_offer(OpportunityAttack, rare=True)._replace(fields=("target", "name", "edge"))]
        * sheet.can_attack,
    ]


def _figures(attack: D20Attack) -> str:
    damage = f"{attack.damage or 1} {attack.damage_type}".strip()
    parts = [
        f"{attack.bonus:+} to hit",
        f"{damage} and {attack.extra_damage} {attack.extra_type}".strip() if attack.extra_damage else damage,
        f"reach {attack.reach} ft" * (attack.is_melee and attack.reach > 5),
        f"range {attack.range}{f'/{attack.long_range}' * bool(attack.long_range)} ft" * bool(attack.range),
    ]
    return _with_text(parts, attack.text)


def _act_offer(actor: D20Fighter, act: D20Act) -> Offer:
    offer, used = act_offer(actor, act), act.as_used_by(actor)
    fields = ("targets",) * (not act.on_self) + ("slot",) * (
        act.takes_slot(actor) and bool(act.per_level or act.more_per_level)
    )
    left = sum([slots.left(actor) for level, slots in slots_of(actor).items() if level >= (act.level or 0)])
    amount = parse(used.amount).notation
    extra = f" and {act.extra_damage} {act.extra_type or 'damage'}" * bool(act.extra_damage)
    parts = [
        "" if act.level is None else f"level {act.level}" if act.level else "cantrip",
        act.attack or f"{act.attack_roll} attack" * (act.attack_roll != "none"),
        {
            "harm": f"{amount} {act.damage_type or 'damage'}{extra}",
            "heal": f"{amount} {'temporary ' * act.temporary}hit points",
        }.get(act.effect, ""),
        act.condition,
        f"DC {used.difficulty} {act.save} save" * bool(act.save),
        f"{act.size:g} {act.unit} {act.area}" * (act.area != "none"),
        f"range {act.range:g} {act.unit}" * bool(act.range),
        f"{act.ac_bonus:+} AC" * bool(act.ac_bonus),
        "concentration" * act.concentration,
    ]
    return offer._replace(
        hint=_with_text(parts, act.text),
        fields=fields,
        uses=f"{left}" if act.takes_slot(actor) else offer.uses,
    )


def _with_text(parts: list[str], text: str) -> str:
    return ". ".join(filter(None, [", ".join(filter(None, parts)), text]))
