"""What a feat is likely to do to its target."""

from collections import defaultdict
from functools import reduce
from typing import Any

import msgspec
from msgspec.structs import replace

from ..dice.keyed import KeyedDice
from ..draft import Draft, Mint, no_such_combatant
from ..errors import Invalid
from ..evolve import apply_effect
from ..model.outcomes import Effect, Harm, Outcome
from ..model.state import Fight
from ..model.values import Data, named_in, plain
from ..rules.feat import Aimed, Feat
from ..rules.play import Play
from ..rules.rulebook import Rulebook
from ..rules.scene import Scene
from ..views import Knowledge
from .cases import EveryCase
from .known import known_fight


class Odds(msgspec.Struct, frozen=True):
    """`out` and `damage` are about the feat's first target, or its actor if it names nobody."""

    # The feat hits, succeeds or is simply done.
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
    if isinstance(feat, Aimed) and fight.combatants[feat.target].out:
        raise Invalid("", "That target is already out of the fight.")
    draft.bring_in(actor)
    return _weigh(rulebook, _about_to(draft.fight, actor, feat), actor, named or [actor], strangers)


def _about_to(fight: Fight, actor: str, feat: Feat) -> Fight:
    declared = replace(fight.combatants[actor], feat=plain(feat))
    others = {id: attempted for id, attempted in fight.acted.items() if id != actor}
    return replace(fight, combatants=fight.combatants | {actor: declared}, acted=others)


def _weigh(
    rulebook: Rulebook, fight: Fight, actor: str, targets: list[str], strangers: set[str]
) -> Odds | None:
    # A rule writes a card for each target, and may look at every combatant.
    cases = EveryCase(work_of_a_run=25 + 20 * len(targets) + len(fight.combatants))
    scene, target = Scene(rulebook, fight), targets[0]
    fighter = scene.fighter(fight.combatants[actor])

    def attempt() -> tuple[Outcome, ...]:
        assert fighter.feat
        play: Play[Any, Any] = Play(scene, cases)
        return play.attempt(fighter, fighter.feat)

    hit = out = total = 0.0
    damage: dict[int, float] = defaultdict(float)
    # Many cases have the same effects. A slot's value cannot be hashed, so they go by their encoding.
    aftermaths: dict[bytes, tuple[int, bool]] = {}
    for outcomes, chance in cases.results(attempt):
        if strangers and not strangers.isdisjoint([*cases.involved, *(each.target for each in outcomes)]):
            return None
        effects = [effect for outcome in outcomes for effect in outcome.effects if effect.target == target]
        key = msgspec.msgpack.encode(effects)
        if key not in aftermaths:
            aftermaths[key] = _aftermath(rulebook, fight, target, effects)
        amount, falls = aftermaths[key]
        total += chance
        damage[amount] += chance
        if falls:
            out += chance
        if outcomes and outcomes[0].result in ("hit", "success", "done"):
            hit += chance
    # Dividing by the total, which is 1 but for rounding, makes a certainty exactly 1.
    return Odds(
        hit / total, out / total, tuple((amount, damage[amount] / total) for amount in sorted(damage))
    )


def _aftermath(rulebook: Rulebook, fight: Fight, target: str, effects: list[Effect]) -> tuple[int, bool]:
    """The harm in `effects`, and whether they take a standing target out."""
    before = fight.combatants[target]
    after = reduce(apply_effect, effects, before)
    vitals = rulebook.ruleset.assess(Scene(rulebook, fight).fighter(after), rulebook.options(fight.options))
    amount = sum(effect.wound.amount for effect in effects if isinstance(effect, Harm))
    return amount, not before.out and bool(replace(after, vitals=vitals).out)
