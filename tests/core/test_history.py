from fraylog_events.timeline.moments import MOST_PASSED
from tests.support.fights import Fray
from tests.support.refusals import refused


def waiting_round(fray):
    fray.roll_initiative()
    return fray.do("resolve", all=True)


def test_rewinding_past_a_timed_effect_counts_it_down_exactly_once(barn):
    fray = barn.fray
    dazed = fray.do("add_condition", combatant=barn.bert, condition={"name": "dazed", "rounds": 2})
    at_first = fray.fight
    for _ in range(3):
        waiting_round(fray)
        assert [each.rounds for each in fray[barn.bert].conditions] == [1]
        waiting_round(fray)
        assert fray[barn.bert].conditions == ()
        fray.do("rewind", to=dazed.seq)
        assert fray.fight == at_first


def test_rewinding_into_an_earlier_round_brings_back_its_order_and_redo_the_later_one(barn):
    fray = barn.fray
    waiting_round(fray)
    second = fray.roll_initiative({barn.bert: [1], barn.hans: [2], barn.johan: [3]})
    fray.resolve(all=True)
    fray.roll_initiative({barn.bert: [9], barn.hans: [5], barn.johan: [5]})
    fray.do("rewind", to=second.seq)
    assert (fray.fight.round, fray.order()) == (2, [[barn.bert], [barn.hans], [barn.johan]])
    fray.do("redo")
    fray.do("redo")
    assert (fray.fight.round, fray.order()) == (3, [[barn.hans, barn.johan], [barn.bert]])


def test_undoing_a_removal_after_a_restart_brings_everything_back(barn):
    fray = barn.fray
    fray.do("harm", combatant=barn.hans, amount=2)
    fray.do("update_combatant", combatant=barn.hans, hidden=True)
    views = fray.view(), fray.view(barn.ann)
    fray.do("remove_combatant", combatant=barn.hans)
    fray.restart()
    fray.do("undo")
    assert (fray.view(), fray.view(barn.ann)) == views
    assert views[1]["combatants"][barn.hans]["seat"] == barn.ann


def test_one_undo_restores_every_target_and_only_the_gm_keeps_the_struck_entry(barn):
    fray = barn.fray
    fray.declare(barn.bert, "act", name="Fire", effect="harm", amount="2", targets=[barn.hans, barn.johan])
    fray.roll_initiative()
    blow = fray.do("resolve", all=True)
    assert fray[barn.hans].wounds and fray[barn.johan].wounds
    fray.do("undo")
    assert fray[barn.hans].wounds == fray[barn.johan].wounds == ()
    assert {card.get("undone") for card in fray.cards() if card["seq"] == blow.seq} == {True}
    assert blow.seq not in [card["seq"] for card in fray.cards(barn.ann)]
    assert "Fire" not in fray.ask("recap")


def test_a_player_takes_back_their_own_actions_in_turn_as_forward_entries(barn):
    fray = barn.fray
    fray.do("move", barn.ann, combatant=barn.hans, to=[1, 1])
    fray.attack(barn.hans, barn.bert, barn.ann)
    fray.do("move", barn.ann, combatant=barn.hans, to=[2, 2])
    fray.do("move", combatant=barn.bert, to=[9, 9])
    assert fray.ask("steps", barn.ann)["undo"] == "your last move"
    assert fray.do("undo", barn.ann).kind == "fight"
    assert fray[barn.hans].at == (1, 1)
    fray.do("undo", barn.ann)
    assert fray[barn.hans].feat is None
    fray.do("undo", barn.ann)
    assert (fray[barn.hans].at, fray[barn.bert].at) == ((6, 5), (9, 9))
    with refused(fray, "forbidden"):
        fray.do("undo", barn.ann)


def test_a_player_cannot_undo_while_paused_or_anothers_action_or_a_roll(barn):
    fray = barn.fray
    fray.do("move", barn.ann, combatant=barn.hans, to=[1, 1])
    theirs = fray.do("move", combatant=barn.bert, to=[9, 9])
    with refused(fray, "forbidden"):
        fray.do("undo", barn.ann, seq=theirs.seq)
    fray.do("pause")
    with refused(fray, "paused"):
        fray.do("undo", barn.ann)
    fray.do("pause", paused=False)
    fray.do("move", combatant=barn.hans, to=[3, 3])
    with refused(fray, "forbidden", "changed again"):
        fray.do("undo", barn.ann)
    fray.attack(barn.hans, barn.bert, barn.ann)
    fray.roll_initiative()
    for command in ("undo", "redo"):
        with refused(fray, "forbidden"):
            fray.do(command, barn.ann)


def test_an_undo_overtaken_by_a_move_undoes_what_the_gm_saw(barn):
    fray = barn.fray
    fray.attack(barn.bert, barn.johan)
    fray.roll_initiative({barn.bert: [1], barn.hans: [2], barn.johan: [3]})
    seen = fray.do("resolve", all=True, dice={barn.bert: [4, 4]})
    fray.do("move", barn.ann, combatant=barn.hans, to=[1, 1])
    fray.do("undo", seq=seen.seq)
    assert (fray.fight.round, fray.fight.phase, fray[barn.johan].wounds) == (1, "resolve", ())
    assert fray[barn.hans].at == (1, 1)
    with refused(fray, "stale"):
        fray.do("undo", seq=seen.seq)


