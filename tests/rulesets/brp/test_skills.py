import pytest

from tests.rulesets.brp.yard import alone, skill_in


def check(face, type="improvise", sheet=None, options=None, **feat):
    fight, id = alone(options, **sheet or {})
    return fight.perform(id, type, {id: [face]}, **feat)[0].checks[0]


@pytest.mark.parametrize(
    ("skill", "levels"),
    [
        (61, {4: "critical", 5: "special", 13: "special", 14: "success", 61: "success", 62: "failure"}),
        (20, {1: "critical", 2: "special", 95: "failure", 96: "fumble"}),
        (21, {96: "failure", 97: "fumble"}),
        (60, {97: "failure", 98: "fumble"}),
        (80, {98: "failure", 99: "fumble"}),
        (120, {95: "success", 96: "failure", 99: "failure", 100: "fumble"}),
    ],
)
def test_the_levels_of_a_d100(skill, levels):
    assert {face: check(face, skill=skill).verdict for face in levels} == levels


@pytest.mark.parametrize(("kind", "left"), [("other", 55), ("physical", 6), ("listen or spot", 28)])
def test_full_plate_hampers_the_body_and_the_senses(kind, left):
    assert skill_in(check(50, sheet={"suit": "Full Plate"}, skill=55, kind=kind)) == left


def test_an_open_helm_does_not_hamper_the_senses():
    assert skill_in(check(50, sheet={"pieces": ["Open Helm"]}, kind="listen or spot")) == 50


def test_gauntlets_forbid_lockpicking():
    fight, id = alone(pieces=["Hard Leather Gauntlets"])
    assert fight.perform(id, "improvise", kind="lockpicking or instrument")[0].result == "aborted"


@pytest.mark.parametrize(
    ("suit", "first_fumble"), [("", 100), ("Leather", 90), ("Chainmail", 80), ("Splinted", 70)]
)
def test_burden_widens_a_spells_fumble_range(suit, first_fumble):
    verdicts = [
        check(face, "cast", {"suit": suit}, skill=90).verdict for face in (first_fumble - 1, first_fumble)
    ]
    assert [verdict == "fumble" for verdict in verdicts] == [False, True]


def test_a_spell_with_no_skill_goes_by_pow():
    assert skill_in(check(50, "cast", {"pow": 13})) == 65
