"""Rolls against a score, rolls of a formula, and initiative."""

from ...dice.notation import Expression, parse
from ...rules import Initiative, Invalid, Save, Term, total
from ...rules.fields import FEW_DICE
from ...rules.saves import SAVE, meets
from .formulas import filled_in
from .options import Method, Options
from .sheet import AnyFighter, AnyPlay, values_of

# The purpose of a roll starts with this where a low one is good, so that a replay can tell who was lucky.
LOW = "low "
USUAL_DIFFICULTY = 11


def way_to_roll(options: Options, name: str) -> tuple[str, Method]:
    score = options.by_name.get(name)
    return (score.roll, score.method) if score and score.roll else (options.attack_roll, options.usual_method)


def passes(
    play: AnyPlay, fighter: AnyFighter, name: str, purpose: str, terms: list[Term], difficulty: Term | None
) -> bool:
    """Rolls against one of the fighter's scores or counters. Whatever `terms` add is to the fighter's good."""
    dice, method = way_to_roll(play.options, name)
    score = fighter.term(name, values_of(fighter, play.options)[name])
    if method == "add it to the roll":
        need = difficulty or Term("difficulty", USUAL_DIFFICULTY)
        return meets(play, fighter, dice, [score, *terms], need, purpose)
    terms = [*terms, *[Term(each.label, -each.value, each.owner) for each in [difficulty] if each]]
    if method == "at or over it":
        return meets(play, fighter, dice, terms, score, purpose)
    most = score.value + total(terms)
    rolled = play.roll(parse(dice), fighter, LOW + purpose, matters=lambda value: value <= most, name=purpose)
    play.check(purpose, (), [score, *terms], total=rolled, verdict="success" if rolled <= most else "failure")
    return rolled <= most


def makes_save(play: AnyPlay, fighter: AnyFighter, save: Save) -> bool:
    """A save on no score of the table's is plain luck."""
    terms = play.modifiers(fighter, SAVE)
    if save.on not in play.options.by_name:
        need = save.term("difficulty", save.difficulty_or(USUAL_DIFFICULTY))
        return meets(play, fighter, "d20", terms, need, save.purpose)
    usual = USUAL_DIFFICULTY if way_to_roll(play.options, save.on)[1] == "add it to the roll" else 0
    return passes(
        play, fighter, save.on, save.purpose, terms, save.term("difficulty", save.difficulty_or(usual))
    )


def dice_of(formula: str, values: dict[str, int]) -> Expression | None:
    """None where a counter has since come to a number that makes no sense there, such as a pool of no dice."""
    try:
        dice = parse(filled_in(formula, values))
    except Invalid:
        return None
    return dice if dice.count <= FEW_DICE else None


def roll_initiative(play: AnyPlay, fighter: AnyFighter) -> Initiative:
    """A side's roll is the formula alone, with the usual number for any score in it."""
    options = play.options
    by_side = options.initiative_by == "by side"
    values = (
        {name: each.usual for name, each in options.by_name.items()}
        if by_side
        else values_of(fighter, options)
    )
    dice = dice_of(options.initiative, values) or parse("0")
    terms = [] if by_side else [fighter.term("initiative", fighter.sheet.initiative)]
    terms += play.modifiers(fighter, "initiative")
    tells_of_sheet = not by_side and filled_in(options.initiative, values) != options.initiative
    purpose = LOW * (options.first == "lowest") + "initiative"
    if dice.count:
        rolled = play.roll(dice, fighter, purpose, secret=tells_of_sheet, name="initiative", for_side=by_side)
    else:
        rolled, terms = 0, [fighter.term(options.initiative, dice.span[0]), *terms]
    value = rolled + total(terms)
    play.check("initiative", terms, total=value)
    play.report(fighter)
    return Initiative(value)
