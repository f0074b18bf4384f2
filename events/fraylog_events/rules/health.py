"""Health as a share of the whole, for rulesets that count hit points."""


def vigour_of(left: int, full: int) -> int:
    """A percentage, rounded up so that anyone with a point left has some."""
    return max(0, -(-100 * left // full))
