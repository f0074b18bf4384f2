"""What a feat is likely to do to its target."""

from collections import defaultdict
from collections.abc import Hashable
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..dice.keyed import KeyedDice
from ..draft import Draft, Mint, no_such_combatant
from ..geometry.layout import corner_at
from ..model.events import Moved
from ..model.outcomes import Harm, Outcome
from ..model.state import Fight
from ..model.values import Data, named_in, plain
from ..rules.acts import Act
from ..rules.attacks import Stage
from ..rules.feat import Feat
from ..rules.play import Play
from ..rules.rulebook import Rulebook
from ..rules.scene import Scene
from ..rules.stages import approach_of
from ..views import Knowledge
from .cases import EveryCase
from .known import known_fight


class Odds(msgspec.Struct, frozen=True):
    """`out` and `damage` are about the feat's first target, or the first whom it reaches if it names nobody."""

    # The feat hits, succeeds or is simply done. Of a routine, some blow does; with a save, the save fails.
    hit: float
    out: float
    # Each amount of harm, 0 included, with its chance, from the least up.
    damage: tuple[tuple[int, float], ...]


def feat_odds(rulebook: Rulebook, knowledge: Knowledge, actor: str, data: Data) -> Odds | None:
    """The odds if the feat were attempted now, on default choices, as far as `knowledge` can tell.

    None if it involves someone whose sheet is secret. Raises Rejected: as `declare` does for a feat that cannot
    be tried, and `too_large` for one with too many outcomes.
    """
    fight = known_fight(rulebook, knowledge)
    named = named_in(data)
    if any(id not in fight.combatants for id in (actor, *named)):
        raise no_such_combatant()
    strangers = {id for id in fight.combatants if not knowledge.knows(id)}
    if not strangers.isdisjoint((actor, *named)):
        return None
    draft = Draft(fight, rulebook, KeyedDice(lambda _: b""), Mint(b"", ""))
    feat = draft.read_feat(actor, data)
    draft.check_target(feat)
    draft.bring_in(actor)
    play = draft.play()
    if play.is_turn_of(play.fighter(actor)) and (way := approach_of(play, play.fighter(actor), feat)):
        draft.emit(Moved(actor, corner_at(way[-1], fight.combatants[actor].size)))
    return _weigh(rulebook, _about_to(draft.fight, actor, feat), actor, strangers)


def _about_to(fight: Fight, actor: str, feat: Feat) -> Fight:
    declared = replace(fight.combatants[actor], feat=plain(feat))
    others = {id: attempted for id, attempted in fight.acted.items() if id != actor}
    return replace(fight, combatants=fight.combatants | {actor: declared}, acted=others)


class _Branch(NamedTuple):
    """One way in which the stages so far can have gone."""

    scene: Scene
    # See `_state_of`.
    state: bytes
    hit: bool
    harm: int
    chance: float


def _weigh(rulebook: Rulebook, fight: Fight, actor: str, strangers: set[str]) -> Odds | None:
    """Stages are weighed one after the other, and branches that have come to the same go on as one."""
    scene = Scene.of(rulebook, fight)
    # A rule may look at every combatant.
    cases = EveryCase(work_of_a_run=45 + len(fight.combatants))
    play: Play[Any, Any] = Play(scene, cases)
    fighter = play.fighter(actor)
    feat = fighter.feat
    assert feat
    reached = [each.id for each in feat.reached(play, fighter)] if isinstance(feat, Act) else []
    target = next(iter([*named_in(plain(feat)), *reached]), actor)
    if target in strangers:
        return None
    branches = [_Branch(scene, b"", False, 0, 1.0)]
    known: dict[tuple[Hashable, bytes], list[_Branch] | None] = {}
    for place, stage in enumerate(rulebook.ruleset.stages_of(play, fighter, feat)):
        if stage.targets and target not in stage.targets:
            continue
        merged: list[_Branch] = []
        for branch in branches:
            if (key := (stage.kind or place, branch.state)) not in known:
                known[key] = _ways_on(branch.scene, cases, actor, stage, target, strangers)
            if (ways := known[key]) is None:
                return None
            cases.spend(2 * len(ways))
            merged += [
                _Branch(scene, state, branch.hit or hit, branch.harm + harm, branch.chance * chance)
                for scene, state, hit, harm, chance in ways
            ]
        branches = _merged(merged)
    return _sum_up(branches, target, was_out=bool(fight.combatants[target].out))


