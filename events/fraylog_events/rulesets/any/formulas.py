"""Dice that name a sheet's scores and counters, such as `d10+DEX`."""

import re
from collections.abc import Mapping

from ...rules import Invalid
from ...rules.fields import FEW_DICE, check_notation


def filled_in(formula: str, values: Mapping[str, int]) -> str:
    """The formula with a number in the place of each name. Labels, in square brackets or after #, stay as they are."""
    if not values:
        return formula
    by_key = {name.casefold(): value for name, value in values.items()}
    names = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))

    def number_for(found: re.Match[str]) -> str:
        value = by_key.get((found[1] or "").casefold())
        if value is None:
            return found[0]
        # Without brackets, `2d6<=Morale` would count single dice whenever Morale is 6 or less.
        return f"{value}{found[2]}" if found[2] else f"({value})"

    pattern = rf"\[[^\]]*\]|#.*|(?<!\w)({names})(?!\w)( d(?=[0-9%f]))?"
    return re.sub(pattern, number_for, formula, flags=re.IGNORECASE)


def check_formula(formula: str, values: Mapping[str, int], field: str) -> None:
    """Raises Invalid."""
    try:
        check_notation(filled_in(formula, values), field, most_dice=FEW_DICE)
    except Invalid as error:
        if not error.problem.startswith("cannot read"):
            raise
        known = (
            f"It can name {', '.join(values)}." if values else "To name a score, add it to the scores first."
        )
        raise Invalid(field, f"{error.problem.partition('. ')[0]}. {known}") from None
