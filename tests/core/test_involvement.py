"""Those who are not in the fight leave no trace, and those who act in secret hold nobody up."""

from random import Random

import pytest

from fraylog_events.forecast import play_fights, summarise
from fraylog_events.rules.rulebook import open_rulebook
from tests.support.fights import Fray
from tests.support.refusals import refused


def texts(fray, seat=None):
    return [card["text"] for card in fray.cards(seat)]


def turn_of(fray, seat):
    return fray.encounter.turn_for(fray.viewer(seat))


@pytest.fixture
def lurker(barn):
    return barn.fray.add("Lurker", "raiders", at=[9, 9], hidden=True)


def order_by_hand(fray, *ids):
    fray.roll_initiative()
    sign = 1 if open_rulebook("totte").ruleset.low_initiative_first else -1
    fray.do(
        "batch",
        commands=[
            {"type": "set_initiative", "combatant": id, "value": sign * place} for place, id in enumerate(ids)
        ],
    )


def test_one_who_waits_takes_no_step_and_is_left_out_of_forecasts(barn, lurker):
    fray = barn.fray
    fray.do("declare_defaults")
    fray.roll_initiative()
    assert fray[lurker].initiative is None
    assert not fray.view()["combatants"][lurker]["in_fight"]
    forecast = summarise(fray.fight, play_fights(open_rulebook("totte"), fray.fight, 3, Random(1)))
    assert [each.combatant for each in forecast.falls] == [barn.bert, barn.hans, barn.johan]


@pytest.mark.parametrize(
    "command",
    [
        {"type": "bring_in"},
        {"type": "declare", "feat": {"type": "wait"}},
        {"type": "update_combatant", "hidden": False},
        {"type": "set_initiative", "value": 3},
    ],
)
def test_the_gms_word_brings_one_into_a_round_under_way(barn, lurker, command):
    barn.fray.roll_initiative()
    barn.fray.send({**command, "combatant": lurker})
    assert lurker in barn.fray.fight.ranks


def test_losing_sight_of_someone_does_not_take_them_out(barn):
    barn.fray.do("update_combatant", combatant=barn.bert, hidden=True)
    barn.fray.roll_initiative()
    assert barn.fray[barn.bert].initiative


def test_the_place_that_the_gm_gives_does_not_depend_on_the_covert():
    fray = Fray("tnt")
    hero, lurker = fray.add("Hero", "red"), fray.add("Lurker", "blue", hidden=True)
    fray.do("set_options", options={"acts_first": True})
    fray.start()
    fray.do("declare", combatant=lurker, feat={"type": "act", "effect": "heal", "targets": [lurker]})
    fray.roll_initiative()
    band = fray.fight.ranks[hero][0]
    assert fray.fight.ranks[lurker][0] < band
    fray.do("set_initiative", combatant=hero, value=99)
    assert fray.fight.ranks[hero][0] == band


def test_a_secret_step_takes_no_turn_from_a_players_hidden_combatant(barn, lurker):
    fray = barn.fray
    order_by_hand(fray, barn.hans, lurker, barn.bert, barn.johan)
    fray.do("update_combatant", combatant=barn.hans, hidden=True)
    fray.do("set_status", combatant=barn.hans, status="fled")
    view = fray.view(barn.ann)
    fray.resolve()
    assert (list(fray.fight.acted), fray.view(barn.ann)) == ([lurker], view)


def test_an_area_that_draws_someone_unseen_into_the_round_makes_no_command_stale(barn, lurker):
    fray = barn.fray
    fray.roll_initiative()
    turn = turn_of(fray, barn.ann)
    fray.perform(barn.bert, "act", effect="harm", amount="1", area="circle", size=2, at=[9.5, 9.5])
    assert (lurker in fray.fight.ranks, turn_of(fray, barn.ann)) == (True, turn)


def test_a_covert_latecomers_step_makes_no_roll_for_the_end_of_the_round_stale(barn, lurker):
    fray = barn.fray
    fray.do("add_condition", combatant=barn.hans, condition={"name": "bleeding", "harm": "1d4"})
    fray.roll_initiative()
    while not fray.requests():
        fray.do("resolve", real_dice="everyone")
    turn = turn_of(fray, barn.ann)
    fray.perform(barn.bert, "act", effect="harm", amount="1", area="circle", size=2, at=[9.5, 9.5])
    assert (lurker in fray.fight.acted, turn_of(fray, barn.ann)) == (True, turn)


def test_a_secret_last_step_goes_with_the_one_before(barn, lurker):
    fray = barn.fray
    order_by_hand(fray, barn.bert, barn.hans, barn.johan, lurker)
    for _ in range(3):
        assert fray.view(None)["next"]["acting"]
        fray.resolve()
    assert fray.fight.round == 2


def test_a_player_rolls_past_a_secret_step(barn, lurker):
    fray = barn.fray
    fray.do("configure", players_roll=True)
    order_by_hand(fray, lurker, barn.hans, barn.bert, barn.johan)
    assert "resolve" in fray.view(barn.ann)["combatants"][barn.hans]["may"]
    fray.do("resolve", barn.ann, turn=turn_of(fray, barn.ann))
    assert list(fray.fight.acted) == [lurker, barn.hans]
    assert "resolve" not in fray.view(barn.ann)["combatants"][barn.hans]["may"]
    fray.do("amend", after=barn.started, insert={"type": "heal", "combatant": barn.bert, "amount": 0})
    assert list(fray.fight.acted) == [lurker, barn.hans]