def _ways_on(
    scene: Scene, cases: EveryCase, actor: str, stage: Stage, target: str, strangers: set[str]
) -> list[_Branch] | None:
    """All that one stage can make of a scene. None if it involves a stranger."""
    ways = []
    # Many cases have the same effects. A slot's value cannot be hashed, so they go by their encoding.
    seen: dict[bytes, tuple[Scene, bytes]] = {}
    for outcomes, chance in cases.results(partial(_run, scene, cases, actor, stage, target)):
        if strangers and not strangers.isdisjoint([*cases.involved, *(each.target for each in outcomes)]):
            return None
        effects = [effect for each in outcomes for effect in each.effects if effect.target in (actor, target)]
        if (key := msgspec.msgpack.encode(effects)) not in seen:
            after = scene.with_effects(effects)
            seen[key] = after, _state_of(after.fight, actor, target)
        harm = sum(
            [each.wound.amount for each in effects if isinstance(each, Harm) and each.target == target]
        )
        # A routine's blow that goes to another target comes here only in case that one has fallen.
        elsewhere = bool(stage.targets) and all(each.target != target for each in outcomes)
        ways.append(_Branch(*seen[key], not elsewhere and _hits(outcomes, target), harm, chance))
    return _merged(ways)


def _merged(branches: list[_Branch]) -> list[_Branch]:
    scenes: dict[bytes, Scene] = {}
    chances: dict[tuple[bytes, bool, int], float] = defaultdict(float)
    for scene, state, hit, harm, chance in branches:
        scenes[state] = scene
        chances[state, hit, harm] += chance
    return [_Branch(scenes[key[0]], *key, chance) for key, chance in chances.items()]


def _run(scene: Scene, cases: EveryCase, actor: str, stage: Stage, target: str) -> tuple[Outcome, ...]:
    play: Play[Any, Any] = Play(scene, cases, focus=target)
    fighter = play.fighter(actor)
    assert fighter.feat
    # In its own turn, the actor has closed in already.
    return play.attempt(fighter, fighter.feat, [stage], may_move=not play.is_turn_of(fighter))


def _state_of(fight: Fight, *ids: str) -> bytes:
    """All that later stages can depend on. Wounds count through their sum and the stats that they give."""
    found = [fight.combatants[id] for id in ids]
    return msgspec.msgpack.encode(
        [
            (each.vitals.stats, each.out, each.conditions, each.modifiers, each.slots, each.at, harm)
            for each in found
            for harm in [sum([wound.amount for wound in each.wounds])]
        ]
    )


def _hits(outcomes: tuple[Outcome, ...], target: str) -> bool:
    """The first card tells, unless it names nobody and leaves the target to a line."""
    if outcomes and outcomes[0].target is None:
        outcomes = (
            tuple([each for each in outcomes if each.form == "line" and each.target == target]) or outcomes
        )
    return bool(outcomes) and outcomes[0].result in ("hit", "success", "done")


def _sum_up(branches: list[_Branch], target: str, *, was_out: bool) -> Odds:
    # Dividing by the total, which is 1 but for rounding, makes a certainty exactly 1.
    total = sum(each.chance for each in branches)
    hit = sum(each.chance for each in branches if each.hit)
    out = 0 if was_out else sum(each.chance for each in branches if each.scene.fight.combatants[target].out)
    damage: dict[int, float] = defaultdict(float)
    for each in branches:
        damage[each.harm] += each.chance
    return Odds(
        hit / total, out / total, tuple((amount, damage[amount] / total) for amount in sorted(damage))
    )
