"""Each person is asked for the roll that is theirs."""

import pytest

from fraylog_events.pausing import MOST_WAITING_COMMANDS
from tests.support.fights import Fray
from tests.support.real_dice import HIT, MISS, SKILLED, asked, faces, live_cards, skirmish
from tests.support.refusals import refused
from tests.support.turns import Skirmish


@pytest.fixture
def table():
    table = skirmish()
    table.fray.roll_initiative()
    return table


@pytest.fixture
def parrying(table):
    """The Orc has hit, and Ann is asked for Hans's parry."""
    fray = table.fray
    fray.resolve({table.hans: [MISS], table.greta: [MISS]})
    table.step = fray.do("resolve", dice={table.orc: [HIT, 3]}, real_dice="table").seq
    assert asked(fray, table.ann) == [(table.hans, "parry", "d100")]
    return table


def test_two_players_in_one_step_each_roll_their_own(table):
    fray, turn = table.fray, table.fray.encounter.turn
    for seat in (table.ann, table.bo):
        fray.do("resolve", seat, real_dice="table", turn=turn)
    assert asked(fray, table.bo) == [(table.hans, "attack", "d100"), (table.greta, "attack", "d100")]
    with refused(fray, "stale"):
        fray.roll(table.hans, 1, by=table.bo)
    fray.roll(table.greta, 91, by=table.bo)
    assert fray.view(None)["next"]["waiting"] == [table.hans] and not fray.requests(None)
    fray.roll(table.hans, 92, by=table.ann)
    assert faces(fray) == [("attack", [92], 1), ("attack", [91], 1)]


def test_so_they_do_with_the_field_dice(table):
    fray, turn = table.fray, table.fray.encounter.turn
    fray.do("resolve", table.ann, dice={table.hans: [92, 4]}, turn=turn)
    with refused(fray, "wrong_phase"):
        fray.do("resolve", table.ann)
    fray.do("resolve", table.bo, dice={table.greta: [91]}, turn=turn)
    assert faces(fray) == [("attack", [92], 1), ("attack", [91], 1)]


def test_a_program_that_does_not_ask_for_real_dice_never_waits_for_them(table):
    for _ in range(3):
        table.fray.resolve()
    assert table.fray.fight.round == 2


def test_the_defender_parries_and_faces_given_in_advance_wait_for_their_roll(parrying):
    parrying.fray.roll(parrying.hans, 0, 7, by=parrying.ann)
    assert faces(parrying.fray)[2:] == [("attack", [HIT], 1), ("defence", [100], 1), ("damage", [3], 1)]


def test_a_face_that_the_die_lacks_names_the_roll(parrying):
    with refused(parrying.fray, "invalid", "a d100 cannot show 101 .the roll for parry"):
        parrying.fray.roll(parrying.hans, 101, by=parrying.ann)


def test_an_answer_counts_once(parrying):
    (request,) = parrying.fray.requests()
    parrying.fray.do("roll", faces={request["id"]: [MISS]})
    with refused(parrying.fray, "stale"):
        parrying.fray.do("roll", faces={request["id"]: [MISS]})


@pytest.mark.parametrize("way", ["empty", "player", "gm", "resolve", "all"])
def test_the_server_rolls_when_it_is_let(parrying, way):
    fray = parrying.fray
    {
        "empty": lambda: fray.roll(parrying.hans, by=parrying.ann),
        "player": lambda: fray.do("roll", parrying.ann),
        "gm": lambda: fray.do("roll"),
        "resolve": lambda: fray.do("resolve", real_dice="table"),
        "all": lambda: fray.do("resolve", all=True, real_dice="table"),
    }[way]()
    name, _, entered = faces(fray, parrying.hans)[1]
    assert (name, entered, fray.requests()) == ("defence", 0, [])


