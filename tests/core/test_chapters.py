"""Exploring and fighting alternate on one board."""

from types import SimpleNamespace

import pytest

from fraylog_events.evolve import evolve_all
from fraylog_events.model.commands import End
from fraylog_events.model.entry import decode_entry
from fraylog_events.model.events import FightEnded, rolls_of
from fraylog_events.rules.rulebook import ruleset_ids
from fraylog_events.timeline.writer import Decision
from tests.files.samples import export_of, open_bytes, verify_bytes
from tests.support.fights import Fray
from tests.support.refusals import refused

POTION = {"name": "Potion", "effect": "heal", "amount": "1d100", "uses": 1}
FIREBALL = {"name": "Fireball", "effect": "harm"}
BACK_ROOM = [12, 0, 12, 16]


def prepare(ruleset="low-armour", **sheet):
    """Ann's hero and a rat, with an ogre under the fog of the back room."""
    fray = Fray(ruleset)
    hero = fray.add("Hero", "party", at=[1, 1], acts=[POTION, FIREBALL], **sheet)
    rat = fray.add("Rat", "monsters", at=[2, 1], **sheet)
    ogre = fray.add("Ogre", "monsters", at=[14, 1], **sheet)
    fray.do("paint_fog", rectangles=[BACK_ROOM], cover=True)
    return SimpleNamespace(fray=fray, hero=hero, rat=rat, ogre=ogre, ann=fray.join("Ann", hero))


@pytest.fixture
def cellar():
    return prepare(hp=500)


def play_round(fray):
    fray.do(
        "declare_defaults",
        combatants=[id for id, each in fray.view()["combatants"].items() if each["in_fight"]],
    )
    fray.roll_initiative()
    return fray.do("resolve", all=True)


def win_and_go_on(cellar):
    cellar.fray.do("set_status", combatant=cellar.rat, status="out")
    ended = cellar.fray.do("end")
    cellar.fray.do("paint_fog", rectangles=[BACK_ROOM], cover=False)
    return ended


def drink(cellar, **feat):
    feat = {"type": "act", "name": "Potion"} | feat
    return cellar.fray.do("perform", cellar.ann, combatant=cellar.hero, feat=feat)


def standing_at(fray, seat="gm"):
    view = fray.view(seat)
    return view["fight"], view["round"], view["phase"]


def faces_since(fray, seq):
    """Of the rolls on the current line, without their keys."""
    line = fray.encounter.line_for(fray.viewer())
    entries = [each for each in map(decode_entry, fray.archive.records[seq:]) if each.seq in line]
    return [rolled.faces for entry in entries for event in entry.events for rolled in rolls_of(event)]


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_each_fight_counts_its_own_rounds_and_takes_in_those_seen(ruleset):
    cellar = prepare(ruleset)
    fray = cellar.fray
    fray.do("explore")
    assert standing_at(fray, None) == (1, 0, "explore")
    fray.start()
    assert standing_at(fray) == (1, 1, "declare")
    fray.roll_initiative()
    assert set(fray.fight.ranks) == {cellar.hero, cellar.rat}
    while fray.fight.turns and fray.view()["round"] == 1:
        fray.end_turn()
    if not fray.fight.turns:
        fray.resolve(all=True)
    win_and_go_on(cellar)
    assert standing_at(fray) == (1, 2, "over")
    fray.start()
    assert standing_at(fray, cellar.ann) == (2, 1, "declare")
    fray.roll_initiative()
    assert set(fray.fight.ranks) == {cellar.hero, cellar.ogre}
    fray.restart()
    marks = fray.ask("timeline", None)["marks"]
    assert [(each["kind"], each["fight"], each["round"]) for each in marks] == [
        ("explore", 1, 0),
        ("round", 1, 1),
        ("round", 1, 2),
        ("fall", 1, 2),
        ("end", 1, 2),
        ("round", 2, 1),
    ]
    headings = [card["text"] for card in fray.cards(None) if card["kind"] == "round"]
    assert headings == ["Exploring", "Round 1", "Round 2", "The fight is over.", "Fight 2, round 1"]


