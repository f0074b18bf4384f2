"""Fights follow one another on one board, with exploring between them. This is how their rounds are numbered.

Dice and corrections go by the stored round, so it never restarts, and a fight that a correction makes longer or
shorter must not move the next. So fight n has the rounds after n * SPAN, and the exploring before it has that round
itself. Only a fight that starts straight from the set-up, which is round 0, has the rounds from 1.
"""

SPAN = 100_000
MAX_FIGHTS = 10_000


def shown_round(stored: int) -> int:
    """The round as people count it: from 1 in each fight, and 0 outside one."""
    return stored % SPAN


def fight_number(stored: int) -> int:
    """From 1. The set-up and exploring count with the fight that follows them."""
    return max(1, stored // SPAN)


def chapter_start(stored: int) -> int:
    """The round of the exploring, or the set-up, that leads up to this round's fight."""
    return stored - shown_round(stored)


def next_chapter(stored: int) -> int:
    """The round for the exploring that follows this round's fight, or the set-up."""
    return (fight_number(stored) + 1) * SPAN if stored else SPAN


def round_name(stored: int) -> str:
    round, fight = shown_round(stored), fight_number(stored)
    if not round:
        return "Set-up" if not stored else "Exploring" if fight == 1 else f"After fight {fight - 1}"
    return f"Round {round}" if fight == 1 else f"Fight {fight}, round {round}"


def round_in_words(stored: int) -> str:
    """For the middle of a sentence."""
    if shown_round(stored):
        return round_name(stored).lower()
    return f"the exploring before fight {fight_number(stored)}" if stored else "the set-up"
