"""Named attacks, routines of them, and riders."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..errors import Invalid
from ..model.conditions import Notation
from ..model.outcomes import Harm, Outcome, Term
from ..model.text import filled_line
from ..model.values import Label, Name
from .feat import Aimed
from .fields import FEW_DICE, Catalogue, CombatantId, Record, about, check_notation, offering
from .fighter import Fighter
from .impact import Rider
from .reach import HOUSE_RANGE_M, Shot, get_at, in_reach

if TYPE_CHECKING:
    from .common import Sheet
    from .play import Play
    from .ruleset import Ruleset

# In a routine or a feat, this name stands for whatever the rest of the sheet fights with.
OWN_WEAPON = "weapon"
MAX_BLOWS = 12
# For the field `attacks`, where a sheet gives it a subclass of NamedAttack.
ATTACK_LIST = Meta(
    max_length=12,
    title="Attacks",
    description="Weapons, claws and bites, each with its own figures.",
    extra_json_schema={"x-group": "Attacks"},
)

_DICE_AND_ADDS = re.compile(r"(?:([0-9]{0,2})d([0-9]{1,3}))?([+-]?[0-9]{1,3})?")
_COUNTED = re.compile(
    r"([0-9]{1,2}) ?[x\N{MULTIPLICATION SIGN}]? (.+)|(.+?) ?[x\N{MULTIPLICATION SIGN}] ?([0-9]{1,2})"
)


class NamedAttack(Record, frozen=True, kw_only=True):
    """One of a sheet's attacks, such as a claw."""

    name: Name = "attack"
    damage: Annotated[Notation, about("Added to the damage of a hit: a number, or dice.")] = ""
    bonus: Annotated[int, Meta(ge=-500, le=500), about("Added to the attack.")] = 0
    rider: Annotated[Rider | None, about("What follows a hit, such as poison.")] = None
    range: Annotated[
        int, Meta(ge=0, le=5000), about("Metres, if it is shot or thrown; otherwise 0.", advanced=True)
    ] = 0

    def check_damage(self, field: str) -> None:
        """Raises Invalid unless the ruleset can use `damage`, which is not empty."""
        check_notation(self.damage, field, most_dice=FEW_DICE)

    def fitted(self, ruleset: "Ruleset[Any, Any]", prefix: str) -> Self:
        if self.damage.strip():
            self.check_damage(f"{prefix}damage")
        rider = self.rider and self.rider.fitted(ruleset, f"{prefix}rider.")
        if re.search(r"^\s*\d|\b\d*d\d", self.name, re.IGNORECASE):
            raise Invalid(
                f"{prefix}name", "give only the name: dice go under damage, and a count in the routine."
            )
        if re.search("[,;/]", self.name):
            raise Invalid(
                f"{prefix}name", "must not hold a comma, semicolon or slash, which part a routine's blows."
            )
        return replace(
            self, name=filled_line(self.name, f"{prefix}name"), damage=self.damage.strip(), rider=rider
        )


class DiceAndAdds(NamedTuple):
    dice: int
    sides: int
    adds: int


def dice_and_adds(text: str, field: str = "damage") -> DiceAndAdds:
    """Reads damage such as `2d6+1` or `3`, for rules that treat the dice and the adds apart. Raises Invalid."""
    found = _DICE_AND_ADDS.fullmatch(re.sub(r"\s", "", text.lower().replace("\N{MINUS SIGN}", "-")))
    if not found or (found[2] and (int(found[2]) < 2 or (found[3] or "+")[0] not in "+-")):
        raise Invalid(field, "must be a number, or dice and a number such as 2d6+1.")
    return DiceAndAdds(int(found[1] or 1) if found[2] else 0, int(found[2] or 6), int(found[3] or 0))


