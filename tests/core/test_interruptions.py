"""Harm that comes while the table waits for real dice."""

from tests.support.fights import Fray
from tests.support.real_dice import HIT, MISS, asked, faces, skirmish
from tests.support.refusals import refused


def correct_nothing(fray, after, combatant):
    fray.do(
        "amend", after=after, insert={"type": "update_combatant", "combatant": combatant, "notes": "Brave"}
    )


def test_two_like_rolls_that_wait_together_keep_their_own_faces_in_a_correction():
    fray = Fray("fudge")
    hero = fray.add("Hero", "a")
    ann = fray.join("Ann", hero)
    fray.do("configure", players_enter_dice=True)
    started = fray.start().seq
    for _ in range(2):
        fray.do("harm", combatant=hero, amount=3, real_dice="table")
    (request,) = fray.requests(ann)
    fray.roll(hero, 1, 1, 1, 0, by=ann)
    with refused(fray, "stale", "no longer asked"):
        fray.do("roll", ann, faces={request["id"]: [1, 1, 1, 0]})
    fray.roll(hero, 1, 1, 1, 1, by=ann)
    correct_nothing(fray, started, hero)
    assert [each[1:] for each in faces(fray, hero)] == [([1, 1, 1, 0], 4), ([1, 1, 1, 1], 4)]


def test_a_correction_keeps_a_step_waiting_from_which_someone_has_fallen():
    table = skirmish(gm_enters_dice=True)
    fray = table.fray
    fray.roll_initiative()
    fray.do(
        "update_combatant", combatant=table.orc, sheet={"attacks": [{"name": "maul", "damage": "1d4+40"}]}
    )
    fray.do(
        "perform",
        combatant=table.orc,
        feat={"type": "attack", "name": "maul", "target": table.hans},
        real_dice="table",
    )
    fray.roll(table.orc, HIT)
    fray.roll(table.hans, MISS)
    fray.do("resolve", real_dice="table")
    waiting = [(table.greta, "attack", "d100")]
    assert fray[table.hans].out and asked(fray) == waiting
    correct_nothing(fray, table.started, table.orc)
    assert asked(fray) == waiting


def test_a_turn_whose_holder_falls_waits_for_the_death_save_that_follows():
    fray = Fray("d20")
    foe, hero, friend = fray.add("Foe", "b"), fray.add("Hero", "a", hp=9), fray.add("Friend", "a")
    other = fray.add("Other foe", "b")
    ann = fray.join("Ann", hero, friend)
    fray.do("configure", players_enter_dice=True, gm_enters_dice=True)
    fray.start()
    fray.roll_initiative({foe: [20], hero: [19], friend: [2], other: [1]})
    fray.do("harm", combatant=hero, amount=9)
    fray.do("play_turn", combatant=foe, real_dice="table")
    fray.do("harm", combatant=foe, amount=99, real_dice="table")
    assert asked(fray, ann) == [(hero, "death save", "d20")]
    fray.roll(hero, 12, by=ann)
    assert fray.holder == friend and fray.fight.pause is None
