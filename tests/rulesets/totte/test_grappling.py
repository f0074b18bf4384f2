import pytest

from tests.rulesets.totte.cast import (
    BERT,
    FLAT,
    FUMBLE,
    blow,
    duel,
    play_round,
    sums,
    up,
)

MONGO = {"strength": 6, "dexterity": 3, "melee": 1}
LANGY = {"strength": 3, "dexterity": 4}


def penalties(fight, *ids):
    return tuple(fight.stats(id)["penalty"] for id in ids)


def grapple(fight, actor, target, damage):
    return blow(fight, actor, target, FLAT + damage, damage="grapple")


def test_mongo_grapples_langy_who_works_a_little_loose():
    fight, mongo, langy = duel(MONGO, LANGY)
    assert sums(grapple(fight, mongo, langy, [2, 4]).checks[1]) == (14, 12)
    assert penalties(fight, langy, mongo) == (1, 0)
    assert sums(grapple(fight, mongo, langy, [8, 4]).checks[1]) == (14, 12)
    assert penalties(fight, langy, mongo) == (5, 2)
    fight.declare(langy, "break_out", target=mongo)
    struggle = play_round(fight, {langy: [*up(3), 8, 8, 8, 4]})[langy]
    assert [sums(check) for check in struggle.checks] == [(4 - 5, 4 - 2), (12, 14)]
    assert penalties(fight, langy, mongo) == (4, 2)
    assert not fight[langy].wounds


def test_breaking_out_and_releasing_are_offered_only_in_a_grip():
    fight, mongo, langy = duel(MONGO, LANGY)

    def offered():
        return [{"break_out", "release"} & set(fight.usable(id)) for id in (mongo, langy)]

    assert offered() == [set(), set()]
    grapple(fight, mongo, langy, [8, 4])
    assert offered() == [{"release"}, {"break_out"}]


def test_a_break_out_can_free_and_leaves_no_credit_against_the_next_grip():
    fight, mongo, langy = duel(MONGO, LANGY)
    grapple(fight, mongo, langy, FLAT)
    fight.perform(langy, "break_out", {langy: up(1) + up(6)}, target=mongo)
    assert penalties(fight, langy, mongo) == (0, 0)
    assert fight.perform(langy, "break_out", target=mongo)[0].result == "aborted"
    grapple(fight, mongo, langy, FLAT)
    assert penalties(fight, langy, mongo) == (2, 1)


def test_a_squeeze_and_a_break_out_in_one_step_both_count():
    fight, mongo, langy = duel(MONGO, LANGY)
    grapple(fight, mongo, langy, FLAT)
    fight.attack(mongo, langy, damage="grapple")
    fight.declare(langy, "break_out", target=mongo)
    fight.roll_initiative({mongo: [5], langy: [5]})
    fight.resolve({mongo: FLAT + up(1), langy: up(1) + up(3)})
    assert penalties(fight, langy, mongo) == (2 + 4 - 1, 2)


def test_wounds_enter_a_grappling_feat_and_grips_enter_a_wounding_feat():
    fight, mongo, langy = duel(MONGO, LANGY)
    fight.do("harm", combatant=langy, amount=2)
    assert sums(grapple(fight, mongo, langy, FLAT).checks[1]) == (14, 11)
    assert sums(blow(fight, mongo, langy, FLAT + FUMBLE).checks[1]) == (3 - 1, -3)


def test_a_result_of_5_immobilizes_until_the_holder_lets_go():
    fight, mongo, langy = duel(MONGO, LANGY)
    grapple(fight, mongo, langy, up(3))
    for _ in range(5):
        play_round(fight)
    assert fight[langy].out == "immobilized"
    fight.declare(mongo, "release")
    play_round(fight)
    assert (fight[langy].out, penalties(fight, langy, mongo)) == ("", (0, 0))


def test_a_choking_hold_kills_after_three_more_rounds():
    fight, mongo, langy = duel(MONGO, LANGY)
    grapple(fight, mongo, langy, up(4))
    for left in ("3 rounds", "2 rounds", "1 round"):
        assert fight[langy].out == "choking"
        assert f"Choking: {left} left" in fight[langy].vitals.notes
        play_round(fight)
    assert (fight[langy].out, penalties(fight, mongo)) == ("dead", (0,))


@pytest.mark.parametrize("command", [{"type": "harm", "amount": 5}, {"type": "remove_combatant"}])
def test_a_hold_ends_when_the_holder_falls_or_leaves(command):
    fight, mongo, langy = duel(MONGO, LANGY)
    grapple(fight, mongo, langy, up(4))
    fight.send({**command, "combatant": mongo})
    assert (fight[langy].out, penalties(fight, langy)) == ("", (0,))


@pytest.mark.parametrize("command", [{"type": "harm", "amount": 5}, {"type": "remove_combatant"}])
def test_the_holder_is_free_when_the_held_fighter_falls_or_leaves(command):
    fight, mongo, langy = duel(MONGO, LANGY)
    grapple(fight, mongo, langy, up(1))
    fight.send({**command, "combatant": langy})
    assert penalties(fight, mongo) == (0,)


def test_a_net_is_thrown_and_then_grapples():
    fight, one, other = duel({"missile_weapon": "net", "encumbrance": 1}, {"weapon": "dagger"})
    thrown = blow(fight, one, other, FLAT + FLAT, mode="missile", damage="grapple")
    assert [sums(check) for check in thrown.checks] == [(4, 3), (11, 6)]


def test_an_armed_fighter_can_grapple_with_bare_hands():
    fight, bert, langy = duel(BERT, LANGY)
    held = blow(fight, bert, langy, FLAT + FLAT, damage="grapple", unarmed=True)
    assert [sums(check)[0] for check in held.checks] == [9, 15]


def test_the_gm_can_set_any_grip():
    fight, mongo, langy = duel(MONGO, LANGY)
    fight.perform(mongo, "set_grip", target=langy, penalty=7, hold="choking")
    assert (fight[langy].out, penalties(fight, langy, mongo)) == ("choking", (7, 3))
    fight.perform(mongo, "set_grip", target=langy, penalty=2)
    assert (fight[langy].out, penalties(fight, langy, mongo)) == ("", (2, 1))
    fight.perform(mongo, "set_grip", target=langy, penalty=0)
    assert penalties(fight, langy, mongo) == (0, 0)