def test_a_request_survives_undo_a_restart_and_a_correction(parrying):
    fray, before = parrying.fray, parrying.fray.requests(parrying.ann)
    fray.roll(parrying.hans, MISS, by=parrying.ann)
    fray.do("undo")
    fray.restart()
    fray.do("harm", combatant=parrying.imp, amount=1)
    fray.do("amend", after=parrying.started, insert={"type": "harm", "combatant": parrying.orc, "amount": 1})
    assert fray.requests(parrying.ann) == before
    fray.roll(parrying.hans, 95, by=parrying.ann)
    assert faces(fray)[2:] == [("attack", [HIT], 1), ("defence", [95], 1), ("damage", [3], 1)]


def test_a_roll_that_was_made_is_not_asked_for_again_because_a_later_line_left_it_open():
    table = skirmish()
    fray = table.fray
    blow = {"combatant": table.hans, "feat": {"type": "attack", "target": table.orc}, "real_dice": "table"}
    fray.do("perform", **blow)
    fray.roll(table.hans, MISS, by=table.ann)
    fray.do("undo")
    fray.do("face", combatant=table.imp, facing=90)
    fray.do("rewind", to=table.declared)
    fray.do("perform", **blow)
    assert (fray.requests(), faces(fray, table.hans)) == ([], [("attack", [MISS], 1)])


def test_playing_a_waiting_turn_again_goes_on_to_the_next_wait():
    fray = Skirmish()
    first, second, ann = fray.add("Orc", "b"), fray.add("Orc 2", "b"), fray.add("Ann", "a")
    fray.join("Ann", ann)
    fray.begin()
    for _ in range(2):
        fray.do("play_turn", combatant=first, all=True, real_dice="everyone")
    assert (fray.holder, [each["combatant"] for each in fray.requests()]) == (second, [second])


def test_undoing_an_answer_after_someone_has_moved_asks_again(parrying):
    fray = parrying.fray
    answer = fray.roll(parrying.hans, MISS, by=parrying.ann)
    fray.do("move", combatant=parrying.imp, to=[1, 1])
    fray.do("undo", seq=answer.seq)
    assert asked(fray) == [(parrying.hans, "parry", "d100")]


def test_a_request_follows_the_gms_edits(parrying):
    fray = parrying.fray
    fray.do("update_combatant", combatant=parrying.hans, sheet={"defence": "dodge"})
    assert asked(fray) == [(parrying.hans, "dodge", "d100")]
    fray.do("update_combatant", combatant=parrying.hans, sheet={"defence": "neither"})
    assert not asked(fray) and parrying.orc not in fray.fight.acted
    fray.resolve()
    assert faces(fray)[2:] == [("attack", [HIT], 1), ("damage", [3], 1)]


def test_everyone_is_asked_for_initiative_at_once_and_cannot_declare_after_seeing_it():
    fray = Fray("totte")
    ids = [fray.add(name, name) for name in "ABC"]
    seats = [fray.join(name, id) for name, id in zip(("Ann", "Bo"), ids, strict=False)]
    fray.do("configure", players_enter_dice=True)
    fray.start()
    fray.do("roll_initiative", real_dice="table")
    assert asked(fray) == [(id, "initiative", "d20") for id in ids[:2]]
    assert asked(fray, seats[1]) == [(ids[1], "initiative", "d20")]
    fray.roll(ids[1], 2, by=seats[1])
    with refused(fray, "wrong_phase"):
        fray.declare(ids[1], "wait", seats[1])
    fray.roll(ids[0], 19, by=seats[0])
    assert [fray[id].initiative.value for id in ids[:2]] == [19, 2]
    assert (fray.fight.phase, fray.fight.pause) == ("resolve", None)


def test_a_roll_that_goes_on_asks_for_its_next_die(barn):
    fray = barn.fray
    fray.do(
        "perform", combatant=barn.hans, feat={"type": "attack", "target": barn.bert}, real_dice="everyone"
    )
    fray.roll(barn.hans, 1, 2)
    assert [(each["faces"], each["sides"]) for each in fray.requests()] == [([1, 2], 8)]
    fray.roll(barn.hans, 4)
    assert faces(fray) == [("attack", [1, 2, 4], 3)] and fray.fight.pause is None