def test_a_secret_step_and_its_undo_leave_a_player_as_they_were(barn, lurker):
    fray = barn.fray
    fray.do("configure", free_movement=True)
    order_by_hand(fray, lurker, barn.hans, barn.bert, barn.johan)
    fray.do("move", barn.ann, combatant=barn.hans, to=[1, 1])

    def had():
        return turn_of(fray, barn.ann), fray.view(barn.ann), fray.cards(barn.ann), fray.ask("steps", barn.ann)

    before, gms_turn = had(), turn_of(fray, "gm")
    for command in ("resolve", "undo", "redo"):
        fray.do(command)
        assert had() == before
    with refused(fray, "stale"):
        fray.do("resolve", turn=gms_turn)
    fray.restart()
    assert had() == before


def test_the_undo_of_a_hidden_players_move_is_told_to_that_side_alone(barn):
    fray = barn.fray
    fray.do("update_combatant", combatant=barn.hans, hidden=True)
    fray.do("move", barn.ann, combatant=barn.hans, to=[1, 1])
    undo = fray.do("undo")
    assert (turn_of(fray, barn.ann), turn_of(fray, None)) == (undo.seq, barn.started)
    assert "The GM undid a step." in set(texts(fray, barn.ann)) - set(texts(fray))


def test_a_correction_of_a_secret_leaves_the_players_history_as_it_was(barn, lurker):
    fray = barn.fray
    crept = fray.do("move", combatant=lurker, to=[8, 8])
    fray.attack(barn.bert, barn.hans)
    fray.roll_initiative()
    fray.resolve(all=True)
    fray.do("say", barn.ann, text="Ouch")
    cards = fray.cards(barn.ann)
    fray.do("amend", seq=crept.seq, drop=True)
    moved = fray.do("move", combatant=barn.bert, to=[2, 2])
    assert fray.cards(barn.ann) == cards
    assert fray.ask("moment", barn.ann, moved.seq, -1)["seq"] == cards[-2]["seq"]
    assert fray.ask("view_at", barn.ann, cards[-2]["seq"])["round"] == 2


@pytest.mark.parametrize("brought_in", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_hidden_orcs_count_for_no_morale_and_hold_no_dice(seed, brought_in):
    def fight(with_secrets):
        fray = Fray("low-armour", seed=seed)
        hidden = [fray.add("Sneak", "orcs", hidden=True, morale=7) for _ in range(2)]
        orcs = [
            fray.do("add_combatant", name="Orc", side="orcs", sheet={"morale": 7}, open=True)
            for _ in range(4)
        ]
        fray.add("Hero", "heroes")
        if not with_secrets:
            fray.do("batch", commands=[{"type": "remove_combatant", "combatant": id} for id in hidden])
        fray.start()
        if with_secrets:
            for id in hidden * brought_in:
                fray.do("bring_in", combatant=id)
            fray.do("harm", combatant=hidden[0], amount=99)
        fray.roll_initiative()
        for orc in orcs[:2]:
            fray.do("harm", combatant=orc.minted[0], amount=99)
        assert brought_in or not with_secrets or not fray[hidden[1]].out
        return [{**card, "seq": 0, "time_ms": 0} for card in fray.cards(None)]

    assert fight(with_secrets=True) == fight(with_secrets=False)
    assert "morale" in str(fight(with_secrets=True))


def test_whether_a_wait_that_looks_the_same_makes_commands_stale_tells_of_no_secret():
    def goes_stale(with_lurker):
        fray = Fray("brp")
        orc, hero = fray.add("Orc", "foes"), fray.add("Hero", "heroes")
        if with_lurker:
            fray.add("Lurker", "foes", hidden=True)
        fray.start()
        blow = {"combatant": orc, "real_dice": "everyone"}
        fray.do("perform", **blow, feat={"type": "attack", "target": hero})
        turn = turn_of(fray, None)
        fray.do("perform", **blow, feat={"type": "act", "effect": "heal", "amount": "1d6", "targets": [orc]})
        return turn_of(fray, None) != turn

    assert goes_stale(with_lurker=True) == goes_stale(with_lurker=False)


def test_a_hidden_combatant_that_is_given_to_a_player_joins_the_fight_at_once(barn, lurker):
    fray = barn.fray
    fray.roll_initiative()
    fray.do("face", combatant=barn.bert, facing=90)
    fray.do("assign", combatant=lurker, seat=barn.ann)
    assert fray[lurker].involvement == "overt" and lurker in fray.fight.ranks
    fray.do("undo")
    assert fray[barn.bert].facing is None and lurker in fray.fight.ranks
    shown = fray.view(barn.ann)
    fray.add("Ghost", "raiders", hidden=True)
    assert fray.view(barn.ann) == shown


def test_a_correction_lets_no_secret_step_resolve_an_open_one_that_has_joined_it(barn, lurker):
    fray = barn.fray
    order_by_hand(fray, lurker, barn.bert, barn.hans, barn.johan)
    ordered, value = fray.encounter.head, fray[lurker].initiative.value
    fray.resolve()
    assert list(fray.fight.acted) == [lurker]
    fray.do(
        "amend", after=ordered, insert={"type": "set_initiative", "combatant": barn.johan, "value": value}
    )
    assert not fray.fight.acted and set(fray.fight.next_step()) == {lurker, barn.johan}
