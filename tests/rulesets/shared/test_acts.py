"""Saves, areas, pushes and uses."""

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.timeline.staging import stage_next
from tests.rulesets.shared.arena import (
    FIREBALL,
    arena,
    every_ruleset,
    play_round,
    standing,
    texts,
    usual_save,
)
from tests.support.chances import aim, odds
from tests.support.fights import Fray

POTION = {"name": "Potion", "effect": "heal", "amount": "2", "uses": 1}
PASS, FAIL = [6, 6, 5], [1, 1, 2]


def harm_to(fight, *ids):
    return [sum(wound.amount for wound in fight[id].wounds) for id in ids]


@every_ruleset
def test_each_target_saves_in_the_rulesets_own_way(ruleset):
    fight, caster, victim = arena(ruleset)
    act = {
        "effect": "harm",
        "amount": "3",
        "save": usual_save(ruleset),
        "condition": "Prone",
        "targets": [victim],
    }
    standing(fight, victim, "save", -1000)
    assert odds(fight, caster, "act", **act).hit > 0.9
    fight.do("undo")
    standing(fight, victim, "save", 1000)
    assert odds(fight, caster, "act", **act).hit < 0.1
    assert dict(odds(fight, caster, "act", **act).damage)[1] > 0.9
    assert dict(odds(fight, caster, "act", **act, on_save="nothing").damage)[0] > 0.9
    (asked,) = fight.perform(victim, "call_for_save")
    assert (asked.actor, len(asked.checks)) == (victim, 1)


def test_the_card_has_a_line_for_each_target():
    fight, caster, one = arena()
    other = fight.add("Third", "b", at=[4, 2], hp=20)
    more = {"save": "spells", "condition": "Burning", "at": [5, 2.5]}
    fight.perform(caster, "act", {one: PASS, other: FAIL}, **FIREBALL, **more)
    assert [(card["text"], card.get("line")) for card in fight.cards()[-3:]] == [
        ("One uses Fireball.", None),
        ("Other saves: 3 harm.", True),
        ("Third fails the save: 7 harm, now Burning.", True),
    ]
    fight.do("undo")
    assert harm_to(fight, one, other) == [0, 0]


@pytest.mark.parametrize(
    ("area", "caught"),
    [
        ("circle", [(6, 2), (7, 3), (8, 2)]),
        ("cube", [(6, 2), (7, 3)]),
        ("cone", [(3, 2), (4, 3)]),
        ("line", [(3, 2)]),
    ],
)
def test_each_shape_shows_whom_it_will_catch(area, caught):
    fight, caster, _ = arena()
    for at in ((4, 3), (6, 2), (7, 3), (8, 2)):
        fight.add("Someone", "b", at=at, hp=20)
    act = {**FIREBALL, "area": area, "size": 2.5 if area != "circle" else 2, "at": [6.5, 2.5]}
    preview = aim(fight, caster, {"type": "act", **act})
    assert [fight[id].at for id in preview["caught"]] == caught
    assert len(preview["outline"]) > 3
    assert [each.target for each in fight.perform(caster, "act", **act)[1:]] == preview["caught"]


@pytest.mark.parametrize("seen_too", [True, False])
def test_an_area_catches_those_who_are_there_when_it_resolves_and_hides_the_hidden(seen_too):
    def cast(lurker_at):
        fight, caster, leaving = arena(acts=[{**FIREBALL, "save": "spells"}])
        seat = fight.join("Ann", caster)
        lurker = fight.add("Lurker", "b", at=lurker_at, hidden=True, hp=20)
        fight.do("move", combatant=leaving, to=[9, 9])
        assert aim(fight, caster, {"type": "act", "name": "Fireball", "at": [9, 9]}, seat=seat)["caught"] == [
            leaving
        ]
        fight.declare(caster, "act", seat, name="fireball", at=[9, 9])
        fight.do("move", combatant=leaving, to=[8, 9] if seen_too else [1, 9])
        play_round(fight)
        return texts(fight, seat), harm_to(fight, lurker, leaving)

    (told, (lurker, leaving)), (told_otherwise, _) = cast([9, 8]), cast([20, 2])
    assert told == told_otherwise
    assert (lurker > 0, leaving > 0) == (True, seen_too)


