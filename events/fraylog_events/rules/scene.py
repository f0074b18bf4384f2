"""Turns stored combatants into the typed fighters that rules read."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable
from functools import partial
from itertools import compress
from math import inf
from operator import attrgetter, is_not
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..evolve import apply_effect
from ..geometry import Place
from ..knowledge import has_cover, is_concealed, is_hiding
from ..model.outcomes import Effect, Expend, Shift, Vitals
from ..model.state import Combatant, Fight, Involvement
from .fighter import Fighter
from .gaps import Gaps

if TYPE_CHECKING:
    from .rulebook import Rulebook

_FAR_AWAY = (inf, inf)
# It stands for the earlier state of a combatant that a scene meets for the first time.
_NOBODY: tuple[Combatant, Fighter[Any]] = Combatant("", "", "", {}, Vitals({})), Fighter("", "", None)

# Whom a rule can count. What the players see must not depend on anyone of whom they have had no sign.
OVERT: tuple[Involvement, ...] = ("overt",)
COVERT: tuple[Involvement, ...] = ("covert",)
IN_THE_FIGHT = OVERT + COVERT
EVERYONE: tuple[Involvement, ...] = (*IN_THE_FIGHT, "waiting")

# Places in a lineup, in order, and the centres of those who have them.
Foes: TypeAlias = tuple[list[int], list[Place]]


class Lineup(Struct, frozen=True):
    """The fighters that a rule counts in one state of the fight, with their centres. Both lists are in one order."""

    combatants: dict[str, Combatant]
    fighters: list[Fighter[Any]]
    centres: list[Place]
    # The y of each centre and its place in those lists, sorted.
    downwards: list[tuple[float, int]]
    # Where in the first two each is.
    places: dict[str, int]
    # No token is wider.
    widest: float
    # By side, what `Scene.foes_of` has found.
    foes: dict[str, Foes]
    # By field, what `Play.greatest` has found on the sheets.
    greatest: dict[str, Any]

    def around(self, place: Place, cells: float, off_board: bool = False) -> list[Fighter[Any]]:
        """See `Play.around`."""
        (x, y), most = place, cells + self.widest / 2
        left, right, centres = x - most, x + most, self.centres
        first, last = bisect_left(self.downwards, (y - most,)), bisect_left(self.downwards, (y + most, inf))
        near = [each for _, each in self.downwards[first:last] if left <= centres[each][0] <= right]
        if off_board:
            near += [each for _, each in self.downwards[bisect_left(self.downwards, (inf,)) :]]
        return list(map(self.fighters.__getitem__, sorted(near)))


class Scene(Struct):
    """One state of a fight. `after` gives the next, which shares all that did not change."""

    rulebook: "Rulebook"
    fight: Fight
    options: Any
    is_played: Callable[[str], bool]
    gaps: Gaps
    _has_cover: bool
    # The latest fighters and lineups that any scene on this board has made.
    _known: dict[str, tuple[Combatant, Fighter[Any]]]
    _lineups: dict[tuple[Involvement, ...], Lineup]

    @classmethod
    def of(
        cls, rulebook: "Rulebook", fight: Fight, is_played: Callable[[str], bool] = lambda _: False
    ) -> "Scene":
        options, gaps = rulebook.options(fight.options), Gaps(fight.board)
        return cls(rulebook, fight, options, is_played, gaps, has_cover(fight), {}, {})

    def after(self, fight: Fight) -> "Scene":
        was = self.fight
        if fight is was:
            return self
        if fight.board is not was.board or fight.options is not was.options:
            return Scene.of(self.rulebook, fight, self.is_played)
        return Scene(
            self.rulebook,
            fight,
            self.options,
            self.is_played,
            self.gaps,
            self._has_cover,
            self._known,
            self._lineups,
        )

    def with_effects(self, effects: Iterable[Effect]) -> "Scene":
        """As it would be after the effects, with vitals derived again."""
        combatants, turns = self.fight.combatants, self.fight.turns
        changed: dict[str, Combatant] = {}
        for effect in effects:
            if type(effect) is Expend:
                turns = turns and turns.after_using(effect.target, effect.kind, effect.amount)
            elif target := changed.get(effect.target) or combatants.get(effect.target):
                changed[effect.target] = apply_effect(target, effect)
        if not changed and turns is self.fight.turns:
            return self
        for id, each in changed.items():
            changed[id] = replace(each, vitals=self.rulebook.assess(self.fighter(each), self.fight.options))
        return self.after(replace(self.fight, combatants=combatants | changed, turns=turns))

    def with_shifts(self, shifts: Iterable[Shift]) -> "Scene":
        """A token's place has no bearing on its vitals."""
        combatants = self.fight.combatants
        moved = {each.target: apply_effect(combatants[each.target], each) for each in shifts}
        return self.after(replace(self.fight, combatants=combatants | moved)) if moved else self

    def lineup(self, among: tuple[Involvement, ...]) -> Lineup:
        """Those in plain sight come first, so that one of them rolls for a side and the dice can be shown."""
        latest = self._lineups.get(among)
        if latest is None or latest.combatants is not self.fight.combatants:
            latest = self._lineups[among] = (latest and self._mended(latest)) or self._lined_up(among)
        return latest

    def foes_of(self, side: str, overt: Lineup) -> Foes:
        """The places in the lineup of those of other sides who stand and are not concealed, and their centres.

        Sight binds only the sides that look: the GM's monsters find their foes where no player sees them.
        """
        if side not in overt.foes:
            fight, fighters, seen = self.fight, overt.fighters, self.fight.board.seen.get(side)
            found = [place for place, each in enumerate(fighters) if each.side != side and not each.out]
            if not fight.board.sight:
                found = [place for place in found if not fighters[place].concealed]
            else:
                is_lost = partial(is_concealed, sides=[side]) if seen and seen.eyes else is_hiding
                found = [place for place in found if not is_lost(fight, fight.combatants[fighters[place].id])]
            overt.foes[side] = found, [overt.centres[place] for place in found]
        return overt.foes[side]

    def fighter(self, combatant: Combatant) -> Fighter[Any]:
        id, rulebook = combatant.id, self.rulebook
        was, old = self._known.get(id) or _NOBODY
        if was is combatant:
            return old
        at, half, feat, last_feat = combatant.at, combatant.size / 2, combatant.feat, combatant.last_feat
        fighter = Fighter(
            id,
            combatant.side,
            old.sheet if combatant.sheet is was.sheet else rulebook.sheet(combatant.sheet),
            combatant.wounds,
            combatant.conditions,
            combatant.slots,
            combatant.vitals.stats,
            combatant.out,
            None if at is None else (at[0] + half, at[1] + half),
            combatant.size,
            combatant.facing,
            is_concealed(self.fight, combatant) if self._has_cover else combatant.hidden,
            old.feat if feat is was.feat else rulebook.feat(feat) if feat else None,
            old.last_feat if last_feat is was.last_feat else rulebook.feat(last_feat) if last_feat else None,
            combatant.initiative,
            combatant.spent,
            combatant.elevation,
            combatant.playable or self.is_played(id),
        )
        self._known[id] = (combatant, fighter)
        return fighter

    def _lined_up(self, among: tuple[Involvement, ...]) -> Lineup:
        combatants = self.fight.combatants
        found = [self.fighter(each) for each in combatants.values() if each.involvement in among]
        found.sort(key=attrgetter("concealed"))
        centres = [each.centre or _FAR_AWAY for each in found]
        places = {each.id: place for place, each in enumerate(found)}
        downwards = sorted([(y, place) for place, (_, y) in enumerate(centres)])
        widest = max([1.0, *map(attrgetter("size"), found)])
        return Lineup(combatants, found, centres, downwards, places, widest, {}, {})

    def _mended(self, old: Lineup) -> Lineup | None:
        """With those replaced who have changed, so that a step costs the same in a fight of any size.

        None if the lineup now has other members, another order, another sheet or a wider token.
        """
        combatants = self.fight.combatants
        if len(combatants) != len(old.combatants):
            return None
        before, now = old.combatants.values(), combatants.values()
        fighters, centres, foes = old.fighters.copy(), old.centres.copy(), old.foes.copy()
        downwards = old.downwards
        for each in compress(now, map(is_not, before, now)):
            was, place = old.combatants.get(each.id), old.places.get(each.id)
            if was is None or was.involvement != each.involvement or was.sheet is not each.sheet:
                return None
            if place is not None:
                earlier, fighter = fighters[place], self.fighter(each)
                if fighter.concealed != earlier.concealed or fighter.size > old.widest:
                    return None
                if fighter.out != earlier.out or fighter.side != earlier.side or self.fight.board.sight:
                    foes.clear()
                elif fighter.centre != earlier.centre:
                    foes = {side: _moved(found, place, fighter) for side, found in foes.items()}
                centre = fighter.centre or _FAR_AWAY
                if centre != centres[place]:
                    downwards = downwards.copy()
                    del downwards[bisect_left(downwards, (centres[place][1], place))]
                    insort(downwards, (centre[1], place))
                fighters[place], centres[place] = fighter, centre
        return Lineup(combatants, fighters, centres, downwards, old.places, old.widest, foes, old.greatest)


def _moved(foes: Foes, place: int, fighter: Fighter[Any]) -> Foes:
    """With the new centre of the fighter at this place in the lineup, if it is one of them."""
    places, centres = foes
    index = bisect_left(places, place)
    if places[index : index + 1] == [place]:
        centres = centres.copy()
        centres[index] = fighter.centre or _FAR_AWAY
    return places, centres