def test_all_targets_of_a_spell_save_at_once(table):
    fray, heroes = table.fray, [table.hans, table.greta]
    spell = {"type": "act", "effect": "harm", "amount": "2", "save": "pow", "targets": heroes}
    fray.do("perform", combatant=table.orc, feat=spell, real_dice="table")
    assert asked(fray) == [(id, "pow save", "d100") for id in heroes]
    with refused(fray, "wrong_phase"):
        fray.do("resolve", table.ann)
    with refused(fray, "wrong_phase", "must wait"):
        fray.do("remove_combatant", combatant=table.orc)
    fray.roll(table.greta, 1, by=table.bo)
    fray.do("resolve", all=True)
    assert faces(fray)[2] == ("pow save", [1], 1)


def test_harm_waits_for_the_death_test():
    fray = Fray("fudge")
    hero = fray.add("Hero", "a")
    ann = fray.join("Ann", hero)
    fray.do("configure", players_enter_dice=True)
    fray.start()
    fray.do("harm", combatant=hero, amount=3, real_dice="table")
    assert asked(fray, ann) == [(hero, "Death Test", "4dF")] and not fray[hero].wounds
    fray.roll(hero, -1, -1, -1, -1, by=ann)
    assert fray[hero].out == "mortally wounded"


def test_the_end_of_a_round_waits_for_its_rolls_after_the_last_step_is_told():
    fray = Fray("totte")
    hero = fray.add("Hero", "a")
    ann = fray.join("Ann", hero)
    fray.do("configure", players_enter_dice=True)
    fray.start()
    fray.do("add_condition", combatant=hero, condition={"name": "Dazed", "save": "strength"})
    fray.roll_initiative()
    fray.do("resolve", real_dice="table")
    assert live_cards(fray)[-1]["text"] == "Hero waits." and len(asked(fray, ann)) == 1
    fray.do("harm", combatant=fray.add("Lurker", "b", hidden=True), amount=1)
    fray.roll(hero, 4, by=ann)
    assert fray.fight.round == 2


def test_players_learn_only_that_the_gm_is_rolling():
    table = skirmish(gm_enters_dice=True)
    fray = table.fray
    fray.roll_initiative()
    fray.resolve()
    fray.do("resolve", real_dice="table")
    seen = fray.view(table.ann)
    assert asked(fray) == [(table.orc, "attack", "d100")]
    assert [seen["next"][key] for key in ("stage", "waiting", "rolls")] == ["Rolling", [], []]
    with refused(fray, "stale"):
        fray.do("roll", table.ann, faces={fray.requests()[0]["id"]: [1]})


def test_a_save_that_would_betray_a_helmet_is_the_servers():
    fray = Fray("low-armour")
    hero, foe = fray.add("Hero", "a"), fray.add("Foe", "b", helmet=True)
    fray.join("Ann", hero)
    fray.start()
    blow = {"combatant": hero, "feat": {"type": "attack", "target": foe}, "real_dice": "everyone"}
    fray.do("perform", **blow, dice={hero: [6, 6, 6]})
    assert not fray.requests() and len(faces(fray, foe)) == 1
    fray.do("undo")
    fray.do("update_combatant", combatant=foe, open=True)
    fray.do("perform", **blow, dice={hero: [6, 6, 6]})
    assert asked(fray) == [(foe, "save", "d6")]


def lurker_in(table, initiative):
    fray = table.fray
    lurker = fray.add("Lurker", "foes", hidden=True, **SKILLED)
    fray.attack(lurker, table.hans)
    fray.do("set_initiative", combatant=lurker, value=initiative)
    return lurker


def test_nobody_is_asked_to_parry_a_hidden_attacker(table):
    fray, lurker = table.fray, lurker_in(table, 99)
    fray.do("resolve", dice={lurker: [HIT]}, real_dice="table")
    assert lurker in fray.fight.acted and not fray.requests()