def test_the_players_history_begins_with_exploring(cellar):
    fray = cellar.fray
    set_up = fray.do("move", combatant=cellar.rat, to=[3, 3]).seq
    began = fray.do("explore").seq
    moved = fray.do("move", cellar.ann, combatant=cellar.hero, to=[2, 2]).seq
    assert fray.ask("timeline", cellar.ann)["spans"] == [[began, moved]]
    assert fray.ask("moment", cellar.ann, set_up)["seq"] == began
    with refused(fray, "not_found"):
        fray.ask("view_at", cellar.ann, set_up)


@pytest.mark.parametrize(
    ("first", "second"),
    [("explore", "explore"), ("explore", "end"), ("start", "start"), ("start", "explore"), ("start", "rest")],
)
def test_each_command_has_its_time(cellar, first, second):
    cellar.fray.do(first)
    with refused(cellar.fray, "wrong_phase"):
        cellar.fray.do(second)


def test_one_who_was_lost_from_sight_waits_for_the_next_fight(cellar):
    fray = cellar.fray
    fray.start()
    fray.do("move", combatant=cellar.rat, to=[15, 5])
    assert fray.view()["combatants"][cellar.rat]["in_fight"]
    fray.do("end")
    fray.start()
    assert not fray.view()["combatants"][cellar.rat]["in_fight"]


def test_no_two_fights_share_dice(cellar):
    fray, fights = cellar.fray, []
    for _ in range(3):
        started = fray.start().seq
        play_round(fray)
        fights.append(str(faces_since(fray, started)))
        fray.do("end")
    assert len(set(fights)) == 3


def test_the_last_fights_fallen_count_for_no_victory_or_morale():
    cellar = prepare(morale=7)
    fray = cellar.fray
    others = [fray.add("Goblin", "monsters", at=[14, row], morale=7) for row in (2, 3)]
    fray.do("update_combatant", combatant=cellar.rat, sheet={"morale": 0})
    fray.start()
    fray.perform(cellar.rat, "rally", checked_for="half strength")
    fray.do("set_status", combatant=cellar.rat, status="out")
    fray.do("end")
    fray.start()
    assert fray.view()["next"]["victors"] is None
    fray.do("paint_fog", rectangles=[BACK_ROOM], cover=False)
    (check,) = [
        each
        for each in fray.do("harm", combatant=others[0], amount=99, dice={cellar.ogre: [1, 1]}).events
        if rolls_of(each)
    ]
    assert check.outcomes[0].result == "success"
    # One of three is lost, which is not yet half, as two of four would be.
    assert fray[cellar.ogre].slots == {"morale": [1, 3]}


def test_a_fallen_hero_joins_the_fight_once_healed(cellar):
    fray = cellar.fray
    fray.do("harm", combatant=cellar.hero, amount=500)
    fray.start()
    assert fray.view(cellar.ann)["next"]["victors"] is None
    fray.do("heal", combatant=cellar.hero, amount=5)
    assert fray.view()["combatants"][cellar.hero]["in_fight"]


def test_a_choked_foe_stays_down_and_a_held_hero_is_free():
    cellar = prepare("totte")
    fray = cellar.fray
    fray.start()
    fray.perform(cellar.hero, "set_grip", target=cellar.rat, penalty=20, hold="choking")
    fray.perform(cellar.ogre, "set_grip", target=cellar.hero, penalty=2)
    while not fray[cellar.rat].out:
        fray.roll_initiative()
        fray.resolve(all=True)
    fray.do("end")
    assert fray[cellar.rat].out
    assert fray.stats(cellar.hero)["penalty"] == 0


def test_the_surprised_lose_the_first_round_only(cellar):
    fray = cellar.fray
    fray.do("start", surprised=[cellar.hero])
    assert fray.view(cellar.ann)["next"]["waiting"] == []
    with refused(fray, "forbidden", "Surprised"):
        fray.do("move", cellar.ann, combatant=cellar.hero, to=[5, 5])
    play_round(fray)
    assert "Hero is Surprised and cannot act." in [card["text"] for card in fray.cards(None)]
    assert not fray[cellar.hero].conditions
    assert fray.view(cellar.ann)["next"]["waiting"] == [cellar.hero]


