from fractions import Fraction

import pytest

from fraylog_events.rulesets.totte.chain import Chain
from tests.rulesets.totte.cast import (
    BERT,
    FLAT,
    HANS,
    blow,
    duel,
)
from tests.support.fights import UnusedFaces


@pytest.mark.parametrize(
    ("randomness", "faces", "shift"),
    [
        ("normal", [3], 0),
        ("normal", [6], 0),
        ("normal", [2, 4], -1),
        ("normal", [7, 8, 6], 2),
        ("normal", [1, 8], -1),
        ("high", [4], 0),
        ("high", [5], 0),
        ("high", [8, 3], 1),
        ("high", [3, 2, 1, 6], -3),
        ("high", [6, 6, 5], 2),
    ],
)
def test_the_first_die_sets_the_direction_and_any_other_face_ends_the_chain(randomness, faces, shift):
    fight, one, _ = duel({}, {})
    (tried,) = fight.perform(one, "improvise", {one: faces}, randomness=randomness)
    assert tried.checks[0].total == str(shift)
    assert tried.checks[0].rolls[0].faces == tuple(faces)
    assert tried.result == ("success" if shift >= 0 else "failure")


@pytest.mark.parametrize(("randomness", "step"), [("normal", Fraction(1, 4)), ("high", Fraction(3, 8))])
def test_a_shift_of_k_or_more_has_the_chance_of_k_steps(randomness, step):
    chances = Chain(randomness, reach=6).chances()
    assert sum(chances.values()) == 1
    for k in range(1, 7):
        assert sum(chance for shift, chance in chances.items() if shift >= k) == step**k
        assert sum(chance for shift, chance in chances.items() if shift <= -k) == step**k


def test_a_miss_rolls_no_damage():
    fight, bert, hans = duel(BERT, HANS)
    with pytest.raises(UnusedFaces):
        blow(fight, hans, bert, FLAT + FLAT)