def test_the_gms_dice_for_an_ambusher_hold_up_nobody(table):
    fray, lurker = table.fray, lurker_in(table, 99)
    seen, turn = fray.view(table.ann), fray.encounter.turn_for(fray.viewer(table.ann))
    fray.do("resolve", real_dice="everyone")
    fray.roll(lurker, HIT)
    assert asked(fray) == [(table.hans, "parry", "d100")] and fray.view(table.ann) == seen
    fray.do("resolve", table.ann, real_dice="table", turn=turn)
    assert [id for id, *_ in asked(fray, table.ann)] == [table.hans, table.greta]
    assert fray.encounter.turn_for(fray.viewer(table.bo)) == turn
    assert faces(fray, lurker)[0] == ("attack", [HIT], 1)


def test_an_ambusher_who_cuts_in_leaves_a_request_open(parrying):
    fray, seen = parrying.fray, parrying.fray.view(parrying.ann)
    lurker = lurker_in(parrying, 99)
    assert fray.view(parrying.ann) == seen
    fray.roll(parrying.hans, 1, by=parrying.ann)
    assert list(fray.fight.acted)[2:] == [lurker, parrying.orc]
    assert ("defence", [1], 1) in faces(fray, parrying.hans)


@pytest.fixture
def duel():
    """Fudge, where any serious harm calls for a Death Test. Everyone is being asked for initiative."""
    fray = Fray("fudge")
    hero, friend = fray.add("Hero", "a"), fray.add("Friend", "a")
    ann = fray.join("Ann", hero, friend)
    fray.add("Foe", "b")
    fray.do("configure", players_enter_dice=True)
    fray.start()
    fray.do("roll_initiative", real_dice="table")
    return fray, hero, friend, ann


def test_harm_interrupts_a_wait_with_its_own_roll_and_the_wait_goes_on(duel):
    fray, hero, friend, ann = duel
    fray.roll(hero, 1, 1, by=ann)
    waiting = asked(fray, ann)
    assert [each[0] for each in waiting] == [friend]
    for id in (hero, friend):
        fray.do("harm", combatant=id, amount=3, real_dice="table")
    fray.restart()
    for id in (friend, hero):
        assert asked(fray, ann) == [(id, "Death Test", "4dF")] and not fray[id].wounds
        fray.roll(id, 1, 1, 1, 1, by=ann)
    assert asked(fray, ann) == waiting
    fray.roll(friend, -1, -1, by=ann)
    assert [each[1:] for each in faces(fray, hero)] == [([1, 1, 1, 1], 4), ([1, 1], 2)]
    assert fray.fight.pause is None and fray.fight.phase == "resolve"


def test_only_so_many_actions_wait_for_each_other_and_the_round_can_still_go_on(duel):
    fray, hero, _, _ = duel
    for _ in range(MOST_WAITING_COMMANDS):
        fray.do("harm", combatant=hero, amount=3, real_dice="table")
    with refused(fray, "wrong_phase", "must wait"):
        fray.do("harm", combatant=hero, amount=3, real_dice="table")
    fray.roll_initiative()
    assert fray.fight.pause is None and len(fray[hero].wounds) == MOST_WAITING_COMMANDS


def test_a_save_that_interrupts_a_parry_leaves_the_blow_as_it_was_rolled(parrying):
    fray, hans, greta = parrying.fray, parrying.hans, parrying.greta
    fray.do(
        "perform",
        combatant=greta,
        feat={"type": "call_for_save", "save": "pow", "targets": [greta]},
        real_dice="table",
    )
    assert asked(fray, parrying.bo) == [(greta, "pow save", "d100")]
    fray.roll(greta, 7, by=parrying.bo)
    assert asked(fray, parrying.ann) == [(hans, "parry", "d100")]
    fray.roll(hans, MISS, by=parrying.ann)
    assert faces(fray, parrying.orc)[0] == ("attack", [HIT], 1)
