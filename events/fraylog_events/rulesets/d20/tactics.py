"""What a combatant does when it is left to itself."""

from collections.abc import Callable, Iterator

from ...rules import ACTION, MOVE, Feat, Opening, in_reach
from ...rules.acts import aimed_at_foes
from ...rules.aiming import nearest_first
from ...rules.areas import in_cells
from ...rules.reach import cells_apart
from . import blows
from .actions import CloseIn, Dash, Dodge, Escape, StandUp, holds_on
from .acts import D20Act
from .attack import Attack
from .conditions import CHARMED, CONCENTRATING, PRONE, is_down
from .costs import rest_of_routine
from .figures import ATTACK, BONUS_ACTION, LEGENDARY_ACTION, D20Fighter, D20Play
from .ways import gets_there


def usual_attack(play: D20Play, actor: D20Fighter, foe: D20Fighter) -> Attack:
    return _attack_in_reach(play, actor, foe) or Attack(target=foe.id, advance=_is_archer(actor))


def default_turn(look: Callable[[], D20Play], id: str) -> Iterator[Feat]:
    play = look()
    actor = play.fighter(id)
    if actor.has(PRONE):
        yield StandUp()
    costs = {act.cost for act in actor.sheet.acts if act.by_default}
    for cost in ("free", ACTION):
        if cost in costs:
            yield from _acts(look, id, cost)
    if actor.sheet.can_attack:
        yield from _attacks(look, actor)
    elif ACTION in costs:
        yield from _act_from_nearer(look, id)
    if BONUS_ACTION in costs:
        yield from _acts(look, id, BONUS_ACTION)


def _act_from_nearer(look: Callable[[], D20Play], id: str) -> Iterator[Feat]:
    play = look()
    actor = play.fighter(id)
    if play.left(actor, ACTION) and (foe := _victim(play, actor)):
        yield CloseIn(target=foe.id)
        yield from _acts(look, id, ACTION)


def _attacks(look: Callable[[], D20Play], actor: D20Fighter) -> Iterator[Feat]:
    left = None
    # An action may have several blows, and the foe that takes one may fall.
    for _ in range(max(1 + actor.sheet.extra_attacks, len(actor.sheet.multiattack))):
        play = look()
        actor = play.fighter(actor.id)
        before, left = (
            left,
            (play.left(actor, ACTION), play.left(actor, ATTACK) + len(rest_of_routine(play, actor))),
        )
        if not any(left) or left == before or not (foe := _victim(play, actor)):
            break
        if attack := _attack_in_reach(play, actor, foe):
            yield attack
            continue
        if play.board.has_walls and not (holds_on(actor) or _is_archer(actor)):
            yield from _get_round_walls(look, actor, foe)
        else:
            yield from _get_nearer(actor, foe, has_action=bool(left[0]))
        break


def legendary_openings(play: D20Play, ended: D20Fighter) -> list[Opening]:
    """Only the actions that would reach a foe are offered. The GM can take any other by hand."""
    found = []
    for each in play.fighters if play.greatest("legendary_actions") else ():
        if each.sheet.legendary_actions and each.id != ended.id and not each.out:
            acts = [act for act in each.sheet.acts if act.cost == LEGENDARY_ACTION and act.is_hostile]
            aimed = filter(None, [_aimed(play, each, act) for act in acts])
            if feats := {f"{act.name}{' on' * bool(act.targets)}": act for act in aimed}:
                found.append(Opening(each, "A turn has ended. Take a legendary action?", {**feats}))
    return found


def _fair_game(play: D20Play, actor: D20Fighter) -> list[D20Fighter]:
    """The actor's foes, nearest first, without one who has charmed it."""
    charmers = [each.giver for each in actor.conditions if each.name == CHARMED]
    return [each for each in play.foes(actor) if each.id not in charmers]


def _victim(play: D20Play, actor: D20Fighter) -> "D20Fighter | None":
    if actor.conditions and actor.has(CHARMED):
        return next(iter(_fair_game(play, actor)), None)
    return play.nearest_foe(actor)


def _get_nearer(actor: D20Fighter, foe: D20Fighter, *, has_action: bool) -> Iterator[Feat]:
    if holds_on(actor):
        yield Escape()
    elif _is_archer(actor):
        yield Attack(target=foe.id, advance=True)
        return
    elif has_action and actor.sheet.speed:
        yield Dash()
    yield CloseIn(target=foe.id)


def _get_round_walls(look: Callable[[], D20Play], actor: D20Fighter, foe: D20Fighter) -> Iterator[Feat]:
    """A walk may open a line for a shot. One who finds the way held or crowded stays on guard."""
    yield CloseIn(target=foe.id)
    play = look()
    now, foe = play.fighter(actor.id), play.fighter(foe.id)
    if attack := not foe.out and _attack_in_reach(play, now, foe):
        yield attack
    elif play.left(now, MOVE) >= 1 or not play.speed(now):
        yield Dodge()
    else:
        yield Dash()
        yield CloseIn(target=foe.id)


def _is_archer(actor: D20Fighter) -> bool:
    first = actor.sheet.usual_attacks[0]
    return first is not None and not first.is_melee


def _attack_in_reach(play: D20Play, actor: D20Fighter, foe: D20Fighter) -> Attack | None:
    """The usual attack, unless another suits the distance better. None if none can get there in this turn."""
    sheet, apart = actor.sheet, cells_apart(play, actor, foe)
    if apart is None:
        return Attack(target=foe.id)
    usual = blows.attack_or_fists(actor, sheet.usual_attacks[0])
    if usual.is_melee:
        movement = play.left(actor, MOVE) if play.is_turn_of(actor) else 0
        is_near = apart <= max(1, in_cells(play, usual.reach, "ft")) + movement + 0.5
        if is_near and (not play.board.has_walls or gets_there(play, actor, foe, blows.reach_of(usual))):
            return Attack(target=foe.id)
    elif apart <= 1.5 and (by_hand := next((each for each in sheet.attacks if each.is_melee), None)):
        return Attack(target=foe.id, name=by_hand.name)
    for each in (usual, *sheet.attacks):
        if each.range and in_reach(play, actor, foe, blows.shot_of(each, advance=False)):
            return Attack(target=foe.id, name="" if each is usual else each.name)
    return None


def _acts(look: Callable[[], D20Play], id: str, cost: str) -> Iterator[Feat]:
    """The first act of this cost that is marked `by_default` and would do some good."""
    play = look()
    actor = play.fighter(id)
    for act in actor.sheet.acts:
        if act.by_default and act.cost == cost and (aimed := _aimed(play, actor, act)):
            yield aimed
            return


def _aimed(play: D20Play, actor: D20Fighter, act: D20Act) -> D20Act | None:
    if not act.is_ready(actor) or (act.concentration and actor.has(CONCENTRATING)):
        return None
    if act.is_hostile:
        return aimed_at_foes(play, actor, act, _fair_game(play, actor))
    if act.effect != "heal" or act.temporary:
        return None
    if act.on_self:
        return act if 2 * actor.damage >= actor.sheet.hp else None
    fallen = [each for each in play.fighters if each.out and each.side == actor.side and not each.concealed]
    tried = map(act.aimed_at, nearest_first(actor, filter(is_down, fallen)))
    return next((each for each in tried if each.reached(play, actor)), None)