def test_an_area_that_stays_works_once_a_round_on_those_who_enter_or_remain():
    fight, caster, walker = arena()
    fight.perform(caster, "act", **FIREBALL, at=[10, 10], stays=1)
    ((id, shown),) = fight.view(None)["areas"].items()
    assert (shown["name"], fight.view()["areas"][id]["name"]) == ("", "Fireball")
    for to in ([10, 10], [9, 10]):
        fight.do("move", combatant=walker, to=to)
    play_round(fight)
    assert harm_to(fight, walker) == [7]
    fight.do("erase", drawing=id)
    assert fight.view()["areas"] == {}
    fight.do("undo")
    play_round(fight)
    assert (harm_to(fight, walker), fight.view()["areas"]) == ([14], {})


def test_an_area_under_fog_is_not_shown():
    fight, caster, _ = arena()
    fight.do("paint_fog", rectangles=[[6, 6, 10, 10]], cover=True)
    fight.perform(caster, "act", **FIREBALL, at=[10, 10], stays=1)
    assert fight.view(None)["areas"] == {}


def test_with_no_board_an_area_takes_its_targets_by_hand():
    fight = Fray("low-armour")
    caster, *foes = [fight.add("Someone", side, hp=20) for side in "abb"]
    fight.perform(caster, "act", **FIREBALL, targets=foes)
    fight.perform(caster, "act", **FIREBALL, targets=foes[:1])
    assert harm_to(fight, caster, *foes) == [0, 14, 7]


@pytest.mark.parametrize(
    ("start", "push", "end"), [(3, 2, 5), (9, -3, 6), (6, -9, 3), (22, 5, 23), (12, 3, 14)]
)
def test_a_push_or_pull_ends_on_a_free_cell_of_the_board(start, push, end):
    fight, caster, victim = arena()
    fight.add("In the way", "b", at=[15, 2])
    fight.do("move", combatant=victim, to=[start, 2])
    fight.perform(caster, "act", targets=[victim], push=push, unit="cells")
    assert fight[victim].at == (end, 2)


def test_an_act_does_not_carry_past_its_range():
    fight, caster, victim = arena()
    fight.do("move", combatant=victim, to=[12, 2])
    results = [
        fight.perform(caster, "act", targets=[victim], range=feet, unit="ft")[0].result for feet in (30, 60)
    ]
    assert results == ["aborted", "success"]


@every_ruleset
def test_a_potion_is_drunk_once_until_an_undo_or_the_gm_gives_it_back(ruleset):
    fight, one, _ = arena(ruleset, acts=[POTION])
    fight.declare(one, "act", name="potion")
    play_round(fight)
    assert "One uses Potion: 0 healed." in texts(fight)
    assert fight.view()["combatants"][one]["uses"] == [{"name": "Potion", "left": 0, "of": 1}]
    with pytest.raises(Rejected, match="Potion has no uses left"):
        fight.declare(one, "act", name="Potion", uses=0)
    fight.do("undo")
    assert fight[one].spent == ()
    fight.do("redo")
    fight.perform(one, "restore_uses")
    fight.declare(one, "act", name="Potion")


def test_uses_come_back_on_a_roll_that_only_those_who_know_the_sheet_see():
    fight, drake, _ = arena(acts=[{"name": "Breath", "recharge": "5-6"}])
    fight.perform(drake, "act", name="Breath")
    for face, left in ((4, 0), (5, 1)):
        fight.roll_initiative()
        fight.resolve({drake: [face]}, all=True)
        assert fight.view()["combatants"][drake]["uses"][0]["left"] == left
    assert "One has Breath again." in texts(fight)
    assert not [text for text in texts(fight, None) if "again" in text or "without" in text]


@pytest.mark.parametrize(("rest", "spent"), [(False, ["slots", "potion"]), (True, ["potion"])])
def test_a_rest_restores_all_but_what_is_gone_for_good(rest, spent):
    spells = [{"name": name, "uses": 1, "pool": "Slots"} for name in ("Light", "Dark")]
    fight, one, _ = arena(acts=[*spells, {**POTION, "recharge": "never"}])
    fight.join("Ann", one)
    for name in ("Light", "Potion"):
        fight.perform(one, "act", name=name)
    with pytest.raises(Rejected, match="Dark has no uses"):
        fight.declare(one, "act", name="Dark")
    later = stage_next(fight.encounter.table, fight.fight, "", rest=rest)[1]
    assert [each.pool for each in later.combatants[one].spent] == spent


