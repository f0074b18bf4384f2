"""Fills in what a person leaves open in a feat: whom it is aimed at, and whether it is a shot or a blow."""

from itertools import filterfalse
from typing import Any, TypedDict

from ..dice.keyed import KeyedDice
from ..draft import no_such_combatant
from ..geometry import Place, outline
from ..knowledge import Knowledge
from ..model.values import Data, named_in, plain
from ..rules.acts import Act
from ..rules.aiming import is_distant
from ..rules.feat import Feat
from ..rules.fighter import Fighter
from ..rules.play import Play
from ..rules.rulebook import Rulebook
from ..rules.scene import Scene
from .known import known_fight

# An area is tried on this many of the nearest foes, to find one where it spares the actor's side.
_TARGETS_TRIED = 12


class Aim(TypedDict):
    feat: Data
    # Whom the feat is meant for, best first.
    candidates: list[str]
    # For an act with an area: its outline on the board, and whom it would catch now.
    outline: list[Place]
    caught: list[str]


def aim_feat(
    rulebook: Rulebook, knowledge: Knowledge, actor: str, feat: Data | None, target: str | None
) -> Aim:
    """With a `target`, what a click on them means; without, `feat` with its default target. Raises Rejected."""
    fight = known_fight(rulebook, knowledge)
    if any(id not in fight.combatants for id in (actor, target or actor)):
        raise no_such_combatant()
    play: Play[Any, Any] = Play(Scene.of(rulebook, fight), KeyedDice(lambda _: b"").roller(fight))
    aiming = _Aiming(rulebook, play, play.fighter(actor))
    aimed = aiming.at(play.fighter(target), feat) if target else aiming.by_default(feat)
    found = Aim(feat=aimed, candidates=[each.id for each in aiming.candidates(aimed)], outline=[], caught=[])
    act = aiming.read(aimed) if aimed.get("type") == "act" else None
    if isinstance(act, Act) and (area := act.placed(play, aiming.actor)):
        found["outline"] = outline(play.board, area)
        found["caught"] = [each.id for each in act.reached(play, aiming.actor)]
    return found


class _Aiming:
    def __init__(self, rulebook: Rulebook, play: Play[Any, Any], actor: Fighter[Any]) -> None:
        self.rulebook = rulebook
        self.play = play
        self.actor = actor

    def at(self, target: Fighter[Any], chosen: Data | None) -> Data:
        attack = self._attack_on(target)
        feat = chosen or plain(self.actor.feat)
        if not feat:
            # Last round's way of attacking goes on, unless that was a shot and this is a blow or the reverse.
            last = plain(self.actor.last_feat) or {}
            feat = last if all(last.get(key) == attack.get(key) for key in ("type", "mode")) else attack
        return self._turned_on(target, feat) if target in self.candidates(feat) else attack

    def by_default(self, chosen: Data | None) -> Data:
        feat = chosen or {"type": "attack"}
        candidates = self.candidates(feat)
        standing = any(found and not found.out for found in map(self.play.find, named_in(feat)))
        if not candidates or standing or feat.get("at"):
            return feat
        if not chosen:
            return self._attack_on(candidates[0])
        foes = candidates[:_TARGETS_TRIED] if candidates[0].side != self.actor.side else []
        turned = (self._turned_on(each, feat) for each in foes)
        return next(filterfalse(self._catches_a_friend, turned), None) or self._turned_on(candidates[0], feat)

    def _catches_a_friend(self, feat: Data) -> bool:
        """Whether an area takes in the actor, or another of its side."""
        act = self.read(feat) if feat["type"] == "act" else None
        if not (isinstance(act, Act) and act.placed(self.play, self.actor)):
            return False
        return any(each.side == self.actor.side for each in act.reached(self.play, self.actor))

    def candidates(self, feat: Data) -> list[Fighter[Any]]:
        fields = self.rulebook.feat_fields(feat.get("type"))
        if fields.keys().isdisjoint(("target", "targets")):
            return []
        if feat["type"] == "attack":
            return self.play.foes(self.actor)
        unaimed = {"target": self.actor.id} if "target" in fields else {}
        return self.read(feat | unaimed).meant_for(self.play, self.actor)

    def read(self, feat: Data) -> Feat:
        """It need not be fit to declare yet."""
        return self.rulebook.match_feat(feat, self.actor)

    def _turned_on(self, target: Fighter[Any], feat: Data) -> Data:
        if "target" not in self.rulebook.feat_fields(feat["type"]):
            return {key: value for key, value in feat.items() if key != "at"} | {"targets": [target.id]}
        attack = self._attack_on(target)
        if feat["type"] != attack["type"]:
            return feat | {"target": target.id}
        # What merely suited the earlier target gives way to what suits this one.
        earlier = next(filter(None, map(self.play.find, named_in(feat))), None)
        suited = self._attack_on(earlier) if earlier else {}
        chosen = {key: value for key, value in feat.items() if key not in suited or suited[key] != value}
        if chosen.get("mode", attack.get("mode")) != attack.get("mode"):
            attack = {}
        return attack | chosen | {"type": feat["type"], "target": target.id}

    def _attack_on(self, foe: Fighter[Any]) -> Data:
        if attack := self.rulebook.ruleset.usual_attack(self.play, self.actor, foe):
            data: Data = plain(attack)
            return data
        feat = {"type": "attack", "target": foe.id}
        for name, field in self.rulebook.feat_fields("attack").items():
            afar = field.get("x-afar")
            if (
                afar
                and getattr(self.actor.sheet, afar["carrying"])
                and is_distant(self.play, self.actor, foe)
            ):
                feat[name] = afar["value"]
        return feat