def checked_attacks(
    ruleset: "Ruleset[Any, Any]", attacks: Sequence[NamedAttack], field: str = "attacks"
) -> tuple[NamedAttack, ...]:
    checked = [each.fitted(ruleset, f"{field}[{index}].") for index, each in enumerate(attacks)]
    names = [each.name.casefold() for each in checked]
    for index, name in enumerate(names):
        if name in names[:index]:
            problem = "two attacks have this name. List it once, and twice in the routine."
            raise Invalid(f"{field}[{index}].name", problem)
    return tuple(checked)


@lru_cache(maxsize=1024)
def checked_routine(
    typed: str | tuple[str, ...], attacks: tuple[NamedAttack, ...], field: str
) -> tuple[str, ...]:
    """One name for each blow, from such as "claw, claw, bite" or "2 claws, bite". Raises Invalid."""
    names = {each.name: each.name for each in attacks}
    known = Catalogue({OWN_WEAPON: OWN_WEAPON} | names)
    plurals = {f"{name}s".casefold(): name for name in known.items}
    routine: list[str] = []
    for part in filter(None, map(str.strip, re.split("[,;/]", typed) if isinstance(typed, str) else typed)):
        counted = None if part in names else _COUNTED.fullmatch(part)
        name, count = (counted[2] or counted[3], int(counted[1] or counted[4])) if counted else (part, 1)
        routine += [
            known.name_of(name if name in names else plurals.get(name.casefold(), name), field)
        ] * count
    if len(routine) > MAX_BLOWS:
        raise Invalid(field, f"can have at most {MAX_BLOWS} blows.")
    return tuple(routine)


class Blow(Struct, frozen=True):
    """One blow of an attack feat."""

    target: Fighter[Any]
    # One of the sheet's `attacks`, or None for the sheet's own weapon.
    attack: Any = None
    # Whether it opens the routine, and how many blows that has.
    is_first: bool = True
    of: int = 1

    def bonus(self, actor: Fighter[Any]) -> list[Term]:
        """What a named attack adds. It is there even at 0, so that its absence tells nothing."""
        return [actor.term(self.attack.name, self.attack.bonus) if self.attack else actor.term("bonus", 0)]


class Strike(Aimed, frozen=True, kw_only=True):
    """The base of an attack feat that knows named attacks. It has `strike` in place of `resolve`."""

    # Whether `strike` itself deals with a target that is too far for a shot.
    judges_range: ClassVar[bool] = False

    name: Annotated[
        Label, offering("attacks"), about("Left empty, the routine if there is one.", title="With")
    ] = ""
    targets: Annotated[
        tuple[CombatantId, ...],
        Meta(max_length=20),
        about("A routine's later blows go to these in turn.", title="Also attack", advanced=True),
    ] = ()

    advance: Annotated[
        bool, about("With no clear shot, move to get one.", title="Move for a shot", advanced=True)
    ] = False

    def strike(self, play: "Play[Any, Any]", actor: Fighter[Any], blow: Blow) -> None:
        """Rolls and reports one blow. A report with the result "hit" sets off the attack's rider."""
        raise NotImplementedError

    def sets_routine_aside(self) -> bool:
        """Whether the feat's other fields ask for something else than the routine, such as a shot."""
        return False

    def checked(self, actor: Fighter[Any], options: Any) -> Self:
        if actor.id in self.targets:
            raise Invalid("targets", "name other combatants than the attacker.")
        if not self.name.strip():
            return replace(self, name="")
        names = [OWN_WEAPON, *[each.name for each in actor.sheet.named_attacks]]
        return replace(self, name=Catalogue(dict.fromkeys(names)).name_of(self.name, "name"))

    def attacks_on(self, sheet: "Sheet") -> tuple[Any, ...]:
        """The attack of each blow. One that has since left the sheet gives way to the sheet's own weapon."""
        if self.name:
            return (sheet.attack_named(self.name),)
        return (None,) if self.sets_routine_aside() else sheet.usual_attacks

    def blows(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> tuple[Any, ...]:
        """The attack of each blow that is struck now."""
        return self.attacks_on(actor.sheet)

    def shoots_own_weapon(self, sheet: Any) -> bool:
        """Whether a blow with the sheet's own weapon is a shot."""
        return False

    def shot_of(self, play: "Play[Any, Any]", actor: Fighter[Any], attack: NamedAttack | None) -> Shot | None:
        """How far one blow carries; None if it is struck by hand."""
        if not (attack.range if attack else self.shoots_own_weapon(actor.sheet)):
            return None
        metres = attack.range if attack else max(play.ranges(actor), default=HOUSE_RANGE_M)
        return Shot(metres, self.judges_range, self.advance)

    def holds_line(self, play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any]) -> bool:
        """Whether the actor keeps its place in a line, instead of closing in on a target that is out of reach."""
        return False

    def is_shot(self, sheet: "Sheet") -> bool:
        """Whether every blow is shot or thrown."""
        return all(each.range if each else self.shoots_own_weapon(sheet) for each in self.attacks_on(sheet))