def test_a_player_gets_the_sheets_act_and_must_ask_for_any_other():
    fight, one, other = arena(acts=[POTION])
    seat, doom = fight.join("Ann", one), {"effect": "harm", "amount": "99999", "targets": [other]}
    fight.declare(one, "act", seat, name="Potion", **doom)
    assert (fight[one].feat["effect"], fight[one].feat["amount"]) == ("heal", "2")
    fight.do("withdraw", seat, combatant=one)
    fight.send(
        {
            "type": "declare",
            "combatant": one,
            "feat": {"type": "act", "name": "Tea", **doom},
            "by_player": False,
        },
        seat,
    )
    seen = fight.view()["combatants"][one]
    assert (seen["declared"], seen["requested_feat"]["amount"]) == (False, "99999")
    play_round(fight)
    assert not fight[other].wounds
    fight.declare(one, "act", seat, name="Tea", **doom)
    fight.do("answer_request", combatant=one, allow=True)
    play_round(fight)
    assert fight[other].out


def test_a_monster_left_to_itself_breathes_when_no_friend_is_in_the_way():
    breath = {**FIREBALL, "area": "cone", "size": 4, "uses": 1, "by_default": True}
    for friend_at, feat in (([2, 4], "act"), ([4, 2], "attack")):
        fight, drake, _ = arena(acts=[breath])
        fight.add("Friend", "a", at=friend_at)
        fight.do("declare_defaults", combatants=[drake])
        assert fight[drake].feat["type"] == feat


def test_cards_tell_what_was_applied_and_to_whom():
    fight, one, other = arena(acts=[POTION])
    third = fight.add("Third", "a", acts=[POTION])
    fight.perform(one, "act", name="Witchfire", effect="harm", amount="3")
    for healer in (one, third):
        fight.declare(healer, "act", name="Potion", targets=[one])
    fight.roll_initiative({one: [6], other: [1]})
    fight.resolve()
    fight.do("heal", combatant=one, amount=5)
    assert [text for text in texts(fight) if "uses" in text or "healed" in text] == [
        "One uses Witchfire on One: 3 harm.",
        "One uses Potion: 2 healed.",
        "Third uses Potion on One: 1 healed.",
        "One is healed (damage: 0).",
    ]


def test_the_gm_asks_several_for_a_check():
    fight, one, other = arena()
    fight.perform(
        one, "call_for_save", {one: [12], other: [11]}, targets=[one, other], roll="d20", difficulty=12
    )
    assert texts(fight)[-2:] == ["One passes the check.", "Other fails the check."]


def test_a_crowd_bounds_the_areas_of_a_round():
    fight, _, _ = arena()
    cone = {**FIREBALL, "area": "line", "by_default": True, "size": 30}
    drakes = [fight.add("Drake", "a", acts=[cone]) for _ in range(78)]
    fight.do("declare_defaults")
    assert [fight[id].feat["type"] for id in drakes] == ["act"] * 62 + ["attack"] * 16
    with pytest.raises(Rejected, match="too many areas"):
        fight.declare(drakes[-1], "act", name="Fireball", at=[1, 1])


def test_a_correction_plays_an_area_again_with_the_same_dice():
    fight, caster, victim = arena(acts=[{**FIREBALL, "amount": "8d6", "save": "spells", "uses": 1}])
    latecomer = fight.add("Latecomer", "b", at=[12, 12], hp=500)
    declared = fight.declare(caster, "act", name="Fireball", at=[5, 2.5])
    play_round(fight)
    harm = harm_to(fight, victim)
    fight.do("amend", after=declared.seq, insert={"type": "move", "combatant": latecomer, "to": [5, 2]})
    assert harm_to(fight, victim) == harm
    assert harm_to(fight, latecomer) > [0]
    assert fight.view()["combatants"][caster]["uses"][0]["left"] == 0


def test_a_player_who_walks_through_an_area_enters_it_and_a_token_that_the_gm_lifts_over_does_not():
    fight, caster, walker = arena()
    seat = fight.join("Ann", walker)
    fight.perform(caster, "act", **FIREBALL, at=[10, 2.5], stays=1)
    fight.do("move", combatant=walker, to=[16, 2])
    assert harm_to(fight, walker) == [0]
    fight.do("move", seat, combatant=walker, to=[4, 2])
    assert harm_to(fight, walker) == [7]


