import pytest

from tests.support.fights import Fray
from tests.support.refusals import refused


def lined_up(*initiatives):
    fray = Fray("totte")
    ids = [fray.add(f"Guard {number}", f"side {number}") for number in range(len(initiatives))]
    fray.start()
    fray.roll_initiative({id: [value] for id, value in zip(ids, initiatives, strict=True)})
    return fray, ids


def rest_of_the_round(fray):
    actors, round = [], fray.fight.round
    while fray.fight.phase == "resolve":
        actors += [outcome.actor for outcome in fray.resolve()]
    assert fray.fight.round == round + 1
    return actors


def test_removing_the_first_actor_lets_the_next_act():
    fray, (first, second, third) = lined_up(1, 2, 3)
    fray.do("remove_combatant", combatant=first)
    assert rest_of_the_round(fray) == [second, third]


@pytest.mark.parametrize("count", [1, 3])
def test_removing_the_last_or_only_actor_advances_the_round_once(count):
    fray, ids = lined_up(*range(1, count + 1))
    for _ in ids[:-1]:
        fray.resolve()
    fray.do("remove_combatant", combatant=ids[-1])
    assert (fray.fight.round, fray.fight.phase) == (2, "declare")


def test_a_newcomer_gets_one_turn_in_the_round_under_way():
    fray, (first, second) = lined_up(19, 20)
    fray.do("add_condition", combatant=first, condition={"name": "dazed", "rounds": 3})
    fray.resolve()
    newcomer = fray.add("Latecomer", "side 0")
    assert sorted(rest_of_the_round(fray)) == sorted([newcomer, second])
    assert fray[first].conditions[0].rounds == 2


def test_editing_initiative_makes_nobody_act_twice_or_be_skipped():
    fray, (first, second, third) = lined_up(5, 10, 15)
    fray.resolve()
    fray.do("set_initiative", combatant=first, value=20)
    fray.do("set_initiative", combatant=third, value=1)
    assert rest_of_the_round(fray) == [third, second]


def test_a_three_way_tie_is_one_step_in_order_of_joining():
    fray, ids = lined_up(7, 7, 7)
    assert [outcome.actor for outcome in fray.resolve()] == ids
    assert fray.fight.round == 2


def test_a_round_with_everyone_out_passes_and_stops():
    fray, ids = lined_up(1, 2)
    for id in ids:
        fray.do("set_status", combatant=id, status="fled")
    fray.roll_initiative()
    assert (fray.fight.round, fray.fight.phase) == (3, "declare")


def test_healing_saves_a_turn_only_until_it_has_been_passed_over():
    fray, (first, second, third, last) = lined_up(1, 2, 3, 4)
    for id in (first, third):
        fray.do("harm", combatant=id, amount=5)
    assert [outcome.actor for outcome in fray.resolve()] == [second]
    for id in (first, third):
        fray.do("heal", combatant=id, amount=5)
    assert rest_of_the_round(fray) == [third, last]


@pytest.mark.parametrize("leaving", [{"type": "remove_combatant"}, {"type": "set_status", "status": "fled"}])
def test_a_player_whose_target_is_gone_picks_again(barn, leaving):
    fray = barn.fray
    near, far = fray.add("Near", "raiders", at=[6, 6]), fray.add("Far", "raiders", at=[11, 6])
    fray.do("bring_in", combatant=fray.add("Lurker", "raiders", at=[6, 4], hidden=True))
    fray.attack(barn.hans, barn.bert, barn.ann)
    fray.roll_initiative({id: [1 if id == barn.hans else 9] for id in fray.fight.combatants})
    fray.send({**leaving, "combatant": barn.bert})
    turn = fray.encounter.turn
    assert fray.do("resolve", turn=turn).events[0].pause
    with refused(fray, "stale"):
        fray.do("resolve", turn=turn)
    question = fray.view(barn.ann)["order"][0][0]["question"]
    assert [option["combatant"] for option in question["options"]] == [near, far, None]
    assert "question" not in fray.view(None)["order"][0][0]
    with refused(fray, "invalid"):
        fray.choose(barn.hans, barn.johan, by=barn.ann)
    assert fray.choose(barn.hans, far, by=barn.ann)[0].target == far
    fray.do("undo")
    assert fray.resolve()[0].target == near


