"""Lines that were left: how they are told, undone, corrected, and found again."""

import pytest

from tests.support.fights import finish
from tests.support.refusals import refused


def play_round(fray):
    fray.roll_initiative()
    return fray.do("resolve", all=True)


def move(barn, column):
    return {"type": "move", "combatant": barn.bert, "to": [column, 0]}


def story(fray, tip):
    return finish(fray.history.branch_story(fray.encounter, tip))


def test_placing_a_newcomer_is_one_move(barn):
    fray, shown = barn.fray, {"type": "update_combatant", "combatant": barn.bert, "hidden": False}
    placed = fray.do("batch", commands=[move(barn, 1), shown])
    fray.do("undo")
    fray.send(move(barn, 2))
    assert story(fray, placed.seq)["why"] == "Undone: move Bert"


def test_each_line_says_why_it_was_left_when_and_how_it_ended(barn):
    fray = barn.fray
    fray.send(move(barn, 1))
    misclick = fray.do("set_status", combatant=barn.bert, status="fled")
    undo = fray.do("undo")
    fray.do("say", text="Oops")
    fray.do("undo")
    first_try = play_round(fray)
    fray.do("rewind", to=barn.started, reroll=True)
    moved = fray.send(move(barn, 2))
    uncorrected = play_round(fray)
    withdrawn = fray.do("amend", seq=moved.seq, drop=True).head
    fray.do("undo")
    fray.do("amend", after=barn.started, insert={"type": "harm", "combatant": barn.hans, "amount": 1})

    assert story(fray, misclick.seq) == {
        "why": "Undone: move Bert, and 1 more after it",
        "time_ms": undo.time_ms,
        "stops_in": "round 1",
        "ending": "Won by farmers. Bert is out.",
    }
    tips = (first_try.seq, uncorrected.seq, withdrawn, fray.encounter.head)
    assert [story(fray, tip)["why"] for tip in tips] == [
        "Before round 1 was played again, with fresh dice",
        'Before the correction: add "harm Hans by 1" in round 1',
        'A correction that was undone: drop "move Bert" in round 1',
        "",
    ]
    assert story(fray, first_try.seq)["ending"] == "Undecided. Nobody is out."


@pytest.mark.parametrize("reroll", [False, True])
def test_an_undo_straight_after_going_back_brings_the_round_back_as_it_was_with_its_dice(barn, reroll):
    fray = barn.fray
    play_round(fray)
    was = fray.encounter
    fray.do("rewind", to=barn.started, reroll=reroll)
    again = fray.encounter
    fray.roll_initiative()
    fray.do("undo")
    fray.restart()
    assert fray.ask("steps")["undo"] == "going to round 1"
    for type, goal in [("undo", was), ("redo", again), ("undo", was)]:
        fray.do(type)
        assert (fray.encounter.head, fray.encounter.table.rerolls) == (goal.head, goal.table.rerolls)
    assert fray.ask("steps")["undo"] == "resolve round 1"


def test_an_undo_of_going_back_that_is_overtaken_drops_nothing(barn):
    fray = barn.fray
    second = play_round(fray)
    play_round(fray)
    fray.do("rewind", to=second.seq)
    fray.do("move", barn.ann, combatant=barn.hans, to=[1, 1])
    with refused(fray, "stale"):
        fray.do("undo", seq=second.seq)


def test_a_correction_that_is_undone_leaves_the_players_log_as_it_was(barn):
    fray = barn.fray
    play_round(fray)
    cards = fray.cards(barn.ann)
    for amount in (1, 2, 3):
        fray.do(
            "amend", after=barn.started, insert={"type": "harm", "combatant": barn.hans, "amount": amount}
        )
        fray.do("undo")
    assert fray.cards(barn.ann) == cards
    assert [card.get("undone") for card in fray.cards() if "corrected" in card["text"]] == [True] * 3
    fray.do("redo")
    assert [card["text"] for card in fray.cards(None) if card["kind"] == "history"] == [
        "The GM corrected the past."
    ]


