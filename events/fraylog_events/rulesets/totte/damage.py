"""The damage feat that follows a successful attack: wounding, pummeling or grappling."""

from ...rules import Harm, private, total
from . import abilities, grips, wounds
from .abilities import Damage, Terms
from .chain import SHIFT, Chain
from .checks import penalty
from .hands import in_hand
from .sheet import TotteFighter, TottePlay
from .weapons import Weapon
from .wounds import DEVASTATING, LETHAL

_HOLDS: dict[int, tuple[grips.Hold, str]] = {
    LETHAL: ("immobilized", "pinned fast"),
    DEVASTATING: ("choking", "a choking hold"),
}


def points(
    play: TottePlay,
    actor: TotteFighter,
    target: TotteFighter,
    weapon: Weapon,
    damage: Damage,
    edge: Terms = (),
) -> int:
    """Rolls for pain or grip points, from -1, which is none, up to devastating."""
    options = play.options
    if damage == "grapple":
        resisted, burden = abilities.grappling(target.id, target.sheet, in_hand(target)), wounds.pain
    else:
        resisted, burden = abilities.toughness(target.id, target.sheet), penalty
    ability = [
        *abilities.force(actor.id, actor.sheet, weapon, damage, options.artillery_damage),
        *edge,
        actor.term("half penalty", -(burden(actor, options) // 2)),
        *play.modifiers(actor, "damage"),
    ]
    difficulty = (*resisted, target.term("half penalty", -(burden(target, options) // 2)))
    score = total(ability) - total(difficulty)

    def severity(shift: int) -> int:
        return min(max(score + shift, -1), DEVASTATING)

    shift = play.roll(
        Chain("normal", reach=abs(score) + DEVASTATING), actor, "damage", target, matters=severity
    )
    play.check("damage", (*ability, actor.term(SHIFT, shift)), difficulty, total=score + shift)
    return severity(shift)


def deal(
    play: TottePlay,
    actor: TotteFighter,
    target: TotteFighter,
    weapon: Weapon,
    damage: Damage,
    edge: Terms = (),
) -> str:
    """Rolls and applies damage, and says what it did to the target."""
    dealt = points(play, actor, target, weapon, damage, edge)
    if damage == "grapple":
        return _grip(play, actor, target, dealt)
    if dealt < 0:
        return "no harm done"
    wound = wounds.open_wound(dealt) if damage == "wound" else wounds.closed_wound(dealt)
    play.apply(Harm(target.id, wound))
    return f"a {wounds.describe(wound)}"


def strike(
    play: TottePlay,
    actor: TotteFighter,
    target: TotteFighter,
    weapon: Weapon,
    damage: Damage,
    edge: Terms = (),
) -> None:
    """Deals the damage of a hit, and reports it."""
    effect = private(f": {deal(play, actor, target, weapon, damage, edge)}", target)
    verb = " grapples " if damage == "grapple" else " hits "
    means = private(f" with {weapon.in_words}", actor)
    play.report(actor, verb, target, means, effect, ".", result="hit", target=target)


def miss(play: TottePlay, actor: TotteFighter, target: TotteFighter, weapon: Weapon) -> None:
    means = private(f" with {weapon.in_words}", actor)
    play.report(actor, " misses ", target, means, ".", result="miss", target=target)


def _grip(play: TottePlay, holder: TotteFighter, held: TotteFighter, dealt: int) -> str:
    if dealt <= 0:
        return "the hold slips"
    hold, words = _HOLDS.get(dealt, ("free to struggle", "a firm grip" if dealt > 2 else "a loose grip"))
    grips.tighten(play, holder, held, max(1, wounds.cost(dealt, play.options)), hold)
    return words