def test_a_change_of_feat_waits_for_the_gm(barn):
    fray = barn.fray
    fray.roll_initiative({barn.bert: [3], barn.hans: [1], barn.johan: [2]})
    attack = {"type": "attack", "target": barn.bert}
    with refused(fray, "wrong_phase"):
        fray.do("declare", barn.ann, combatant=barn.hans, feat=attack)
    for allow in (False, True):
        fray.do("request_feat", barn.ann, combatant=barn.hans, feat=attack)
        assert fray[barn.hans].feat is None
        fray.do("answer_request", combatant=barn.hans, allow=allow)
    assert fray.resolve()[0].target == barn.bert
    with refused(fray, "wrong_phase", "already had its turn"):
        fray.do("request_feat", barn.ann, combatant=barn.hans, feat=attack)


def test_players_move_and_roll_in_a_round_only_with_leave(barn):
    fray = barn.fray
    fray.attack(barn.hans, barn.bert, barn.ann)
    fray.roll_initiative({barn.bert: [3], barn.hans: [1], barn.johan: [2]})
    with refused(fray, "wrong_phase"):
        fray.do("move", barn.ann, combatant=barn.hans, to=[0, 0])
    with refused(fray, "forbidden"):
        fray.do("resolve", barn.ann)
    fray.do("configure", free_movement=True, players_roll=True)
    fray.do("move", barn.ann, combatant=barn.hans, to=[0, 0])
    with refused(fray, "forbidden", "their own dice"):
        fray.do("resolve", barn.ann, dice={barn.hans: [4]})
    fray.do("configure", players_enter_dice=True)
    fray.do("resolve", barn.ann, dice={barn.hans: [4]})
    with refused(fray, "wrong_phase", "not your step"):
        fray.do("resolve", barn.ann)


def test_an_impossible_face_is_invalid_and_one_left_over_does_no_harm(barn):
    with refused(barn.fray, "invalid", "a d20 cannot show 21"):
        barn.fray.roll_initiative({barn.bert: [21]})
    barn.fray.do("roll_initiative", dice={barn.bert: [3, 40]})
    assert barn.fray[barn.bert].initiative.value == 3


def test_resolving_the_whole_round_includes_one_who_is_healed_back_into_it(barn):
    fray = barn.fray
    fray.do("harm", combatant=barn.johan, amount=5)
    fray.declare(barn.hans, "act", effect="heal", amount="5", targets=[barn.johan])
    fray.roll_initiative({barn.bert: [1], barn.hans: [2]})
    assert fray.resolve(all=True)[-1].actor == barn.johan
    assert fray.fight.round == 2


def test_a_paused_step_keeps_its_real_dice_when_someone_cuts_in():
    fray = Fray("tnt")
    hero, *orcs = [fray.add(name, side) for name, side in (("Hero", "a"), ("Orc", "b"), ("Imp", "b"))]
    ann = fray.join("Ann", hero)
    fray.start()
    fray.attack(hero, orcs[0], ann, targets=[orcs[1]])
    fray.roll_initiative()
    for id, value in zip((hero, *orcs), (9, 2, 1), strict=True):
        fray.do("set_initiative", combatant=id, value=value)
    fray.resolve({hero: [6]})
    question = fray.view(ann)["order"][0][0]["question"]
    fray.do("set_initiative", combatant=orcs[0], value=20)
    fray.resolve()
    assert fray.view(ann)["order"][1][0]["question"] == question
    first, *_ = fray.choose(hero, question["default"], by=ann)
    assert first.checks[0].rolls[0].entered == 1