def test_a_command_in_flight_never_lands_on_another_round_or_step(barn):
    fray = barn.fray
    waiting_round(fray)
    turn = fray.encounter.turn
    fray.do("rewind", to=barn.started)
    with refused(fray, "stale"):
        fray.do("declare", barn.ann, combatant=barn.hans, feat={"type": "wait"}, turn=turn)
    fray.roll_initiative({barn.bert: [1], barn.hans: [2], barn.johan: [3]})
    turn = fray.encounter.turn
    fray.do("move", combatant=barn.bert, to=[0, 0], turn=turn)
    fray.do("resolve", turn=turn)
    with refused(fray, "stale"):
        fray.do("resolve", turn=turn)


def test_a_round_played_again_meets_the_same_dice_unless_rerolled():
    fray = Fray("totte")
    for number in range(8):
        fray.add(f"Guard {number}", "guards")
    first = fray.start().seq

    def roll():
        fray.roll_initiative()
        rolled = [each.initiative for each in fray.fight.combatants.values()]
        return rolled, fray.do("resolve", all=True).seq

    one, second = roll()
    two, old_tip = roll()
    three = roll()[0]
    fray.do("rewind", to=second)
    assert roll()[0] == two != one
    fray.do("rewind", to=second, reroll=True)
    assert "fresh dice" in fray.cards(None)[-1]["text"]
    fresh = roll()[0]
    assert fresh != two
    fray.do("rewind", to=first)
    assert [roll()[0], roll()[0]] == [one, fresh]
    fray.do("rewind", to=old_tip)
    assert roll()[0] == three


def test_redo_follows_the_child_last_visited(barn):
    fray = barn.fray
    left = fray.do("move", combatant=barn.bert, to=[1, 0])
    fray.do("undo")
    right = fray.do("move", combatant=barn.bert, to=[2, 0])
    for tip in (right, left, right):
        fray.do("rewind", to=tip.seq)
        fray.do("rewind", to=barn.started)
        assert fray.ask("steps")["redo"] == "move Bert"
        assert fray.do("redo").head == tip.seq
    with refused(fray, "invalid", "nothing to redo"):
        fray.do("redo")


def test_branches_keep_their_names_and_can_be_looked_into(barn):
    fray = barn.fray
    old = fray.do("move", combatant=barn.bert, to=[1, 0])
    fray.do("undo")
    new = fray.do("move", combatant=barn.bert, to=[2, 0])
    fray.do("name_branch", branch=new.seq, name="Round the back")
    trunk, branch = fray.history.branches(fray.encounter)
    assert (branch["name"], branch["parent_branch"], branch["current"]) == ("Round the back", 1, True)
    assert fray.ask("moment", "gm", old.seq, 0, trunk["last"])["view"]["combatants"][barn.bert]["at"] == [
        1,
        0,
    ]
    assert fray.ask("moment", barn.ann, old.seq, 0, trunk["last"])["seq"] == barn.started
    with refused(fray, "not_found"):
        fray.ask("view_at", barn.ann, old.seq)


def test_the_table_is_never_rewound_and_the_root_never_undone(barn):
    fray = barn.fray
    fray.do("say", barn.ann, text="Wait!")
    fray.do("rewind", to=1)
    assert barn.ann in fray.view()["seats"] and fray.view()["combatants"] == {}
    assert "Wait!" in [card["text"] for card in fray.cards()]
    fresh = Fray("totte")
    with refused(fresh, "invalid", "nothing to undo"):
        fresh.do("undo")


def test_the_log_of_another_branch_strikes_out_the_one_being_played(barn):
    fray = barn.fray
    old = fray.do("harm", combatant=barn.bert, amount=1)
    fray.do("undo")
    new = fray.do("harm", combatant=barn.hans, amount=1)

    def standing(seat):
        cards = fray.ask("log", seat, None, old.seq)["cards"]
        return {card["seq"] for card in cards if not card.get("undone")} & {old.seq, new.seq}

    assert (standing("gm"), standing(barn.ann)) == ({old.seq}, {new.seq})


def test_a_step_passes_over_what_the_viewer_did_not_see(barn):
    fray = barn.fray
    first = fray.do("update_combatant", combatant=barn.bert, hidden=True)
    assert fray.ask("steps")["undo"] == "hide Bert"
    unseen = [fray.do("move", combatant=barn.bert, to=[n % 5, 9]).seq for n in range(MOST_PASSED + 10)]
    fray.do("say", text="Hurry up")
    last = fray.do("move", combatant=barn.hans, to=[7, 7])

    assert fray.ask("moment", "gm", first.seq, 1)["seq"] == unseen[0]
    for start, step, goal in [(first, 1, last), (last, -1, first)]:
        halfway = fray.ask("moment", barn.ann, start.seq, step)
        assert (halfway["seq"], halfway["label"]) == (unseen[::step][MOST_PASSED], "")
        assert fray.ask("moment", barn.ann, halfway["seq"], step) == fray.ask("moment", barn.ann, goal.seq)
