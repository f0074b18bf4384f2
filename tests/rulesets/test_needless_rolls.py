"""A roll that cannot matter is not made, so faces entered for it are left over."""

import pytest

from tests.rulesets.fudge.cast import armed
from tests.support.fights import Fray, UnusedFaces

LOCATIONS = {"hit_locations": True}
DAGGER = {"weapon": "dagger", "attack": 60}
SUCCESS, CRITICAL = 50, 1
EVEN = [0, 0]


def wearing(suit):
    return {"suit": suit, "defence": "neither"}


# The ruleset and its options, the feat, then the sheet and all the faces of the actor and of the target.
CASES = {
    "totte: a miss": ("totte", {}, {}, {}, [1, 4], {}, []),
    "totte: a hit": ("totte", {}, {}, {}, [4, 4], {}, []),
    "tnt: no armor to bypass": ("tnt", {}, {"bypass": "str"}, {}, [3], {"mr": 10}, []),
    "tnt: armor to bypass": ("tnt", {}, {"bypass": "str"}, {}, [1, 2, 3], {"mr": 10, "armor": 1}, []),
    "brp: a miss": ("brp", {}, {}, DAGGER, [61], {}, []),
    "brp: a parried hit": ("brp", {}, {}, DAGGER, [SUCCESS], {}, [20]),
    "brp: 1d4 against AP 4": ("brp", {}, {}, DAGGER, [SUCCESS], wearing("Scale-mail"), []),
    "brp: 1d4 against AP 3": ("brp", {}, {}, DAGGER, [SUCCESS, 1], wearing("Ring-mail"), []),
    "brp: 1d4+1d4 against AP 7": (
        "brp",
        {},
        {},
        DAGGER | {"str": 15},
        [SUCCESS, 1, 1],
        wearing("Plate-mail"),
        [],
    ),
    "brp: 1d4-1d4 against AP 3": ("brp", {}, {}, DAGGER | {"str": 3}, [SUCCESS], wearing("Ring-mail"), []),
    "brp: no location is soft": ("brp", LOCATIONS, {}, DAGGER, [SUCCESS], wearing("Full Plate"), []),
    "brp: a hard location": ("brp", LOCATIONS, {}, DAGGER, [SUCCESS, 10], wearing("Chainmail"), []),
    "brp: a soft location": ("brp", LOCATIONS, {}, DAGGER, [SUCCESS, 1, 4], wearing("Chainmail"), []),
    "brp: a critical": ("brp", LOCATIONS, {}, DAGGER, [CRITICAL, 10], wearing("Full Plate"), []),
    "fudge: a sure defence": ("fudge", {}, {}, armed("Fair"), EVEN, {"dodge": "Great"}, []),
    "fudge: a defence that can fail": ("fudge", {}, {}, armed("Fair"), EVEN, {"dodge": "Good"}, EVEN),
    "low armour: a parry that changes nothing": (
        "low-armour",
        {},
        {},
        {},
        [6, 6, 6],
        {"hide": "living statue"},
        [],
    ),
    "low armour: a parry and a save": ("low-armour", {}, {}, {}, [5, 5, 5], {"helmet": True}, [1, 2, 3, 4]),
}


def takes_exactly(command, faces):
    """The command uses all of `faces` and rolls no more, and one further face for anyone is left over."""
    for id in faces:
        with pytest.raises(UnusedFaces):
            command(faces | {id: [*faces[id], 1]})
    outcomes = command(faces)
    rolls = [roll for outcome in outcomes for check in outcome.checks for roll in check.rolls]
    assert sum(len(roll.faces) for roll in rolls) == sum(map(len, faces.values()))
    return outcomes[0].result


def attack(fight, actor, target, **feat):
    return lambda dice: fight.perform(actor, "attack", dice, target=target, **feat)


@pytest.mark.parametrize("case", CASES)
def test_an_attack_takes_only_the_faces_that_can_matter(case):
    ruleset, options, feat, sheet, faces, other_sheet, other_faces = CASES[case]
    fight = Fray(ruleset, options)
    one, other = fight.add("One", "a", **sheet), fight.add("Other", "b", **other_sheet)
    fight.start()
    if "a parry" in case:
        fight.declare(other, "parry")
    takes_exactly(attack(fight, one, other, **feat), {one: faces, other: other_faces})


@pytest.mark.parametrize(("check", "faces", "result"), [("attack", [], "miss"), ("defence", EVEN, "hit")])
def test_a_fudge_roll_that_cannot_reach_poor_is_not_made(check, faces, result):
    fight = Fray("fudge")
    one, other = fight.add("One", "a"), fight.add("Other", "b")
    fight.start()
    fight.do("modify", combatant=one if check == "attack" else other, check=check, value=-3)
    assert takes_exactly(attack(fight, one, other), {one: faces, other: []}) == result


@pytest.mark.parametrize(
    ("morale", "feat", "faces", "result"),
    [
        (0, {"type": "improvise", "difficulty": 3}, [], "success"),
        (0, {"type": "improvise", "difficulty": 4}, [1, 1, 1], "failure"),
        (0, {"type": "improvise", "difficulty": 18}, [6, 6, 6], "success"),
        (0, {"type": "improvise", "difficulty": 19}, [], "failure"),
        (1, {"type": "morale"}, [], "failure"),
        (2, {"type": "morale"}, [1, 1], "success"),
    ],
)
def test_a_low_armour_check_is_rolled_only_while_in_doubt(morale, feat, faces, result):
    fight = Fray("low-armour")
    one = fight.add("One", "a", morale=morale)
    fight.start()
    assert takes_exactly(lambda dice: fight.perform(one, dice=dice, **feat), {one: faces}) == result
