import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.tnt.tunnel import ASTERUS, defense_met, duel, tunnel

BJORN = {"spd": 12, "weapons": [{"name": "maul", "dice": 6, "adds": 34}]}
TWENTY_ONE = [1, 2, 3, 5, 5, 5]
THIRTY_THREE = [5, 5, 5, 5, 5, 2, 2, 2, 2]


def bjorn_and_goblins():
    fight = tunnel()
    bjorn = fight.add("Bjorn", "a", **BJORN)
    goblins = [fight.add(name, "b", mr=30) for name in ("Gib", "Gob")]
    fight.start()
    return fight, bjorn, goblins


def mog_and_hobbs(mog=None, **feat):
    """Mog has rolled an HPT of 73, and is asked how to share it."""
    fight = tunnel()
    troll = fight.add("Mog", "a", mr=80, spd=12, **mog or {})
    victim, front, back = (fight.add(name, "b", con=99) for name in ("Victim", "Front", "Back"))
    fight.start()
    fight.attack(troll, victim, **feat)
    fight.attack(front, troll)
    fight.attack(back, troll)
    fight.roll_initiative()
    assert fight.resolve({troll: THIRTY_THREE}, ask=[troll]) == []
    return fight, troll, victim, front, back


def defenses(fight):
    return [defense_met(blow) for blow in fight.resolve() if blow.checks]


def test_the_step_pauses_once_the_hpt_is_rolled_and_the_player_shares_it_out():
    fight, bjorn, (gib, gob) = bjorn_and_goblins()
    seat = fight.join("Ann", bjorn)
    fight.attack(bjorn, gib)
    fight.roll_initiative()
    assert fight.resolve({bjorn: TWENTY_ONE}) == []
    question = fight.questions()[bjorn]
    assert (question.total, question.default) == (55, {gib: 55})
    fight.choose(bjorn, {gib: 27, gob: 28}, by=seat)
    assert [fight.stats(each)["health"] for each in (gib, gob)] == [30 - 8, 30 - 9]


def test_further_declared_targets_get_even_shares_and_only_the_first_gets_spite():
    fight, bjorn, (gib, gob) = bjorn_and_goblins()
    fight.attack(bjorn, gib, targets=[gob])
    fight.roll_initiative()
    blows = fight.resolve({bjorn: [6, 6, 3, 3, 2, 1]})
    assert [blow.checks[-1].total for blow in blows] == ["27", "28"]
    assert [fight.stats(each)["health"] for each in (gib, gob)] == [30 - 8 - 2, 30 - 9]


def test_spite_goes_to_nobody_if_the_whole_hpt_defends():
    fight, asterus, orc = duel(ASTERUS, {"mr": 32})
    fight.resolve({asterus: [6, 6, 6]}, ask=[asterus])
    fight.choose(asterus, {"defense": 30})
    assert fight[orc].wounds == ()


def test_active_defense_counts_against_later_attackers_until_the_round_ends():
    fight, asterus, orc = duel(ASTERUS, {"mr": 32}, defend=10)
    fight.attack(orc, asterus)
    fight.resolve({asterus: [1, 1, 1]})
    assert defense_met(fight.resolve({orc: [1, 1, 1, 1]})[0]) == 36
    assert defense_met(fight.perform(orc, "attack", target=asterus)[0]) == 26


def test_active_defense_is_too_late_for_the_same_step():
    fight = tunnel()
    asterus, orc = fight.add("Asterus", "a", **ASTERUS), fight.add("Orc", "b", mr=32, spd=13)
    fight.start()
    fight.declare(asterus, "defend")
    fight.attack(orc, asterus)
    fight.roll_initiative()
    assert defense_met(fight.resolve()[1]) == 26


def test_a_flanked_fighter_divides_active_defense_as_it_likes():
    fight, mog, victim, front, back = mog_and_hobbs()
    blow, _ = fight.choose(mog, {victim: 53, f"defense:{front}": 15, f"defense:{back}": 5})
    assert blow.checks[-1].total == "53"
    assert defenses(fight) == [64, 54]


def test_a_flanked_fighter_divides_it_evenly_by_default():
    fight, *_ = mog_and_hobbs(defend=20)
    fight.resolve()
    assert defenses(fight) == [59, 59]


def test_a_monster_immune_to_flanking_keeps_all_of_it_against_each():
    fight, mog, victim, front, _ = mog_and_hobbs({"immune_to_flanking": True})
    with pytest.raises(Rejected):
        fight.choose(mog, {victim: 53, f"defense:{front}": 20})
    fight.choose(mog, {victim: 53, "defense": 20})
    assert defenses(fight) == [69, 69]


def test_a_hidden_attacker_does_not_show_in_the_question():
    fight, bjorn, (gib, _) = bjorn_and_goblins()
    lurker = fight.add("Lurker", "b", mr=10, hidden=True)
    for attacker, target in ((bjorn, gib), (gib, bjorn), (lurker, bjorn)):
        fight.attack(attacker, target)
    fight.roll_initiative()
    fight.resolve(ask=[bjorn])
    question = fight.questions()[bjorn]
    assert lurker not in repr(question) and "flanked" not in question.prompt


def test_the_gm_sets_a_guard():
    fight, orc, asterus = duel({"mr": 32}, ASTERUS)
    fight.perform(asterus, "set_guard", points=7)
    assert defense_met(fight.resolve({orc: [1, 1, 1, 1]})[0]) == 33