def test_surprise_is_kept_secret_and_ends_with_the_fight(cellar):
    fray = cellar.fray
    with refused(fray, "not_found"):
        fray.do("start", surprised=["nobody"])
    fray.do("start", surprised=[cellar.ogre])
    assert "Ogre" not in str(fray.cards(cellar.ann))
    fray.do("end")
    assert not fray[cellar.ogre].conditions


@pytest.mark.parametrize("between", [["explore"], ["start", "end"]])
def test_between_fights_a_player_moves_drinks_and_edits(cellar, between):
    fray, hero = cellar.fray, cellar.hero
    fray.do("harm", combatant=hero, amount=200)
    for type in between:
        fray.do(type)
    assert fray.view(cellar.ann)["combatants"][hero]["may"] == ["move", "face", "update_combatant", "perform"]
    fray.do("move", cellar.ann, combatant=hero, to=[4, 4])
    fray.do("update_combatant", cellar.ann, combatant=hero, sheet={"hp": 600})
    drink(cellar, amount="1000")
    assert 401 <= fray.stats(hero)["hp"] <= 500
    with refused(fray, "invalid", "no uses left"):
        drink(cellar)
    fray.start()
    with refused(fray, "forbidden"):
        drink(cellar)
    with refused(fray, "forbidden"):
        fray.do("update_combatant", cellar.ann, combatant=hero, sheet={"hp": 700})


def test_a_harmful_act_is_offered_only_in_a_fight(cellar):
    cellar.fray.do("explore")
    assert cellar.fray.usable(cellar.hero, cellar.ann) == ["Potion"]
    cellar.fray.start()
    assert {"Potion", "Fireball", "attack"} <= set(cellar.fray.usable(cellar.hero, cellar.ann))


def test_between_fights_first_aid_and_standing_up_are_offered_when_they_are_needed():
    cellar = prepare("d20", hp=10)
    fray, friend = cellar.fray, cellar.fray.add("Friend", "party", at=[1, 2], hp=10, at_zero="death saves")
    shield = {"name": "Shield", "cost": "reaction", "ac_bonus": 5}
    fray.do("update_combatant", combatant=cellar.hero, sheet={"acts": [POTION, FIREBALL, shield]})
    fray.do("explore")
    assert fray.usable(cellar.hero, cellar.ann) == ["Potion", "check"]
    fray.do("harm", combatant=friend, amount=10)
    fray.do("add_condition", combatant=cellar.hero, condition={"name": "Prone"})
    assert set(fray.usable(cellar.hero, cellar.ann)) == {"Potion", "check", "stabilise", "stand_up"}


def test_between_fights_a_player_does_nothing_else(cellar):
    fray = cellar.fray
    fray.do("explore")
    with refused(fray, "forbidden", "only in a fight"):
        drink(cellar, name="Fireball", targets=[cellar.rat])
    with refused(fray, "forbidden", "not on your sheet"):
        drink(cellar, name="Wish", effect="heal")
    with refused(fray, "not_found"):
        drink(cellar, targets=[cellar.ogre])
    for feat in ({"type": "attack", "target": cellar.rat}, {"type": "rally"}):
        with refused(fray, "forbidden"):
            fray.do("perform", cellar.ann, combatant=cellar.hero, feat=feat)
    with refused(fray, "forbidden", "own dice"):
        fray.do("perform", cellar.ann, combatant=cellar.hero, feat={"type": "act"}, dice={cellar.hero: [9]})
    fray.do("harm", combatant=cellar.hero, amount=500)
    with refused(fray, "forbidden", "cannot act"):
        drink(cellar)


def test_the_party_rests_in_place_with_one_undo(cellar):
    fray, hero = cellar.fray, cellar.hero
    fray.do("explore")
    drink(cellar)
    for id in (hero, cellar.rat):
        fray.do("harm", combatant=id, amount=500)
    fray.do("add_condition", combatant=hero, condition={"name": "Poisoned"})
    before = fray.fight
    assert fray.view()["next"]["commands"] == ["rest"]
    fray.do("rest")
    assert (fray[hero].out, fray[hero].wounds, fray[hero].conditions, fray[hero].spent) == ("", (), (), ())
    assert fray[cellar.rat].out
    assert fray.view()["next"]["commands"] == ["start"]
    fray.do("undo")
    assert fray.fight == before


