"""A decision in the making: the events so far, and the fight that they lead to."""

import hmac
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import chain, filterfalse
from operator import attrgetter
from string import ascii_letters, digits
from typing import Any, Protocol

from .dice.entered import EnteredFaces
from .errors import Invalid, Rejected
from .evolve import evolve
from .geometry import Way
from .knowledge import is_concealed
from .model import events as e
from .model.commands import FightCommand
from .model.outcomes import Afflict, Expend, Harm, Outcome, Relieve, Shift
from .model.state import Combatant, Fight, Involvement, Phase, Rank
from .model.values import Data, named_in
from .prompts import Prompts
from .rules.acts import Act
from .rules.conditions import end_on_harm, end_with_givers
from .rules.feat import Aimed, Feat
from .rules.fighter import Fighter
from .rules.impact import areas_entered, meet_areas, remain_in_areas
from .rules.play import Play, Roller
from .rules.rulebook import Rulebook
from .rules.scene import COVERT, OVERT, Scene

MAX_AREAS = 100
MAX_CAUGHT_IN_A_ROUND = 5000

_target_of, _involvement_of = attrgetter("target"), attrgetter("involvement")

_WHEN = {
    "setup": "before the fight starts",
    "explore": "before a fight starts",
    "declare": "before initiative is rolled",
    "resolve": "once initiative is rolled",
    "over": "after the fight has ended",
}


def no_such_combatant() -> Rejected:
    """The one answer for an id that is unknown and for one that is hidden."""
    return Rejected("not_found", "There is no such combatant.")


class Dice(Protocol):
    def roller(self, fight: Fight, prompts: Prompts) -> Roller: ...


class Mint:
    """Short opaque ids: the `recorded` ones first, then hashes, so that a preview mints what its amend will."""

    def __init__(self, seed: bytes, occasion: object, recorded: Sequence[str] = ()) -> None:
        self.minted: list[str] = []
        self._seed = seed
        self._occasion = occasion
        self._recorded = recorded
        self._tries = 0

    def next(self, taken: Container[str]) -> str:
        count = len(self.minted)
        id = self._recorded[count] if count < len(self._recorded) else self._hash()
        while id in taken or id in self.minted:
            id = self._hash()
        self.minted.append(id)
        return id

    def _hash(self) -> str:
        self._tries += 1
        first, *rest = hmac.digest(self._seed, f"id|{self._occasion}|{self._tries}".encode(), "sha256")[:4]
        # A letter first: JavaScript reorders object keys that look like numbers.
        return ascii_letters[first % 52] + "".join([(ascii_letters + digits)[byte % 62] for byte in rest])


