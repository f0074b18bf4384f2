"""The board matters to the rules, in every ruleset and in a plug-in."""

import random
from math import dist

import pytest

from fraylog_events.forecast import play_fights
from fraylog_events.knowledge import Knowledge
from fraylog_events.odds import feat_odds
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from tests.rulesets.shared.arena import DECLARED
from tests.support.dungeons import CRYPT
from tests.support.fights import Fray

BOW = {"attacks": [{"name": "bow", "range": 12}], "routine": "bow"}
SCREEN = [[[5, 0], [5, 5]]]


@pytest.fixture(params=ruleset_ids())
def fray(request):
    return Fray(request.param)


def pair(fray, at, other, **sheet):
    one, two = fray.add("Bert", "red", at=at, **sheet), fray.add("Hans", "blue", at=other)
    fray.start()
    return one, two


def strikes(fray, one, two, **feat):
    return fray.perform(one, "attack", target=two, **feat)[0].result != "aborted"


def last_words(fray, seat="gm"):
    return fray.cards(seat)[-1]["text"]


def speed(fray, id):
    return fray.view()["combatants"][id]["speed"]


@pytest.mark.parametrize("grid", ["square", "hex", "none"])
def test_a_blow_first_closes_in(fray, grid):
    fray.do("set_board", grid=grid)
    bert, hans = pair(fray, [0, 0], [6, 0])
    assert strikes(fray, bert, hans)
    assert fray[bert].at == (5, 0) or (grid == "none" and fray[bert].at == (4.5, 0))
    fray.do("undo")
    assert fray[bert].at == (0, 0)


def test_beyond_its_speed_it_gets_as_far_as_it_can_and_says_so(fray):
    bert, hans = pair(fray, [0, 0], [20, 0])
    assert not strikes(fray, bert, hans)
    assert fray[bert].at == (speed(fray, bert), 0) and not fray[hans].wounds
    assert last_words(fray) == "Bert moves towards Hans, but cannot reach them yet."
    table = fray.encounter.table
    fray.do("undo")
    knowledge = Knowledge.of(fray.viewer(), table, fray.fight)
    assert (
        feat_odds(open_rulebook(table.ruleset), knowledge, bert, {"type": "attack", "target": hans}).hit == 0
    )


def test_with_reach_off_or_off_the_board_everyone_is_in_reach(fray):
    bert, hans = pair(fray, [0, 0], [20, 0])
    fray.do("set_board", reach=False)
    assert strikes(fray, bert, hans) and fray[bert].at == (0, 0)
    fray.do("undo")
    fray.do("undo")
    fray.do("move", combatant=hans, to=None)
    assert strikes(fray, bert, hans) and fray[bert].at == (0, 0)


def test_it_goes_round_a_wall_but_not_through_a_closed_door(fray):
    fray.do("set_board", **CRYPT)
    bert, hans = pair(fray, [5, 3], [6, 3])
    assert not strikes(fray, bert, hans) and last_words(fray) == "Bert cannot reach Hans."
    door = next(id for id, each in fray.fight.board.doors.items() if not each.secret)
    fray.do("set_door", door=door, open=True)
    assert strikes(fray, bert, hans) and fray[bert].at[1] == 2


def test_nobody_reaches_a_flier_or_moves_while_held_fast(fray):
    bert, hans = pair(fray, [0, 0], [1, 0])
    fray.do("update_combatant", combatant=hans, elevation=3)
    assert (
        not strikes(fray, bert, hans) and last_words(fray) == "Bert cannot reach Hans, who is too far above."
    )
    fray.do("update_combatant", combatant=hans, elevation=1)
    fray.do("move", combatant=hans, to=[3, 0])
    fray.do("add_condition", combatant=bert, condition={"name": "Stuck", "cannot_move": True})
    assert not strikes(fray, bert, hans) and fray[bert].at == (0, 0)


@pytest.mark.parametrize("fray", DECLARED, indirect=True)
def test_a_default_blow_passes_over_a_flier_for_someone_on_the_ground(fray):
    bert, hans = pair(fray, [0, 0], [1, 0])
    fray.do("update_combatant", combatant=hans, elevation=3)
    walker = fray.add("Walker", fray[hans].side, at=[4, 0])
    fray.do("declare_defaults", combatants=[bert])
    assert fray[bert].feat["target"] == walker