@pytest.fixture
def evening(cellar):
    """Exploring, two rounds, a potion, and a round of a second fight."""
    fray = cellar.fray
    cellar.set_up = fray.do("harm", combatant=cellar.hero, amount=200).seq
    cellar.explored = fray.do("explore").seq
    cellar.started = fray.start().seq
    cellar.first_round = play_round(fray).seq
    fray.roll_initiative()
    cellar.ended = win_and_go_on(cellar).seq
    cellar.drunk = drink(cellar).seq
    fray.start()
    play_round(fray)
    return cellar


@pytest.mark.parametrize(
    "change",
    [
        lambda it: {"after": it.started, "insert": {"type": "end"}},
        lambda it: {"after": it.ended - 2, "insert": {"type": "resolve", "all": True}},
        lambda it: {"seq": it.ended, "drop": True},
        lambda it: {"seq": it.started, "drop": True},
        lambda it: {"seq": it.explored, "drop": True},
        lambda it: {"after": it.set_up, "insert": {"type": "start"}},
    ],
    ids=["shorter", "longer", "no end", "no start", "no exploring", "earlier start"],
)
def test_a_correction_of_one_fight_leaves_the_next_its_dice(evening, change):
    fray = evening.fray
    later, ogre = faces_since(fray, evening.drunk - 1), fray[evening.ogre]
    preview = fray.preview(**change(evening))
    fray.do("amend", confirm=True, **change(evening))
    assert faces_since(fray, 0)[-len(later) :] == later
    assert (standing_at(fray), fray[evening.ogre]) == ((2, 2, "declare"), ogre)
    assert preview["view"] == fray.view()
    assert "000" not in str([preview[key] for key in ("changes", "dropped", "notes")])


def test_an_evening_is_exported_and_verifies(evening):
    fray = evening.fray
    fray.do("amend", seq=evening.started, drop=True, confirm=True)
    export = export_of(fray.archive.records)
    assert open_bytes(export).encounter.fight == fray.fight
    assert "000" not in fray.ask("recap", None)
    verdict = verify_bytes(export)
    assert (verdict.ok, verdict.under_other_rules) == (True, 0)


def test_a_fight_that_ended_in_format_1_is_followed_by_another(cellar):
    fray = cellar.fray
    fray.start()
    fray.perform(cellar.rat, "rally")
    ended = (FightEnded(),)
    decision = Decision(
        "gm", End(), fray.fight.position, ended, 1, (), evolve_all(fray.fight, ended), core_revision=1
    )
    ended_at = fray.write(lambda writer: writer.add_fight(decision, fray.encounter.head)).entry.seq
    assert standing_at(fray) == (1, 1, "over")
    fray.start()
    assert (standing_at(fray), fray[cellar.rat].slots) == ((2, 1, "declare"), {})
    play_round(fray)
    fray.do("amend", seq=ended_at, drop=True)
    assert standing_at(fray) == (2, 2, "declare")


def test_exploring_can_be_put_in_before_a_fight_that_was_played(cellar):
    fray = cellar.fray
    set_up = fray.encounter.head
    fray.start()
    play_round(fray)
    played = fray.fight.combatants
    fray.do("amend", after=set_up, insert={"type": "explore"}, confirm=True)
    assert (fray.fight.combatants, standing_at(fray)) == (played, (1, 2, "declare"))


def test_an_end_that_is_undone_as_a_move_lands_stays_undone(cellar):
    fray = cellar.fray
    fray.start()
    ended = fray.do("end").seq
    fray.do("move", cellar.ann, combatant=cellar.hero, to=[4, 4])
    drink(cellar)
    assert "no longer comes" in fray.preview(seq=ended, drop=True)["dropped"][0]
    fray.do("undo", seq=ended)
    assert not fray[cellar.hero].spent
    assert (standing_at(fray), fray[cellar.hero].at) == ((1, 1, "declare"), (4, 4))
