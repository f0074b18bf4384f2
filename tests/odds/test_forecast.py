from random import Random

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.forecast import MAX_ROUNDS, Tally, play_fights, summarise
from fraylog_events.rules.rulebook import open_rulebook
from tests.support.fights import Fray


def tally(fray, fights, random=None):
    return play_fights(open_rulebook(fray.encounter.table.ruleset), fray.fight, fights, random or Random(1))


def forecast(fray, fights):
    return summarise(fray.fight, tally(fray, fights))


def duel(seed=0, **sheet):
    fray = Fray("duel", seed=seed)
    return fray, fray.add("Ann", "left", stamina=1, **sheet), fray.add("Bo", "right", stamina=1)


def test_error_bars_hold_the_true_chances_of_a_duel_to_first_blood():
    fray, _, _ = duel(skill=1)
    ann, bo = 26 / 36, 15 / 36
    ends = 1 - (1 - ann) * (1 - bo)
    # Each is first in 15 of 36 rounds, and in the other 6 they strike at once.
    both_fall = 6 / 36 * ann * bo / ends
    ann_wins = (15 / 36 * ann + 21 / 36 * ann * (1 - bo)) / ends
    found = forecast(fray, 3000)
    for figure, truth in [
        (found.sides[0].wins, ann_wins),
        (found.undecided, both_fall),
        (found.falls[0].falls, 1 - ann_wins),
        (found.rounds, 1 / ends),
    ]:
        assert figure.low < truth < figure.high < figure.low + 0.04


def test_chunks_add_up_to_the_same_tally_as_one_run():
    fray, _, _ = duel()
    random = Random(1)
    assert Tally() + tally(fray, 30, random) + tally(fray, 20, random) == tally(fray, 50)


def test_the_encounters_seed_plays_no_part():
    assert tally(duel(seed=1)[0], 50).lengths == tally(duel(seed=2)[0], 50).lengths
    assert tally(duel()[0], 50, Random(2)) != tally(duel()[0], 50)


def test_declarations_and_the_order_of_a_round_under_way_stand():
    fray, ann, bo = duel(skill=6)
    fray.start()
    fray.attack(ann, bo)
    fray.declare(bo, "act", effect="harm", amount="1", targets=[ann])
    fray.roll_initiative({ann: [1], bo: [6]})
    found = forecast(fray, 50)
    assert (found.sides[1].wins.value, found.rounds.value) == (1, 1)


def test_what_a_paused_step_has_rolled_stands():
    def chance_of_a_quick_end(face):
        fray = Fray("tnt", {"initiative": "spd"})
        wolf, rat = fray.add("Wolf", "a", mr=10, spd=20), fray.add("Rat", "b", mr=8, spd=1)
        fray.start()
        fray.attack(wolf, rat)
        fray.roll_initiative()
        fray.resolve({wolf: [face, face]}, ask=[wolf])
        assert fray.fight.pause
        return tally(fray, 40).lengths.get(1, 0) / 40

    assert (chance_of_a_quick_end(6), chance_of_a_quick_end(1)) == (1, 0)


def test_hiding_gives_no_protection():
    fray, ann, _ = duel()
    fray.start()
    in_the_open = tally(fray, 50)
    fray.do("update_combatant", combatant=ann, hidden=True)
    assert tally(fray, 50) == in_the_open


def test_a_fight_that_nobody_can_win_stops_undecided():
    fray, ann, bo = duel()
    for id in (ann, bo):
        fray.do("set_status", combatant=id, status="standing")
    found = forecast(fray, 2)
    assert (found.undecided.value, found.rounds.value) == (1, MAX_ROUNDS)


def test_a_fight_that_is_won_takes_no_more_rounds_and_one_broken_off_goes_on():
    fray, ann, _ = duel()
    fray.start()
    fray.do("end")
    assert forecast(fray, 20).rounds.value >= 1
    fray.do("set_status", combatant=ann, status="fled")
    found = forecast(fray, 20)
    assert (found.sides[1].wins.value, found.sides[1].wins.high, found.rounds.value) == (1, 1, 0)


def test_one_side_alone_is_refused():
    fray = Fray("duel")
    fray.add("Ann", "left")
    with pytest.raises(Rejected, match="two sides"):
        tally(fray, 1)