def test_walls_stop_an_area_its_flight_and_a_push():
    fight, caster, near = arena()
    behind = fight.add("Behind", "b", at=[6, 2], hp=50)
    fight.do("set_board", walls=[[[6, 0], [6, 16]]])
    fight.perform(caster, "act", targets=[near], push=9, unit="cells")
    assert fight[near].at == (5, 2)
    fight.perform(caster, "act", **FIREBALL, at=[12, 2.5])
    fight.perform(caster, "act", **FIREBALL | {"area": "line", "size": 9}, targets=[behind])
    assert harm_to(fight, caster, near, behind) == [0, 14, 0]


def test_real_dice_are_asked_of_each_target_of_an_area():
    fight, caster, one = arena()
    other = fight.add("Third", "b", at=[4, 2], hp=20)
    feat = {"type": "act", **FIREBALL, "save": "spells", "at": [5, 2.5]}
    fight.do("perform", combatant=caster, feat=feat, real_dice="everyone")
    assert [(each["combatant"], each["name"]) for each in fight.requests()] == [
        (one, "spells save"),
        (other, "spells save"),
    ]
    fight.roll(other, *FAIL)
    fight.roll(one, *PASS)
    assert harm_to(fight, one, other) == [3, 7]


@pytest.mark.parametrize("shape", ["circle", "cube", "cone", "line"])
def test_players_see_a_lasting_area_stop_at_the_walls_that_they_know_and_at_no_others(shape):
    def outline(walls, torch):
        fight = Fray("low-armour")
        caster = fight.add("Caster", "a", at=[5, 5])
        seat = fight.join("Ann", caster)
        fight.do("update_combatant", combatant=caster, torch=torch)
        fight.do("set_board", walls=walls, sight=True, dark=True)
        fight.start()
        fight.perform(caster, "act", area=shape, size=5.4, unit="cells", stays=2, at=[6.5, 5.5])
        (area,) = fight.view(seat)["areas"].values()
        return area["outline"]

    wall = [[[9, 0], [9, 15]]]
    assert max(x for x, _ in outline(wall, torch=12)) == pytest.approx(9, abs=0.1)
    assert min(x for x, _ in outline(wall, torch=12)) == min(x for x, _ in outline([], torch=12))
    assert outline(wall, torch=2) == outline([], torch=2)


def wall_of(fight, caster, **act):
    """A line of cells, from (6, 0) down, that stays for three more rounds."""
    fight.do("move", combatant=caster, to=[6, 0])
    fight.perform(caster, "act", name="Wall", area="line", size=12, unit="cells", at=[6.5, 9], stays=3, **act)


@pytest.mark.parametrize("ruleset", ["low-armour", "any"])
def test_whoever_closes_in_through_an_area_enters_it(ruleset):
    fight = Fray(ruleset)
    caster, runner = fight.add("Caster", "a"), fight.add("Runner", "b", at=[4, 4], hp=30)
    goal = fight.add("Goal", "a", at=[9, 4], hp=500)
    fight.start()
    wall_of(fight, caster, effect="harm", amount="7")
    fight.perform(runner, "attack", target=goal)
    assert fight[runner].at[0] == 8 and [each.amount for each in fight[runner].wounds] == [7]


def test_an_area_that_holds_stops_a_walker_where_it_enters():
    fight = Fray("any")
    caster, runner = fight.add("Caster", "a"), fight.add("Runner", "b", at=[4, 4])
    seat = fight.join("Ann", runner)
    fight.start()
    fight.roll_initiative({runner: [20], caster: [1]})
    wall_of(fight, caster, effect="condition", condition="Entangled")
    fight.do("move", seat, combatant=runner, to=[9, 4])
    assert fight[runner].at == (6, 4) and fight[runner].cannot_move


def test_between_fights_an_area_works_on_each_entry_until_its_time_has_passed():
    fight, caster, other = arena()
    seat = fight.join("Ann", other)
    fight.do("end")
    wall_of(fight, caster, effect="harm", amount="7")
    for to in ([6, 4], [6, 5], [8, 5], [3, 5]):
        fight.do("move", seat, combatant=other, to=to)
    assert len(fight[other].wounds) == 2
    fight.do("pass_time", rounds=2)
    assert [each.last_round for each in fight.fight.areas.values()] == [1]
    fight.do("pass_time")
    assert not fight.fight.areas
