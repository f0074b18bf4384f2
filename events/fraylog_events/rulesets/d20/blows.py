"""One attack roll, from its advantage to its damage."""

from functools import lru_cache
from typing import TYPE_CHECKING

from ...dice.notation import parse, with_dice_doubled
from ...rules import Expend, Option, Pick, Private, Relieve, Term, are_adjacent, in_reach, private, total
from ...rules.conditions import give
from ...rules.health import MAX_AMOUNT
from ...rules.reach import Shot, cover_from
from . import conditions as marks
from .checks import COVER, Edges, luck
from .conditions import held, is_down
from .damage import hurt
from .figures import FOOT, REACTION, D20Attack, D20Fighter, D20Play, Edge

if TYPE_CHECKING:
    from .acts import D20Act


def attack_or_fists(actor: D20Fighter, attack: D20Attack | None) -> D20Attack:
    return attack or _unarmed(actor.sheet.proficiency, actor.sheet.modifier("str"))


@lru_cache(maxsize=256)
def _unarmed(proficiency: int, strength: int) -> D20Attack:
    return D20Attack(
        name="an unarmed strike",
        bonus=proficiency + strength,
        damage=str(max(1, 1 + strength)),
        damage_type="bludgeoning",
    )


def reach_of(attack: D20Attack) -> Shot | None:
    """How far it gets by hand; None is the next cell."""
    return Shot(attack.reach * FOOT, advance=True, by_cells=True, by_hand=True) if attack.reach > 5 else None


def shot_of(attack: D20Attack, *, advance: bool) -> Shot | None:
    if not attack.range:
        return reach_of(attack)
    return Shot((attack.long_range or attack.range) * FOOT, advance=advance, by_cells=True)


def strike(
    play: D20Play,
    actor: D20Fighter,
    target: D20Fighter,
    attack: D20Attack,
    edge: Edge = "none",
    source: str = "",
) -> bool:
    """Returns whether it hits. `source` is what deals the damage, if that is not the attack's own kind of weapon."""
    is_melee = not attack.range or (attack.thrown and in_reach(play, actor, target, reach_of(attack)))
    is_near = _is_near(play, actor, target, is_melee)
    edges = _edges(play, actor, target, attack, edge, is_melee=is_melee, is_near=is_near)
    terms = [
        actor.term(attack.name, attack.bonus),
        *play.modifiers(actor, "attack"),
        *luck(play, actor, "attack"),
    ]
    ac = [target.term("AC", target.sheet.ac + target.sheet.natural_armour), *play.modifiers(target, "ac")]
    if play.board.has_walls and not (is_melee and is_near):
        cover = cover_from(play, actor, target)
        ac += [Term(f"{cover} cover", COVER[cover])] * (cover != "none")
    need, guards = total(ac) - total(terms), _guards(play, target, is_melee) if target.sheet.acts else []
    face = play.roll(
        edges.dice, actor, "attack", target,
        matters=lambda face: (face == 20, face == 1, face >= need, *[face >= need + each.ac_bonus for each in guards]),
    )  # fmt: skip
    hits = face == 20 or (face > 1 and face >= need)
    guard = (
        _guard_chosen(play, target, [each for each in guards if face < need + each.ac_bonus])
        if guards and hits and face < 20
        else None
    )
    if guard:
        hits = False
        ac.append(target.term(guard.name, guard.ac_bonus))
    critical = hits and (face == 20 or (is_near and (is_down(target) or bool(held(target, marks.SENSELESS)))))
    verdict = "critical hit" if critical else "hit" if hits else "miss"
    play.check("attack", terms, ac, total=face + total(terms), verdict=verdict, note=edges.note)
    for fighter, spent in ((actor, marks.SPENT_BY_ATTACKING), (target, marks.SPENT_BY_BEING_ATTACKED)):
        if fighter.conditions:
            play.apply(*[Relieve(fighter.id, name) for name in held(fighter, spent)])
    weapon = private(f" with {attack.name}", actor)
    if not hits:
        turned = (", who turns it aside", private(f" with {guard.name}", target)) if guard else ()
        play.report(actor, " misses ", target, weapon, *turned, ".", result="miss", target=target)
        return False
    parts = [
        (
            _roll_damage(play, actor, attack.damage or "1", "damage", attack.damage_type, critical),
            attack.damage_type,
        )
    ]
    if attack.extra_damage:
        parts.append(
            (
                _roll_damage(play, actor, attack.extra_damage, "extra damage", attack.extra_type, critical),
                attack.extra_type,
            )
        )
    told = private(f": {hurt(play, target, parts, source or attack.weapon, critical=critical)}", target)
    play.report(
        actor,
        " critically hits " if critical else " hits ",
        target,
        weapon,
        told,
        Private((actor.id,), f": {sum([amount for amount, _ in parts])} damage rolled", unless=target.id),
        ".",
        result="hit",
        target=target,
    )
    if attack.text:
        play.report(actor, f", for the GM to apply: {attack.text}", form="secret")
    return True


