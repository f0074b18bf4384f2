import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.fudge.cast import (
    armed,
    duel,
    stats,
    strike,
    totals,
)


@pytest.mark.parametrize("typed", ["Great", "great", " GREAT ", 2, "2", "+2"])
def test_a_level_is_typed_as_a_word_or_a_number_and_kept_as_the_word(typed):
    fight, one, _ = duel(armed(typed, agility=typed), {})
    assert fight[one].sheet["agility"] == fight[one].sheet["weapons"][0]["skill"] == "Great"
    assert fight.stats(one)["initiative"] == 2


def test_attributes_default_to_fair_and_skills_to_poor():
    fight, one, _ = duel({}, {})
    assert {fight[one].sheet[key] for key in ("strength", "agility", "damage_capacity", "stamina")} == {
        "Fair"
    }
    assert {fight[one].sheet[key] for key in ("unarmed", "shield", "dodge", "acrobatics")} == {"Poor"}


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"agility": "Grate"}, "agility: must be one of Terrible, Poor"),
        ({"agility": 5}, "agility: must be .* from -3 to 4"),
        (armed("okay"), r"weapons\[0\].skill: must be one of"),
        ({"armor": "plates"}, "armor: .*Did you mean plate"),
    ],
)
def test_errors_name_the_field_and_what_is_allowed(sheet, message):
    with pytest.raises(Rejected, match=message):
        stats(**sheet)


def test_results_past_the_ends_count_on():
    fight, one, other = duel(armed("Legendary"), {})
    result = totals(strike(fight, one, other, [1, 1], [-1, -1]))
    assert (result["attack"], result["defence"]) == ("Legendary +2", "Terrible -1")


@pytest.mark.parametrize(("faces", "result"), [([1, 0, 0, 0], "success"), ([1, -1, 0, 0], "failure")])
def test_an_improvised_feat_is_4df_against_a_level(faces, result):
    fight, one, _ = duel({}, {})
    assert fight.perform(one, "improvise", {one: faces}, ability="good", difficulty=2)[0].result == result