class Draft:
    def __init__(
        self,
        fight: Fight,
        rulebook: Rulebook,
        dice: Dice,
        mint: Mint,
        is_played: Callable[[str], bool] = lambda _: False,
        entered: EnteredFaces | None = None,
    ) -> None:
        self.fight = fight
        self.rulebook = rulebook
        self.dice = dice
        self.mint = mint
        # Whether a player runs a combatant.
        self.is_played = is_played
        self.prompts = Prompts(fight.pause, entered)
        self.events: list[e.Event] = []
        # A command that is to follow the one in hand in the same entry, and that may wait by itself.
        self.sequel: FightCommand | None = None
        # The fight for which sight was last worked out.
        self.looked_at = fight
        self._scene: Scene | None = None
        self._order: tuple[dict[str, Rank], list[str]] = {}, []

    def emit(self, event: e.FightEvent) -> None:
        self.events.append(event)
        self.fight = evolve(self.fight, event)

    def bookmark(self) -> Callable[[], None]:
        """Returns a function that takes back all that is emitted from now on."""
        fight, looked_at, emitted = self.fight, self.looked_at, len(self.events)

        def go_back() -> None:
            self.fight, self.looked_at = fight, looked_at
            del self.events[emitted:]

        return go_back

    def combatant(self, id: str) -> Combatant:
        combatant = self.fight.combatants.get(id)
        if combatant is None:
            raise no_such_combatant()
        return combatant

    def yet_to_act(self) -> Iterator[str]:
        """By rank, and then in order of joining. One sorting serves for as long as the ranks stay as they are."""
        ranks = self.fight.ranks
        if ranks is not self._order[0]:
            self._order = (
                ranks,
                sorted(filter(ranks.__contains__, self.fight.combatants), key=ranks.__getitem__),
            )
        return filterfalse(self.fight.acted.__contains__, self._order[1])

    def require(self, doing: str, *phases: Phase) -> None:
        if self.fight.phase not in phases:
            raise self.too_soon_or_late(doing)

    def too_soon_or_late(self, doing: str) -> Rejected:
        return Rejected("wrong_phase", f"You cannot {doing} {_WHEN[self.fight.phase]}.")

    def is_unseen(self, combatant: Combatant) -> bool:
        """Whether no player can see the combatant."""
        return is_concealed(self.fight, combatant) and not self.is_played(combatant.id)

    def are_unseen(self, ids: Iterable[str]) -> bool:
        """Whether some of them are there, and no player can see any."""
        found = [self.fight.combatants[id] for id in ids if id in self.fight.combatants]
        return bool(found) and all(map(self.is_unseen, found))

    def bring_in(self, id: str) -> None:
        combatant = self.combatant(id)
        if combatant.involvement == "waiting" and not combatant.out:
            self.emit(e.Involved((id,), "covert" if self.is_unseen(combatant) else "overt"))

    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = Scene.of(self.rulebook, self.fight, self.is_played)
        elif self._scene.fight is not self.fight:
            self._scene = self._scene.after(self.fight)
        return self._scene

    def fighter(self, id: str) -> Fighter[Any]:
        return self.scene().fighter(self.combatant(id))

    def play(self, among: tuple[Involvement, ...] = OVERT) -> Play[Any, Any]:
        """`among` says who is in `play.fighters`, until a feat is attempted."""
        prompts = self.prompts
        answer = prompts.answer if prompts.interview else None
        return Play(self.scene(), self.dice.roller(self.fight, prompts), answer, among)

    def read_feat(self, actor: str, data: Data, *, by_player: bool = False) -> Feat:
        """Raises Rejected unless the feat is well formed and everyone whom it names is there."""
        fighter = self.fighter(actor)
        for id in named_in(data):
            self.combatant(id)
        feat = self.rulebook.read_feat(data, fighter, self.fight.options, by_player=by_player)
        if isinstance(feat, Aimed) and self.combatant(feat.target).id == actor:
            raise Invalid("target", "must be someone else.")
        if not self.has_room_for(actor, feat):
            raise Rejected("too_large", "This fight has too many areas, declared or lasting, for one more.")
        return feat

    def check_target(self, feat: Feat) -> None:
        if isinstance(feat, Aimed) and not self.rulebook.ruleset.can_be_harmed(self.fighter(feat.target)):
            raise Invalid("", "That target is already out of the fight.")

    def has_room_for(self, actor: str, feat: Feat) -> bool:
        """Each area may write a line for every combatant, and a whole round can be one entry."""
        if not isinstance(feat, Act) or feat.area == "none":
            return True
        combatants = self.fight.combatants
        declared = [
            id for id, each in combatants.items() if each.feat and each.feat.get("area", "none") != "none"
        ]
        count = len(self.fight.areas) + len({actor, *declared})
        return count <= min(MAX_AREAS, MAX_CAUGHT_IN_A_ROUND // len(combatants))

    def apply(self, outcomes: tuple[Outcome, ...], *, by_gm: bool = False) -> None:
        """Records outcomes from outside anyone's turn, with all that follows from them."""
        if outcomes:
            before = self.fight
            self.emit(e.RulesApplied(outcomes, by_gm))
            self.follow_up(before, outcomes)

    def follow_up(self, before: Fight, outcomes: Sequence[Outcome]) -> None:
        """Emits all that follows from outcomes that have been emitted since `before`."""
        touched: dict[str, None] = {}
        harmed: dict[str, None] = {}
        shifted: dict[str, None] = {}
        may_lapse = False
        for outcome in outcomes:
            self._note_contact(outcome)
            for effect in outcome.effects:
                kind = type(effect)
                if kind is not Expend:
                    touched[effect.target] = None
                if kind is Harm:
                    harmed[effect.target] = None
                elif kind is Shift:
                    shifted[effect.target] = None
                elif kind is Afflict or kind is Relieve:
                    may_lapse = True
        if not touched:
            return
        self.reassess(before, touched)
        for id in harmed:
            if id in before.combatants and (held := before.combatants[id].conditions):
                play = self.play()
                end_on_harm(play, play.fighter(id), held)
                self.apply(play.collect())
        if may_lapse:
            self.end_what_has_lapsed()
        if self.fight.areas:
            for id in shifted:
                if id in before.combatants and id in self.fight.combatants:
                    self.enter_areas(id, _way_between(before.combatants[id], self.fight.combatants[id]))

    def enter_areas(self, id: str, way: Way) -> None:
        """Lets lasting areas work on a combatant that has come along this way, or has landed at its one place."""
        play = self.play()
        fighter = play.fighter(id)
        if way[1:]:
            meet_areas(play, fighter, [area for _, area in areas_entered(play, fighter, way)])
        else:
            remain_in_areas(play, fighter)
        self.apply(play.collect())

    def upkeep(self, ids: Iterable[str]) -> None:
        """One round of conditions, lasting areas and recharges, for those of `ids` who are in the fight."""
        for id in list(ids):
            each = self.fight.combatants[id]
            if (
                each.conditions or each.spent or self.fight.areas or each.vitals.needs_upkeep
            ) and each.involvement != "waiting":
                play = self.play()
                self.rulebook.ruleset.upkeep(play, play.fighter(id))
                self.apply(play.collect(id))

    def reassess(self, before: Fight, ids: Iterable[str]) -> None:
        """Derives the vitals of `ids` again, and lets the rules answer for those who have fallen since `before`."""
        fallen = []
        for id in ids:
            if (now := self.fight.combatants.get(id)) is None:
                continue
            vitals = self.rulebook.assess(self.fighter(id), self.fight.options)
            if vitals is not now.vitals and vitals != now.vitals:
                self.emit(e.Assessed(id, vitals))
                now = self.fight.combatants[id]
            if now.out and id in before.combatants and not before.combatants[id].out:
                self.emit(e.Fell(id, now.out, is_concealed(self.fight, now)))
                fallen.append(now)
        if fallen:
            self.after_fall(fallen)

    def end_what_has_lapsed(self) -> None:
        """Ends the conditions and areas that their givers no longer keep up."""
        fight = self.fight
        held = chain.from_iterable(map(attrgetter("conditions"), fight.combatants.values()))
        if fight.areas or any(map(attrgetter("ends_with_giver"), held)):
            play = self.play()
            end_with_givers(play)
            self.apply(play.collect())

    def after_fall(self, fallen: Sequence[Combatant]) -> None:
        """The rules answer for the overt and the covert apart, so that neither's losses show in the other."""
        self.end_what_has_lapsed()
        if not self.fight.is_under_way:
            return
        for among in (OVERT, COVERT):
            if fighters := [self.scene().fighter(each) for each in fallen if each.involvement in among]:
                play = self.play(among)
                self.rulebook.ruleset.after_fall(play, fighters)
                self.apply(play.collect(fighters[0].id))

    def end_round(self) -> None:
        """Runs the rules for the end of a round, for the overt and the covert apart."""
        for among in (OVERT, COVERT):
            if among is OVERT or "covert" in map(_involvement_of, self.fight.combatants.values()):
                play = self.play(among)
                self.rulebook.ruleset.end_round(play)
                self.apply(play.collect())

    def _note_contact(self, outcome: Outcome) -> None:
        """Whoever is acted on by another is in the fight. Whoever acts on someone in sight is so openly."""
        combatants = self.fight.combatants
        actor = combatants.get(outcome.actor)
        if actor is None:
            return
        for id in (outcome.target or "", *map(_target_of, outcome.effects)):
            other = combatants.get(id)
            if other is None or other is actor:
                continue
            if other.involvement == "waiting":
                self.bring_in(other.id)
            if actor.involvement != "overt" and not self.is_unseen(other):
                self.emit(e.Involved((actor.id,), "overt"))
                return


def _way_between(was: Combatant, now: Combatant) -> Way:
    half = now.size / 2
    return tuple(filter(None, [was.centre, *[(x + half, y + half) for x, y in now.via], now.centre]))
