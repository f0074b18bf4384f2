"""The sequential round: its order, budgets, reactions and timed effects."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.model.entry import decode_entry
from fraylog_events.model.events import RoundOpened, TurnBegan, TurnDelayed
from tests.support.random_commands import random_command
from tests.support.refusals import refused
from tests.support.turns import BOW, HIT, MISS, Skirmish, duel


def trio(**options):
    fray = Skirmish(**options)
    ids = [fray.add(name, name) for name in "ABC"]
    fray.begin()
    return fray, *ids


def test_initiative_is_rolled_once_and_each_has_one_turn_a_round():
    fray, a, b, c = trio()
    assert fray.holders(7) == [(1, a), (1, b), (1, c), (2, a), (2, b), (2, c), (3, a)]
    assert [card["kind"] for card in fray.cards()].count("initiative") == 1
    with refused(fray, "wrong_phase"):
        fray.roll_initiative()


def test_a_tie_is_played_one_by_one_in_the_order_of_joining():
    fray = Skirmish()
    ids = [fray.add(name, name) for name in "ABC"]
    fray.start()
    fray.roll_initiative({id: [10] for id in ids})
    assert fray.order() == [[id] for id in ids]
    assert [id for _, id in fray.holders(6)] == ids * 2


@pytest.mark.parametrize(
    ("grouping", "rolls"), [("singly", 5), ("like monsters together", 4), ("by side", 2)]
)
def test_a_group_rolls_once_and_a_newcomer_joins_its_place(grouping, rolls):
    fray = Skirmish(initiative=grouping)
    fray.join("Ann", fray.add("Ann", "party"), fray.add("Bo", "party"))
    first, _ = fray.add("Goblin", "foes", hp=5), fray.add("Goblin 2", "foes", hp=9)
    fray.add("Ogre", "foes", ac=11)
    fray.start()
    fray.roll_initiative()
    assert len(fray.cards()[-1]["checks"]) == rolls
    late = fray.add("Goblin 3", "foes", hp=7)
    assert ("checks" not in fray.cards()[-1]) == (grouping != "singly")
    assert grouping == "singly" or fray[late].initiative == fray[first].initiative


@pytest.mark.parametrize("way", [{"type": "remove_combatant"}, {"type": "harm", "amount": 99}])
@pytest.mark.parametrize("place", [0, 2])
def test_when_the_holder_goes_the_next_one_acts_and_the_round_moves_once(way, place):
    fray, *ids = trio()
    fray.holders(place)
    fray.send({**way, "combatant": ids[place]})
    assert fray.holders(1) == [(1, ids[1]) if place == 0 else (2, ids[0])]


def test_with_everyone_out_the_round_waits_for_the_gm():
    fray, *ids = trio()
    fray.send({"type": "batch", "commands": [{"type": "harm", "combatant": id, "amount": 99} for id in ids]})
    assert (fray.acting(), fray.view()["round"], fray.view()["next"]["commands"]) == (
        [],
        1,
        ["end", "resolve"],
    )
    fray.do("heal", combatant=ids[1], amount=5)
    assert fray.holders(1) == [(2, ids[1])]


def test_a_newcomer_and_an_edited_place_neither_skip_nor_double_a_turn():
    fray, a, b, c = trio()
    fray.end_turn()
    fray.take(b, "dodge")
    late = fray.add("Late", "D", initiative=50)
    fray.do("set_initiative", combatant=a, value=-5)
    fray.do("set_initiative", combatant=b, value=-9)
    assert fray.holders(7) == [(1, b), (1, late), (1, c), (2, late), (2, c), (2, a), (2, b)]


def test_an_untouched_turn_gives_way_to_an_edit_and_ticks_only_once():
    fray = Skirmish()
    a, b = fray.add("A", "a"), fray.add("B", "b")
    fray.mark(a, "Bleeding", harm="1")
    fray.begin()
    fray.do("set_initiative", combatant=b, value=30)
    assert fray.holders(2) == [(1, b), (1, a)]
    assert fray.hp(a) == 29


def test_a_player_delays_until_after_someone_and_keeps_that_place():
    fray, a, b, c = trio()
    ann = fray.join("Ann", a)
    fray.do("delay", ann, combatant=a, after=c)
    assert fray.told(None) == ["A delays until after C."] and fray[a].initiative.label == "late"
    assert fray.holders(5) == [(1, b), (1, c), (1, a), (2, b), (2, c)]
    assert "delay" not in fray.view(ann)["combatants"][a]["may"]
    fray.end_turn()
    fray.take(b, "dodge")
    with refused(fray, "wrong_phase"):
        fray.do("delay", combatant=b)


@pytest.mark.parametrize("seed", range(4))
def test_in_random_play_nobody_begins_two_turns_in_a_round_or_misses_one(seed):
    fray, rng = Skirmish(), random.Random(seed)
    fray.join("Ann")
    begun, rounds = Counter(), 0
    for _ in range(400):
        before, seq = fray.fight, fray.encounter.seq
        with suppress(Rejected):
            fray.send(random_command(rng, fray.view(), fray.encounter.seq, head_moves=False))
            for event in [
                each for record in fray.archive.records[seq:] for each in decode_entry(record).events
            ]:
                if isinstance(event, TurnBegan | TurnDelayed):
                    begun[event.combatant] += 1 if isinstance(event, TurnBegan) else -1
                elif isinstance(event, RoundOpened):
                    assert all(begun[id] == 1 for id in before.ranks if id in fray.fight.combatants)
                    begun, rounds = Counter(), rounds + 1
    assert rounds > 3


def test_a_player_moves_and_acts_in_any_order_within_the_budget():
    fray, ann, orc = duel(apart=4)
    seat = fray.join("Ann", ann)
    fray.go(ann, 4, 4, by=seat)
    assert fray.view(seat)["combatants"][ann]["left"] == {
        "action": 1,
        "bonus action": 1,
        "reaction": 1,
        "move": 4,
    }
    fray.strike(ann, orc, by=seat)
    assert (fray[ann].at, fray.left(ann)["move"], fray.left(ann)["action"]) == ((5, 3), 3, 0)
    with refused(fray, "wrong_phase"):
        fray.strike(ann, orc, by=seat)
    with pytest.raises(Rejected, match="That is 20 ft away, and you have 15 ft of movement left"):
        fray.go(ann, 9, 3, by=seat)
    assert fray.offers(ann, seat)["Attack"]["why_not"] == "No action is left until the next turn."
    fray.end_turn(by=seat)
    for command in (
        {"type": "move", "to": [5, 2]},
        {"type": "take", "feat": {"type": "dodge"}},
        {"type": "end_turn"},
    ):
        with refused(fray, "wrong_phase"):
            fray.send({**command, "combatant": ann}, seat)
    assert "left" not in fray.view(seat)["combatants"][orc]
    fray.end_turn()
    assert fray.left(ann)["move"] == 6


def test_a_player_takes_a_move_back_and_has_the_movement_again():
    fray, ann, _ = duel(apart=9)
    seat = fray.join("Ann", ann)
    fray.go(ann, 4, 2, by=seat)
    fray.go(ann, 7, 2, by=seat)
    fray.do("undo", seat)
    assert (fray[ann].at, fray.left(ann)["move"]) == ((4, 2), 4)
    fray.do("walk", seat, combatant=ann, to=[5, 2], back_to=0)
    assert fray.left(ann)["move"] == 3


def test_an_act_that_is_not_on_the_sheet_waits_for_the_gm():
    fray, ann, orc = duel()
    seat = fray.join("Ann", ann)
    fray.cast(ann, "Smite", orc, by=seat, effect="harm", amount="9")
    assert fray.hp(orc) == 30
    fray.do("answer_request", combatant=ann, allow=True)
    assert (fray.hp(orc), fray.left(ann)["action"], fray[ann].requested_feat) == (21, 0, None)


def test_a_reaction_waits_for_its_owner_and_nothing_has_happened_until_then():
    fray, orc, ann = duel()
    seat = fray.join("Ann", ann)
    fray.go(orc, 0, 2)
    assert fray[orc].at == (2, 2) and fray.view(None)["next"]["waiting"] == [ann]
    (question,) = [turn["question"] for (turn,) in fray.view(seat)["order"] if turn["choosing"]]
    fray.do("choose", seat, combatant=ann, choice=question["default"])
    assert (fray[orc].at, fray.left(ann)["reaction"], len(fray.told())) == ((0, 2), 0, 1)
    fray.do("undo")
    fray.do("choose", seat, combatant=ann, choice="-")
    assert (fray[orc].at, fray.left(ann)["reaction"], fray.told()) == ((0, 2), 1, [])


@pytest.mark.parametrize("type", ["resolve", "end_turn", "play_turn"])
def test_the_gm_goes_on_with_the_default(type):
    fray, ann, orc = duel()
    seat = fray.join("Ann", ann)
    fray.go(ann, 0, 2, by=seat)
    with refused(fray, "wrong_phase"):
        fray.end_turn(by=seat)
    fray.do(type, **({} if type == "resolve" else {"combatant": ann}))
    assert fray.told()[0].startswith("Orc ") and not fray.questions()
    assert fray.holder == (ann if type == "resolve" else orc)


def test_the_gms_monsters_can_react_by_themselves():
    fray, ann, _ = duel()
    fray.do("configure", auto_reactions=True)
    fray.go(ann, 0, 2, by=fray.join("Ann", ann))
    assert len(fray.told()) == 1 and fray[ann].at == (0, 2)


@pytest.mark.parametrize("who", [0, 1])
def test_removing_either_party_to_a_reaction_ends_the_wait(who):
    fray, *ids = duel()
    fray.go(ids[0], 0, 2)
    fray.do("remove_combatant", combatant=ids[who])
    assert fray.fight.pause is None and fray.holder == ids[1 - who]


def test_a_reaction_that_fells_the_mover_stops_it_where_it_was_struck():
    fray, ann, orc = duel({"hp": 1}, apart=3)
    fray.do("walk", combatant=ann, to=[8, 2])
    fray.choose(orc, next(iter(fray.questions().values())).default, {orc: [HIT, 1]})
    assert (fray[ann].at, fray[ann].out, fray.holder) == ((6, 2), "dead", orc)


@pytest.mark.parametrize(
    ("counted_at", "turns"),
    [("start of its turn", 1), ("", 2), ("start of the giver's turn", 3), ("end of the giver's turn", 4)],
)
def test_a_timed_effect_ends_at_the_start_or_end_of_someones_turn(counted_at, turns):
    fray, a, b, _ = trio()
    fray.cast(a, "Hex", b, condition="Hexed", rounds=1, counted_at=counted_at)
    fray.holders(turns - 1)
    assert fray.marks(b) == ["Hexed"]
    fray.end_turn()
    assert fray.marks(b) == []


def test_the_surprised_lose_their_first_turn_and_their_reactions_until_then():
    fray = Skirmish()
    ann, orc = fray.add("Ann", "a", at=[2, 2]), fray.add("Orc", "b", at=[3, 2])
    fray.begin(surprised=[orc])
    fray.go(ann, 0, 2)
    fray.end_turn()
    with refused(fray, "forbidden"):
        fray.strike(orc, ann)
    fray.end_turn()
    assert fray.marks(orc) == [] and fray.told() == ["Orc is surprised."]


def test_one_click_plays_the_gms_monsters_up_to_the_next_player_and_one_undo_takes_it_back():
    fray = Skirmish()
    first, ann = fray.add("Orc", "b", at=[6, 2]), fray.add("Ann", "a", at=[2, 2], hp=200)
    second, _ = fray.add("Orc 2", "b", at=[6, 4]), fray.add("Orc 3", "b", at=[22, 2])
    fray.join("Ann", ann)
    fray.begin()
    assert fray.view()["next"]["commands"][0] == "play_turn"
    fray.do("play_turn", combatant=first, all=True)
    fray.end_turn()
    before = fray.fight
    fray.do("play_turn", combatant=second, all=True)
    assert [" ".join(each.split()[:2]) for each in fray.told()[1:3]] == ["Orc 2", "Orc 3"]
    assert "Orc 3 dashes." in fray.told() and (fray.view()["round"], fray.holder) == (2, ann)
    fray.do("undo")
    assert fray.fight == before


def test_monsters_that_have_acted_are_told_before_a_later_one_waits_for_dice():
    fray = Skirmish()
    first, second, ann = fray.add("Orc", "b"), fray.add("Orc 2", "b"), fray.add("Ann", "a")
    fray.join("Ann", ann)
    fray.begin()
    fray.do("play_turn", combatant=first, all=True, real_dice="everyone")
    fray.roll(first, MISS)
    assert fray.told() == ["Orc misses Ann with Sword."]
    fray.roll(second, HIT)
    fray.roll(second, 4)
    assert (fray.hp(ann), fray.holder) == (23, ann)


@pytest.fixture
def ambush():
    fray = Skirmish()
    ann, orc = fray.add("Ann", "a", at=[2, 2]), fray.add("Orc", "b", at=[9, 2])
    lurker = fray.add("Lurker", "b", at=[3, 2], hidden=True, initiative=-20)
    seat = fray.join("Ann", ann)
    fray.begin()
    return fray, seat, ann, orc, lurker


def test_a_hidden_one_neither_reacts_nor_holds_anyone_up_and_keeps_its_turn(ambush):
    fray, seat, ann, orc, lurker = ambush
    fray.do("bring_in", combatant=lurker)
    fray.go(ann, 0, 2, by=seat)
    fray.end_turn(by=seat)
    fray.do("play_turn", combatant=orc, all=True)
    assert (fray.acting(), fray.acting(seat), fray.view(seat)["round"]) == ([lurker, ann], [ann], 2)
    fray.take(ann, "disengage", by=seat)
    fray.strike(lurker, ann, HIT, MISS, 1)
    assert fray.told(seat)[-1] == "Ann is struck by something unseen."
    fray.do("end_turn", combatant=lurker)
    assert fray.acting() == [ann] and lurker not in str([fray.view(seat), fray.cards(seat)])


def test_an_ambusher_springs_when_the_gm_says_and_only_once_a_round(ambush):
    fray, seat, ann, _, lurker = ambush
    token = fray.encounter.turn_for(fray.viewer(seat))
    assert not fray.offers(lurker)["Attack"]["why_not"]
    fray.strike(lurker, ann, MISS, MISS)
    fray.do("end_turn", combatant=lurker)
    assert fray.encounter.turn_for(fray.viewer(seat)) == token
    with refused(fray, "wrong_phase"):
        fray.strike(lurker, ann)
    fray.holders(2)
    assert fray.acting() == [ann]


def test_left_to_themselves_an_archer_moves_for_a_shot_and_a_crowd_shares_no_place():
    fray = Skirmish()
    archer = fray.add("Archer", "red", at=[2, 2], attacks=[BOW])
    ids = [fray.add("Fighter", side, at=[x, y]) for side, x in (("red", 3), ("blue", 9)) for y in range(5, 8)]
    fray.do("set_board", walls=[[[5, 0], [5, 5]]])
    fray.begin()
    fray.play_round()
    assert fray[archer].at != (2, 2) and "with Bow" in fray.told()[0]
    assert len({fray[id].at for id in ids}) == 6 and sum("with Sword" in each for each in fray.told()) == 6


@pytest.mark.parametrize("mover", ["Ann", "Orc"])
def test_a_parting_blow_is_told_though_the_two_then_lose_sight_of_each_other(mover):
    fray = Skirmish()
    fray.do("set_board", walls=[[[0, 4], [4, 4]]], sight=True)
    places = {mover: [4, 3], "Orc" if mover == "Ann" else "Ann": [3, 2]}
    ids = {name: fray.add(name, name, at=at) for name, at in places.items()}
    seat = fray.join("Ann", ids["Ann"])
    fray.begin()
    fray.go(ids[mover], 1, 5)
    (guard,) = fray.questions()
    fray.choose(guard, fray.questions()[guard].default, {guard: [MISS]})
    assert ids["Orc"] not in fray.view(seat)["combatants"]
    assert fray.told(seat) == ["Orc misses Ann." if mover == "Ann" else "Ann misses Orc with Sword."]


def test_one_whom_the_start_of_a_turn_brings_in_has_a_place_at_once():
    fray = Skirmish()
    fray.join("Ann", fray.add("Ann", "a", at=[2, 2]))
    lurker = fray.add("Lurker", "b", at=[9, 9], hidden=True)
    fray.perform(lurker, "act", effect="harm", amount="1", area="circle", size=5, at=[2.5, 2.5], stays=5)
    fray.begin()
    assert fray[lurker].involvement == "overt" and lurker in fray.fight.ranks


@pytest.mark.parametrize("reopened", [False, True])
def test_an_ambusher_does_not_hurry_the_blow_of_one_who_has_gone_out_of_sight(reopened):
    fray, orc, ann = duel()
    imp, rat = [fray.add(name, name, hidden=True) for name in ("Imp", "Rat")]
    fray.do("update_combatant", combatant=orc, hidden=True)
    fray.do("take", combatant=orc, feat={"type": "attack", "target": ann}, real_dice="everyone")
    if reopened:
        fray.do("amend", seq=fray.do("roll").seq, drop=True)
    shown = fray.view(None), fray.cards(None)
    fray.strike(imp, rat)
    assert (fray.view(None), fray.cards(None)) == shown
    # A hidden attacker has advantage.
    fray.roll(orc, HIT, HIT)
    fray.roll(orc, 4)
    assert fray.hp(ann) == 23