def _roll_damage(play: D20Play, actor: D20Fighter, text: str, purpose: str, kind: str, critical: bool) -> int:
    dice = with_dice_doubled(text) if critical else parse(text)
    amount = min(max(0, play.roll(dice, actor, purpose, secret=True)), MAX_AMOUNT)
    play.check(purpose, [actor.term(kind or "damage", amount)])
    return amount


def _is_near(play: D20Play, actor: D20Fighter, target: D20Fighter, is_melee: bool) -> bool:
    """Where the board has no say, a blow comes from beside its target and a shot from afar."""
    return are_adjacent(actor, target) if play.board.reach and actor.centre and target.centre else is_melee


def _edges(
    play: D20Play,
    actor: D20Fighter,
    target: D20Fighter,
    attack: D20Attack,
    edge: Edge,
    *,
    is_melee: bool,
    is_near: bool,
) -> Edges:
    up, down = [""] * (edge == "advantage"), [""] * (edge == "disadvantage")
    if actor.conditions:
        up += held(actor, marks.HELPS_ATTACKS)
        down += held(actor, marks.HINDERS_ATTACKS)
    if target.conditions or target.out:
        up += [
            f"target {name}" for name in (*held(target, marks.EASY_TO_HIT), *[target.out] * is_down(target))
        ]
        down += [
            f"target {name}"
            for name in (*held(target, marks.HARD_TO_HIT), *[marks.DODGING] * marks.is_dodging(target))
        ]
        if target.has(marks.PRONE):
            (up if is_near else down).append("target Prone")
    if play.is_hiding(actor):
        up.append("unseen")
    if play.is_hiding(target):
        down.append("target unseen")
    if "pack tactics" in actor.sheet.features and _has_neighbour(play, target, actor, friends=True):
        up.append("an ally beside the target")
    if not is_melee:
        if not in_reach(play, actor, target, Shot(attack.range * FOOT, by_cells=True)):
            down.append("long range")
        if _has_neighbour(play, actor, actor, friends=False):
            down.append("a foe beside the shooter")
    return Edges(up, down)


def _has_neighbour(play: D20Play, of: D20Fighter, actor: D20Fighter, *, friends: bool) -> bool:
    """Whether a friend, or else a foe, of the actor's stands beside someone, in plain sight and able to act."""
    if not (play.board.reach and of.centre):
        return False
    return any(
        (each.side == actor.side) == friends
        and each.centre
        and not (each.out or each.concealed or each.id in (actor.id, of.id))
        and are_adjacent(each, of)
        and each.can_act
        and in_reach(play, each, of)
        for each in play.around(of.centre, of.size / 2 + 1)
    )


def _guards(play: D20Play, target: D20Fighter, is_melee: bool) -> "list[D20Act]":
    """The target's reactions that raise its AC against this attack."""
    if (
        target.out
        or not target.can_act
        or (play.is_hiding(target) and not target.is_hero)
        or not play.left(target, REACTION)
    ):
        return []
    return [
        act
        for act in target.sheet.acts
        if act.ac_bonus and (is_melee or not act.melee_only) and act.is_ready(target)
    ]


def _guard_chosen(play: D20Play, target: D20Fighter, guards: "list[D20Act]") -> "D20Act | None":
    if not guards:
        return None
    options = [Option(str(place), f"Use {act.name}") for place, act in enumerate(guards)]
    picked = play.pick(
        target,
        Pick(
            "An attack would hit, and a reaction would turn it aside.",
            (*options, Option("-", "Take the hit")),
            "0",
        ),
    )
    if picked == "-":
        return None
    guard = guards[int(picked)].as_used_by(target)
    play.apply(Expend(target.id, REACTION))
    guard.pay(play, target)
    if condition := guard.impact(play, target).condition:
        give(play, target, condition)
    return guard
