import pytest

from tests.rulesets.totte.cast import (
    FUMBLE,
    blow,
    mark,
    play_round,
    term,
)
from tests.support.fights import Fray


def mob(count, **soldier):
    fight = Fray("totte")
    rollo = fight.add("Rollo", "heroes")
    soldiers = [fight.add(f"Soldier {n}", "soldiers", **soldier) for n in range(count)]
    fight.start()
    for each in soldiers:
        fight.attack(each, rollo)
    return fight, rollo, soldiers


def bonuses(fight, rollo, soldiers):
    """The bonus of each soldier in turn; None for one who finds no room."""
    fight.do("update_combatant", combatant=rollo, sheet={"dexterity": 50})
    outcomes = play_round(fight)
    return [term(outcomes[id].checks[0], "ganging up") if outcomes[id].checks else None for id in soldiers]


@pytest.mark.parametrize(
    ("count", "condition", "expected"),
    [
        (3, "", [0, 1, 2]),
        (6, "", [0, 1, 2, 3, 4, 5]),
        (7, "", [0, 1, 2, 3, 4, 5, None]),
        (5, "back covered", [0, 1, 2, 3, None]),
        (8, "room for more attackers", [0, 1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_rollo_is_surrounded(count, condition, expected):
    fight, rollo, soldiers = mob(count)
    if condition:
        mark(fight, rollo, condition)
    assert bonuses(fight, rollo, soldiers) == expected


def test_only_three_of_a_formation_reach_one_defender():
    assert bonuses(*mob(4, keeps_formation=True)) == [0, 1, 2, None]


def test_missiles_and_lost_feats_do_not_count():
    fight, rollo, (archer, fallen, *rest) = mob(4, missile_weapon="sling")
    fight.attack(archer, rollo, mode="missile")
    fight.do("set_status", combatant=fallen, status="out")
    assert bonuses(fight, rollo, [archer, *rest]) == [0, 0, 1]


def test_bonuses_go_by_initiative_and_within_a_step_by_order_of_joining():
    fight, rollo, (a, b, c) = mob(3)
    fight.roll_initiative({a: [9], b: [9], c: [2], rollo: [5]})
    outcomes = fight.resolve(dict.fromkeys((a, b, c), FUMBLE), all=True)
    assert [(o.actor, term(o.checks[0], "ganging up")) for o in outcomes if o.checks] == [
        (c, 0),
        (a, 1),
        (b, 2),
    ]


def test_the_count_starts_again_each_round():
    fight, rollo, soldiers = mob(2)
    bonuses(fight, rollo, soldiers)
    assert term(blow(fight, soldiers[1], rollo, FUMBLE).checks[0], "ganging up") == 0


def test_a_hidden_attacker_counts_but_is_not_counted_in_public():
    fight = Fray("totte")
    lurker, soldier = fight.add("Lurker", "soldiers", hidden=True), fight.add("Soldier", "soldiers")
    rollo = fight.add("Rollo", "heroes", dexterity=20)
    fight.start()
    for each in (lurker, soldier):
        fight.attack(each, rollo)
    blows = play_round(fight, {lurker: [4], soldier: [4]})
    assert int(blows[soldier].checks[0].total) == int(blows[lurker].checks[0].total) + 1
    assert "ganging up" not in str(fight.cards(None))


def test_more_halflings_find_room_around_a_giant():
    fight, giant, halflings = mob(13, size=-1)
    fight.do("update_combatant", combatant=giant, sheet={"size": 2})
    assert bonuses(fight, giant, halflings) == [*range(12), None]
