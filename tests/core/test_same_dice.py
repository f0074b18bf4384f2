"""The same action meets the faces that the log shows."""

import pytest
from msgspec.structs import replace

from fraylog_events.model.entry import decode_entry, encode_entry
from fraylog_events.model.events import rolls_of
from fraylog_events.rules.rulebook import ruleset_ids
from tests.files.samples import export_of, verify_bytes
from tests.support.fights import Fray
from tests.support.real_dice import HIT, MISS, SKILLED, faces, live_cards, rolls_on, skirmish
from tests.support.refusals import refused


def verifies(fray):
    verdict = verify_bytes(export_of(fray.archive.records))
    return verdict.ok and not verdict.under_other_rules


def imported(fray):
    fray.write(lambda writer: writer.reseed())


def play_round(fray, dice=None):
    fray.roll_initiative()
    fray.do("resolve", all=True, dice=dice or {})
    return faces(fray)


def trio(ruleset):
    fray = Fray(ruleset)
    ids = [fray.add(name, side) for name, side in (("A", "a"), ("B", "b"), ("C", "b"))]
    fray.start()
    return fray, *ids


@pytest.mark.parametrize("ruleset", ruleset_ids())
@pytest.mark.parametrize("way", ["correction", "undo"])
@pytest.mark.parametrize("dice", ["server", "real", "imported"])
def test_a_blow_keeps_its_faces_when_its_target_changes(ruleset, way, dice):
    fray, actor, first, second = trio(ruleset)
    faces, by_turns = {actor: [1]} if dice == "real" else {}, bool(fray.fight.turns)
    if by_turns:
        fray.roll_initiative()
        fray.do("set_initiative", combatant=actor, value=100)
        declared = fray.do("take", combatant=actor, feat={"type": "attack", "target": first}, dice=faces)
    else:
        declared = fray.attack(actor, first)
        fray.roll_initiative()
        fray.do("resolve", all=True, dice=faces)
    blow = next(card for card in live_cards(fray) if card.get("target") == first)
    if dice == "imported":
        imported(fray)
    other = {
        "type": "take" if by_turns else "declare",
        "combatant": actor,
        "feat": {"type": "attack", "target": second},
    }
    if way == "correction":
        fray.do("amend", seq=declared.seq, replace=other)
    else:
        fray.do("rewind", to=declared.parent)
        fray.send(other)
        if not by_turns:
            play_round(fray)
    again = next(card for card in live_cards(fray) if card.get("target") == second)
    was, now = rolls_on([blow])[0], rolls_on([again])[0]
    assert (now["faces"], now["entered"]) == (was["faces"], was["entered"])
    assert verifies(fray)


@pytest.mark.parametrize("importing", ["never", "before going back", "after going back"])
def test_rounds_that_are_played_again_meet_the_logged_faces(importing):
    table = skirmish()
    fray = table.fray

    def play_two(dice=None):
        play_round(fray, dice)
        fray.do("declare_defaults", combatants=list(fray.fight.combatants))
        return play_round(fray, dice)

    played = play_two({table.hans: [HIT, 2], table.orc: [MISS]})
    if importing == "before going back":
        imported(fray)
    fray.do("rewind", to=table.declared)
    if importing == "after going back":
        imported(fray)
    fray.restart()
    assert play_two() == played and verifies(fray)


def test_a_table_with_real_dice_is_not_asked_for_the_same_dice_unless_the_gm_says_so():
    table = skirmish()
    fray = table.fray
    fray.roll_initiative()
    fray.resolve({table.hans: [91], table.greta: [92]})
    fray.do("undo")
    fray.do("resolve", real_dice="table")
    assert faces(fray) == [("attack", [91], 1), ("attack", [92], 1)]
    fray.do("undo")
    fray.do("resolve", real_dice="everyone")
    fray.roll(table.hans, 93)
    fray.do("roll")
    assert faces(fray) == [("attack", [93], 1), ("attack", [92], 1)]


def test_an_import_does_not_foretell_the_rolls_that_it_lacks():
    def next_round(is_imported):
        fray = skirmish().fray
        if is_imported:
            imported(fray)
        return play_round(fray)

    assert next_round(True) != next_round(False)


def test_a_reroll_forgets_real_dice_and_the_old_branch_keeps_them():
    table = skirmish()
    fray = table.fray
    played, tip = play_round(fray, {table.hans: [HIT, 2], table.orc: [MISS]}), fray.encounter.head
    fray.do("rewind", to=table.declared, reroll=True)
    fresh = play_round(fray)
    assert not any(entered for _, _, entered in fresh) and fresh != played
    imported(fray)
    fray.do("rewind", to=table.declared)
    assert play_round(fray) == fresh
    fray.do("rewind", to=tip)
    fray.do("rewind", to=table.declared)
    assert play_round(fray) == played and verifies(fray)


def test_the_line_that_was_left_last_has_the_say():
    table = skirmish()
    fray = table.fray
    played = play_round(fray, {table.hans: [91]})
    roll = rolls_on(live_cards(fray))[0]
    fray.do("amend", seq=roll["seq"], rolls={roll["id"]: [92]})
    fray.do("undo")
    fray.do("undo")
    fray.resolve(all=True)
    assert faces(fray) == played