@pytest.mark.parametrize("secret", [False, True])
def test_a_moment_is_found_again_after_corrections_and_their_undoing(barn, secret):
    fray = barn.fray
    lurker = fray.add("Lurker", "wolves", hidden=True)
    opening = play_round(fray)
    looked_at = [fray.send(move(barn, column)) for column in (1, 2, 3)][1]
    play_round(fray)

    def found(seq, seat=barn.ann):
        view = fray.ask("moment", seat, seq, 0, None, True)["view"]
        return view["round"], view["combatants"][barn.bert]["at"]

    harm = {"type": "harm", "combatant": lurker if secret else barn.hans, "amount": 1}
    for _ in range(2):
        fray.do("amend", after=barn.started + 1, insert=harm)
        fray.restart()
        assert found(looked_at.seq) == found(looked_at.seq, "gm") == (2, [2, 0])
        assert found(opening.seq, None) == (2, [5, 5])
    retold = fray.ask("moment", "gm", looked_at.seq, 0, None, True)["seq"]
    assert retold != looked_at.seq and found(retold) == (2, [2, 0])
    fray.do("amend", seq=retold, replace=move(barn, 9))
    assert found(looked_at.seq) == (2, [9, 0])
    fray.do("undo")
    fray.do("amend", seq=retold, drop=True)
    assert found(looked_at.seq) == (2, [1, 0])
    for _ in range(3):
        fray.do("undo")
    assert fray.ask("moment", barn.ann, retold, 0, None, True)["seq"] == looked_at.seq


def test_a_moment_that_was_played_anew_is_found_in_its_round_or_else_at_the_end(barn):
    fray = barn.fray
    play_round(fray)
    looked_at = fray.send(move(barn, 1))
    fray.do("rewind", to=barn.started)
    last = fray.send(move(barn, 2))
    assert fray.ask("moment", None, looked_at.seq, 0, None, True)["seq"] == last.seq
    opening = play_round(fray)
    play_round(fray)
    assert fray.ask("moment", None, looked_at.seq, 0, None, True)["seq"] == opening.seq


def test_an_edit_is_true_since_its_combatant_joined(barn):
    fray = barn.fray
    play_round(fray)
    late = fray.add("Piet", "farmers", strength=3)
    second = play_round(fray)
    edit = {"type": "update_combatant", "combatant": late, "sheet": {"strength": 6}}
    assert "joins only now" in fray.preview(after=barn.started, insert=edit)["notes"][0]
    fray.do("amend", after=barn.started, insert=edit)
    then = fray.ask("moment", "gm", second.seq, -1, None, True)["view"]
    assert (then["round"], then["combatants"][late]["sheet"]["strength"]) == (2, 6)
    with refused(fray, "not_found"):
        fray.do("amend", after=barn.started, insert={"type": "harm", "combatant": late, "amount": 1})


def test_a_branch_is_corrected_with_its_own_dice_and_one_undo_returns_to_the_played_line(barn):
    fray = barn.fray
    moved = fray.send(move(barn, 1))
    old = play_round(fray)
    fray.do("rewind", to=barn.started, reroll=True)
    fray.send(move(barn, 2))
    played = fray.encounter
    actions = finish(fray.history.actions(fray.encounter, None, old.seq))["actions"]
    assert [each["label"] for each in actions[-3:]] == ["move Bert", "roll initiative", "resolve round 1"]
    with refused(fray, "stale"):
        fray.do("amend", seq=moved.seq, replace=move(barn, 3))

    change = {"seq": moved.seq, "replace": move(barn, 3), "tip": old.seq}
    preview = fray.preview(**change)
    fray.do("amend", **change, head=preview["head"])
    assert fray.view() == preview["view"]
    assert (fray.fight.round, fray[barn.bert].at, fray.encounter.table.rerolls) == (2, (3, 0), ())
    fray.do("undo")
    assert (fray.fight, fray.encounter.table.rerolls) == (played.fight, played.table.rerolls)


def test_a_drawing_is_moved_by_the_gm_or_if_a_player_drew_it_by_any_player(barn):
    fray, line = barn.fray, {"shape": "line", "points": [[1, 1], [2, 2.5]]}
    gms, anns = [fray.do("draw", by, drawing=line).minted[0] for by in ("gm", barn.ann)]
    fray.send({"type": "move_drawing", "drawing": anns, "by": [2, -1]}, barn.ann)
    assert fray.fight.board.drawings[anns].points == ((3, 0), (4, 1.5))
    with refused(fray, "forbidden"):
        fray.send({"type": "move_drawing", "drawing": gms, "by": [1, 0]}, barn.ann)
    with refused(fray, "invalid", "off the board"):
        fray.send({"type": "move_drawing", "drawing": gms, "by": [2000, 0]})