def test_a_routine_moves_once_and_says_once_that_it_falls_short(fray):
    bert, hans = pair(fray, [0, 0], [13, 0], attacks=[{"name": "claw"}], routine="claw, claw")
    assert len(fray.perform(bert, "attack", target=hans)) == 1 and fray[bert].at == (speed(fray, bert), 0)


@pytest.mark.parametrize("ruleset", [each for each in ruleset_ids() if each != "duel"])
def test_a_shot_needs_a_clear_line_and_its_range(ruleset):
    fray = Fray(ruleset)
    fray.do("set_board", columns=40, walls=SCREEN, scale=1.5, unit="ft" if ruleset == "d20" else "m")
    bert, hans = pair(fray, [2, 2], [7, 2], **BOW)
    assert not strikes(fray, bert, hans) and last_words(fray) == "Bert has no clear shot at Hans."
    fray.do("move", combatant=bert, to=[39, 2])
    assert not strikes(fray, bert, hans) and "out of range" in last_words(fray)
    fray.do("move", combatant=bert, to=[13, 2])
    assert strikes(fray, bert, hans) and fray[bert].at == (13, 2)


@pytest.mark.parametrize("fray", DECLARED, indirect=True)
def test_left_to_itself_an_archer_moves_until_it_has_a_shot(fray):
    fray.do("set_board", walls=SCREEN)
    bert, hans = pair(fray, [2, 2], [9, 5], **BOW)
    fray.do("declare_defaults", combatants=[bert])
    fray.roll_initiative()
    shot = next(each for each in fray.resolve(all=True) if each.actor == bert)
    assert shot.result in ("hit", "miss") and 3 < dist(fray[bert].at, fray[hans].at) < 7.5


@pytest.mark.parametrize("fray", DECLARED, indirect=True)
def test_a_crowd_that_closes_in_at_once_meets_and_shares_no_place(fray):
    ids = [fray.add("Fighter", side, at=[x, y]) for side, x in (("red", 0), ("blue", 6)) for y in range(4)]
    fray.start()
    fray.do("declare_defaults")
    fray.roll_initiative()
    for id in ids:
        fray.do("set_initiative", combatant=id, value=5)
    outcomes = fray.resolve(all=True)
    assert len({fray[id].at for id in ids}) == 8
    assert sum(each.result in ("hit", "miss") for each in outcomes) >= 6


def test_a_monster_comes_round_the_corner_by_name_and_unseen_ones_leave_no_card(fray):
    fray.do("set_board", walls=SCREEN, sight=True)
    bert, ghoul = fray.add("Bert", "red", at=[4, 3]), fray.add("Ghoul", "blue", at=[22, 0])
    ann = fray.join("Ann", bert)
    fray.start()
    cards = fray.cards(ann)
    assert not strikes(fray, ghoul, bert) and fray.cards(ann) == cards
    fray.do("move", combatant=ghoul, to=[5, 3])
    assert strikes(fray, ghoul, bert) and last_words(fray, ann).startswith("Ghoul")


def test_a_spell_does_not_pass_a_wall(fray):
    fray.do("set_board", walls=SCREEN)
    bert, hans = pair(fray, [2, 2], [7, 2])
    assert fray.perform(bert, "act", effect="harm", targets=[hans])[0].result == "aborted"


def test_forecasts_move_and_a_closed_door_keeps_the_peace(fray):
    rulebook = open_rulebook(fray.encounter.table.ruleset)
    fray.do("set_board", **CRYPT)
    for side, x in (("red", 0), ("blue", 11)):
        for y in (0, 5):
            fray.add("Fighter", side, at=[x, y], **rulebook.ruleset.examples[0].combatants[0].sheet)

    def decided():
        return sum(play_fights(rulebook, fray.fight, 5, random.Random(0)).wins.values())

    assert decided() == 0
    fray.do("set_door", door=next(iter(fray.view(None)["board"]["doors"])), open=True)
    assert decided() >= 3


def test_an_ambusher_who_closes_in_out_of_the_fog_is_hidden_until_the_gm_reveals_it(fray):
    fray.do("paint_fog", rectangles=[[4, 0, 9, 9]], cover=True)
    bert, hans = pair(fray, [0, 0], [5, 0])
    assert strikes(fray, hans, bert) and fray[hans].at == (1, 0)
    assert hans not in fray.view(None)["combatants"] and "Hans" not in str(fray.cards(None))