def test_feats_out_of_turn_keep_their_own_dice():
    fray, actor, target, _ = trio("brp")
    blow = {"type": "perform", "combatant": actor, "feat": {"type": "attack", "target": target}}
    first, *_ = [fray.send({**blow, "dice": {actor: [face]}}) for face in (91, 92, 93)]
    fray.do("amend", seq=first.seq, drop=True)
    assert [each[1] for each in faces(fray, actor)] == [[92], [93]]
    fray.do("amend", after=first.parent, insert={**blow, "dice": {actor: [94]}})
    assert [each[1] for each in faces(fray, actor)] == [[94], [92], [93]]
    assert verifies(fray)


def test_other_dice_change_the_attack_and_not_the_earlier_parry():
    table = skirmish()
    fray = table.fray
    played = play_round(fray, {table.hans: [HIT], table.orc: [30, MISS]})
    roll = next(each for each in rolls_on(live_cards(fray)) if each["actor"] == table.orc)
    fray.do("amend", seq=roll["seq"], rolls={roll["id"]: [0]})
    assert faces(fray) == [("attack", [100], 1) if each == ("attack", [MISS], 1) else each for each in played]
    assert any(card["text"].startswith("Orc fumbles the attack") for card in live_cards(fray))


def test_other_dice_for_one_blow_of_a_routine_leave_the_next_alone():
    fray = Fray("brp")
    claws = [{"name": "claw", "damage": "1d4"}]
    ghoul = fray.add("Ghoul", "a", **SKILLED, attacks=claws, routine=["claw", "claw"])
    victim = fray.add("Victim", "b", defence="neither")
    fray.perform(ghoul, "attack", {ghoul: [HIT, 1, HIT, 4]}, target=victim)
    roll = rolls_on(live_cards(fray))[0]
    fray.do("amend", seq=roll["seq"], rolls={roll["id"]: [MISS]})
    assert [each[1] for each in faces(fray)] == [[MISS], [HIT], [4]]


def test_other_dice_reach_a_roll_that_was_entered_during_a_pause():
    table = skirmish()
    fray = table.fray
    fray.roll_initiative()
    fray.do("resolve", real_dice="table")
    fray.roll(table.hans, 91)
    fray.roll(table.greta, 92)
    roll = rolls_on(live_cards(fray))[0]
    for code, rolls in (("invalid", {roll["id"]: [101]}), ("not_found", {"other": [1]})):
        with refused(fray, code):
            fray.do("amend", seq=roll["seq"], rolls=rolls)
    fray.do("amend", seq=roll["seq"], rolls={roll["id"]: [1]})
    assert faces(fray, table.hans)[0] == ("attack", [1], 1)
    assert faces(fray, table.greta) == [("attack", [92], 1)] and not fray.requests() and verifies(fray)


def forged(fray, change):
    """The verdict on the log with `change` made to the only roll of its last fight entry."""
    entries = list(map(decode_entry, fray.archive.records))
    entry = next(each for each in reversed(entries) if any(map(rolls_of, each.events)))
    event, *others = entry.events
    (outcome,) = event.outcomes
    (check,) = outcome.checks
    outcome = replace(outcome, checks=(replace(check, rolls=(change(check.rolls[0]),)),))
    entries[entry.seq - 1] = replace(entry, events=(replace(event, outcomes=(outcome,)), *others))
    return verify_bytes(export_of(list(map(encode_entry, entries))))


@pytest.mark.parametrize(
    "change",
    [
        lambda rolled: replace(rolled, entered=0),
        lambda rolled: replace(rolled, key=replace(rolled.key, opponent="nobody")),
        lambda rolled: replace(rolled, key=replace(rolled.key, occurrence=7)),
    ],
    ids=["real dice passed off as the server's", "a key with another opponent", "a later key"],
)
def test_verify_catches_a_forged_carried_roll(change):
    fray, actor, first, second = trio("brp")
    fray.perform(actor, "attack", {actor: [MISS]}, target=first)
    fray.do("undo")
    fray.perform(actor, "attack", target=second)
    assert forged(fray, lambda rolled: rolled).ok
    assert not forged(fray, change).ok


@pytest.mark.parametrize("dice", ["server", "real", "imported"])
def test_a_side_keeps_its_dice_when_another_member_makes_its_rolls(dice):
    fray = Fray("low-armour")
    fray.add("Hero", "a")
    first, *_, last = [fray.add(f"Orc {number}", "b", morale=9) for number in range(8)]
    started = fray.start()
    fray.roll_initiative({first: [6]} if dice == "real" else {})
    fray.do("harm", combatant=last, amount=50, dice={first: [1, 2]} if dice == "real" else {})
    was = rolls_on(live_cards(fray))
    if dice == "imported":
        imported(fray)
    fray.do("amend", after=started.seq, insert={"type": "remove_combatant", "combatant": first})
    now = rolls_on(live_cards(fray))
    assert [each["roller"] == first for each in (*was, *now)].count(True) == 2
    assert sorted(each["faces"] for each in now) == sorted(each["faces"] for each in was)
    assert verifies(fray)


def test_a_reroll_also_forgets_the_dice_of_a_line_with_fewer_steps():
    table = skirmish()
    fray = table.fray
    rolled = fray.roll_initiative().seq
    fray.resolve({table.hans: [MISS]})
    fray.do("rewind", to=rolled)
    lurker = fray.add("Lurker", "foes", hidden=True, dex=18)
    fray.do("bring_in", combatant=lurker)
    fray.resolve()
    assert list(fray.fight.acted) == [lurker]
    fray.do("rewind", to=fray.encounter.head, reroll=True)
    fray.resolve()
    assert faces(fray, table.hans) and not any(entered for _, _, entered in faces(fray, table.hans))