class Stage(Struct, frozen=True):
    """A part of a feat that sees what the parts before it did."""

    run: "Callable[[Play[Any, Any], Fighter[Any]], None]"
    # Whom it may strike. Empty if it does not say.
    targets: tuple[str, ...] = ()
    # Stages of one kind do the same from the same state, so odds work each out once.
    kind: Hashable = None


Striking: TypeAlias = "Callable[[Play[Any, Any], Fighter[Any], Blow], None]"
Shooting: TypeAlias = "Callable[[Play[Any, Any], Fighter[Any], NamedAttack | None], Shot | None]"
Holding: TypeAlias = "Callable[[Play[Any, Any], Fighter[Any], Fighter[Any]], bool]"


def routine_stages(
    play: "Play[Any, Any]",
    strike: Striking,
    shot_of: Shooting,
    attacks: Sequence[NamedAttack | None],
    targets: Sequence[str],
    holds_line: "Holding | None" = None,
) -> list[Stage]:
    """Each target gets a blow in turn, and the last the rest. A blow whose target has fallen goes to the next."""
    ahead, stages = tuple(targets), []
    if len(ahead) > 1:
        ahead = tuple([id for id in ahead if id == ahead[0] or ((found := play.find(id)) and not found.out)])
    for place, attack in enumerate(attacks):
        deal = partial(_deal, strike, shot_of, holds_line, attack, targets[0], ahead, not place, len(attacks))
        stages.append(Stage(deal, ahead, (attack, ahead) if place else None))
        ahead = ahead[1:] or ahead
    return stages


def _deal(
    strike: Striking,
    shot_of: Shooting,
    holds_line: "Holding | None",
    attack: NamedAttack | None,
    first_target: str,
    targets: Sequence[str],
    is_first: bool,
    count: int,
    play: "Play[Any, Any]",
    actor: Fighter[Any],
) -> None:
    for id in targets:
        target = play.fighter(id)
        if is_first or not target.out:
            break
    else:
        return
    if play.board.reach:
        shot, again = shot_of(play, actor, attack), not is_first and target.id == first_target
        # The first blow at a target has done the moving, and has said so if that was not enough.
        if again and not in_reach(play, actor, target, shot):
            return
        if not shot and holds_line and holds_line(play, actor, target) and not in_reach(play, actor, target):
            play.report(actor, " holds the line, out of reach of ", target, ".", result="aborted")
            return
        # A routine moves on only from a first target that has fallen.
        may_move = is_first or bool(play.fighter(first_target).out)
        if not (again or get_at(play, actor, target, shot, may_move=may_move)):
            return
        actor = play.fighter(actor.id)
    earlier = len(play.reported)
    strike(play, actor, Blow(target, attack, is_first, count))
    rider = attack.rider if attack else None
    if rider is None:
        return
    hits = [
        each for each in play.reported[earlier:] if each.result == "hit" and (rider.on_touch or _harms(each))
    ]
    play.catch_up()
    for victim in filter(None, [play.find(each.target or "") for each in hits]):
        if not victim.out:
            rider.follow(play, actor, victim)


def _harms(outcome: Outcome) -> bool:
    return any(isinstance(effect, Harm) and effect.target == outcome.target for effect in outcome.effects)
