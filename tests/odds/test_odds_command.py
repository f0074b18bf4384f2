import json
from math import floor

import pytest

from tests.support.program import failure, output

# The Shuttered Room's percentages to hit AC 9 to 18. A star is under a half; a dash cannot be rolled.
TABLE = {
    "3d6": "74 63 50 38 26 16 9 5 2 *",
    "3d6-1": "63 50 38 26 16 9 5 2 * -",
    "3d6-2": "50 38 26 16 9 5 2 * - -",
    "3d6-3": "38 26 16 9 5 2 * - - -",
    "3d6+1": "84 74 63 50 38 26 16 9 5 2",
    "3d6+2": "91 84 74 63 50 38 26 16 9 5",
    "3d6+3": "95 91 84 74 63 50 38 26 16 9",
    "4d6dl1": "90 82 73 62 49 35 23 13 6 2",
    "4d6dh1": "51 38 27 18 10 6 3 1 * *",
    "max(3d6,3d6)": "93 86 75 61 45 30 18 9 4 1",
    "min(3d6,3d6)": "55 39 25 14 7 3 1 * * *",
    "4d6": "95 90 84 76 66 56 44 34 24 16",
}


def odds(*words):
    return json.loads(output("odds", *words, "--json"))


def cell(chance):
    return "-" if chance is None else str(floor(chance * 100 + 0.5) or "*")


@pytest.mark.parametrize("expression", TABLE)
def test_odds_reproduce_the_published_table(expression):
    at_least = odds(expression)["at_least"]
    assert [cell(at_least.get(str(ac))) for ac in range(9, 19)] == TABLE[expression].split()


def test_json_is_the_unrounded_mean_and_the_chance_of_each_value_or_more():
    assert odds("d3", "-", "2") == {"mean": 0, "at_least": {"-1": 1, "0": 2 / 3, "1": 1 / 3}}


def test_a_value_that_exploding_dice_skip_still_has_its_chance_or_more():
    found = odds("d6!")
    assert found["at_least"]["6"] == found["at_least"]["7"] == 1 / 6
    assert found["mean"] == pytest.approx(4.2, abs=1e-12)


def test_the_chart_has_a_bar_for_each_value():
    title, _, *rows = output("odds", "2D4").splitlines()
    assert title.startswith("2d4: mean 5.00")
    assert rows[3].split()[:3] == ["5", "25.00%", "62.50%"]
    assert [len(row.split()[3]) for row in rows] == [10, 20, 30, 40, 30, 20, 10]


def test_a_wide_spread_is_charted_in_ranges():
    lines = output("odds", "100d100").splitlines()
    assert len(lines) < 105
    assert " to " in lines[2]


@pytest.mark.parametrize(
    ("text", "cause"), [("9999999d9999", "1,000 dice"), ("1d1!", "explode"), ("1000d10000", "too many")]
)
def test_impossible_dice_are_refused_in_one_line(text, cause):
    assert cause in failure("odds", text)
