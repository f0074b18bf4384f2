"""The Attack action, and the opportunity attack."""

from collections.abc import Sequence
from math import dist
from typing import Annotated, Any, Self

from ...rules import Blow, Cost, Invalid, Opening, Outcome, Strike, Way, about
from ...rules.areas import in_cells
from ...rules.reach import Shot, way_until_it_leaves
from . import blows
from .conditions import CHARMED, DISENGAGED, READY
from .costs import A_REACTION, an_action, an_attack, blow_with, for_blows, for_routine, rest_of_routine
from .figures import ATTACK, REACTION, D20Attack, D20Fighter, D20Play, Edge


class _Blows(Strike, frozen=True, kw_only=True):
    edge: Annotated[
        Edge,
        about("For a reason that the sheets and the board do not show.", title="Advantage", advanced=True),
    ] = "none"

    def checked(self, actor: D20Fighter, options: Any) -> Self:
        if not actor.sheet.can_attack:
            raise Invalid("", "This combatant has no attacks.")
        return super().checked(actor, options)

    def shot_of(self, play: D20Play, actor: D20Fighter, attack: Any) -> Shot | None:
        return attack and blows.shot_of(attack, advance=self.advance)

    def strike(self, play: D20Play, actor: D20Fighter, blow: Blow) -> None:
        blows.strike(play, actor, blow.target, blows.attack_or_fists(actor, blow.attack), self.edge)


class Attack(_Blows, frozen=True, kw_only=True):
    """Strike or shoot. With a name it is one blow, and without, all that the action has left."""

    def blows(self, play: D20Play, actor: D20Fighter) -> tuple[Any, ...]:
        attacks = self.attacks_on(actor.sheet)
        if len(attacks) == 1:
            return attacks
        if not play.is_turn_of(actor):
            return attacks[:1] if actor.has(READY) else attacks
        if self._is_routine(play, actor):
            return tuple(map(actor.sheet.attack_named, rest_of_routine(play, actor))) or attacks
        return attacks[-int(play.left(actor, ATTACK)) :]

    def cost_now(self, play: D20Play, actor: D20Fighter) -> Cost | None:
        if not self._is_routine(play, actor):
            return an_attack(play, actor, can_follow=bool(actor.sheet.extra_attacks))
        rest = [each for each in rest_of_routine(play, actor) if self.name in ("", each)]
        return Cost(blow_with(rest[0])) if rest else an_action(play, actor)

    def spending(
        self, play: D20Play, actor: D20Fighter, cost: Cost, outcomes: Sequence[Outcome]
    ) -> Sequence[Cost]:
        sheet = actor.sheet
        if cost == A_REACTION or not (sheet.multiattack or sheet.extra_attacks):
            return (cost,)
        struck = sum([each.form == "card" and each.result in ("hit", "miss") for each in outcomes])
        if not self._is_routine(play, actor):
            return for_blows(cost, struck, 1 + sheet.extra_attacks)
        names = [self.name] if self.name else rest_of_routine(play, actor) or sheet.multiattack
        return for_routine(cost, names[:struck], sheet.multiattack)

    def _is_routine(self, play: D20Play, actor: D20Fighter) -> bool:
        """An action that was begun with extra attacks goes on with those, whatever the weapon."""
        routine = actor.sheet.multiattack
        is_free_choice = actor.sheet.extra_attacks and play.left(actor, ATTACK)
        return bool(routine) and (not self.name or self.name in routine) and not is_free_choice


class OpportunityAttack(_Blows, frozen=True, kw_only=True):
    """One blow by hand, as a reaction. A foe who leaves your reach offers one by itself."""

    def attacks_on(self, sheet: Any) -> tuple[Any, ...]:
        return (sheet.attack_named(self.name) or next(iter(_by_hand(sheet.attacks)), None),)

    def shot_of(self, play: D20Play, actor: D20Fighter, attack: Any) -> Shot | None:
        return attack and blows.reach_of(attack)

    def cost_now(self, play: D20Play, actor: D20Fighter) -> Cost | None:
        return None if play.is_turn_of(actor) else A_REACTION


def opportunities(play: D20Play, mover: D20Fighter, way: Way) -> list[Opening]:
    """For each foe whose reach the mover leaves. That is the reach of the foe's first attack by hand."""
    if (
        not play.options.opportunity_attacks
        or "flyby" in mover.sheet.features
        or mover.has(DISENGAGED)
        or mover.has("Invisible")
    ):
        return []
    reach = max(1, in_cells(play, play.greatest("longest_reach"), "ft"))
    found = []
    for guard in play.around(way[0], sum(map(dist, way, way[1:])) + reach + mover.size):
        if guard.side == mover.side or guard.out or not guard.sheet.can_attack:
            continue
        attacks = (
            _by_hand(guard.sheet.attacks) if guard.sheet.attacks else [blows.attack_or_fists(guard, None)]
        )
        so_far = attacks and way_until_it_leaves(play, guard, blows.reach_of(attacks[0]), mover, way)
        if so_far and play.left(guard, REACTION) and not guard.has("Blinded"):
            feats = {
                f"Strike with {each.name} at": OpportunityAttack(target=mover.id, name=each.name)
                for each in attacks
                if each.reach >= attacks[0].reach
            }
            prompt = "A foe is leaving your reach. An opportunity attack takes your reaction."
            found.append(Opening(guard, prompt, {**feats}, so_far, passes=guard.has(CHARMED)))
    return found


def _by_hand(attacks: Sequence[D20Attack]) -> list[D20Attack]:
    return [each for each in attacks if each.is_melee]
