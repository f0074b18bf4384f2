"""What a replay records."""

import json
import re
from fractions import Fraction

import msgspec
import pytest

from fraylog.files.replays.forecasts import forecast_all
from fraylog_events.errors import Rejected
from fraylog_events.model.values import plain
from fraylog_events.replay.chances import chances_from
from fraylog_events.rules.rulebook import ruleset_ids
from tests.support.fights import Fray
from tests.support.replays import cards_of, recorded, recording_of, views_of


def duel(ruleset="totte"):
    fray = Fray(ruleset)
    fray.bert = fray.add("Bert", "raiders", at=[1, 1])
    fray.hans = fray.add("Hans", "farmers", at=[2, 1])
    fray.join("Ann", fray.bert)
    fray.start()
    return fray


def wait_out(fray, rounds):
    for _ in range(rounds):
        fray.roll_initiative()
        fray.resolve(all=True)


def texts_of(recording):
    return [card["text"] for card in cards_of(recording)]


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_a_replay_has_the_spectators_views_and_cards(ruleset):
    fray = duel(ruleset)
    for _ in range(3):
        fray.play_round()
    recording = recording_of(fray)
    last, now = views_of(recording)[-1], json.loads(msgspec.json.encode(plain(fray.view(None))))
    assert all(last[key] == now[key] for key in ("combatants", "board", "round"))
    assert texts_of(recording) == [card["text"] for card in fray.cards(None) if card["round"]]
    assert {each["name"] for each in recording["luck"]} <= {"Ann", "The GM"}
    assert recording["luck"]


def test_only_the_gm_tells_all_and_only_after_the_fight():
    fray = duel()
    fray.add("Lurker", "farmers", hidden=True)
    fray.do("say", text="Hold the door!")
    fray.do("say", text="/w Ann He is bluffing.")
    with pytest.raises(Rejected, match="end"):
        recording_of(fray, tell_all=True)
    fray.do("end")
    with pytest.raises(Rejected, match="GM"):
        recording_of(fray, seat=None, tell_all=True)
    safe, whole = json.dumps(recording_of(fray)), json.dumps(recording_of(fray, tell_all=True))
    assert ("Lurker" in safe, "Lurker" in whole) == (False, True)
    assert all("Hold the door!" in each and "bluffing" not in each for each in (safe, whole))


def test_what_was_undone_or_corrected_is_left_out_and_chat_stays_in_its_round():
    fray = duel()
    mistake = fray.do("add_condition", combatant=fray.bert, condition={"name": "mistaken"})
    fray.do("say", text="Early")
    wait_out(fray, 2)
    fray.do("say", text="Late")
    fray.do("add_condition", combatant=fray.hans, condition={"name": "undone"})
    fray.do("undo")
    fray.do("amend", seq=mistake.seq, drop=True)
    recording = recording_of(fray)
    assert "mistaken" not in json.dumps(recording)
    assert "undone" not in texts_of(recording)
    kept = [text for text in texts_of(recording) if text.startswith(("Round", "Early", "Late"))]
    assert kept == ["Round 1", "Early", "Round 2", "Round 3", "Late"]


def test_a_stretch_is_a_fight_or_some_of_its_rounds():
    fray = duel()
    wait_out(fray, 3)
    fray.do("end")
    fray.start()
    wait_out(fray, 1)

    def rounds(**stretch):
        marks = recording_of(fray, **stretch)["marks"]
        return [(each["fight"], each["round"]) for each in marks if each["kind"] == "round"]

    assert rounds() == [(1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2)]
    assert rounds(fight=1, from_round=2, to_round=2) == [(1, 2), (1, 3)]
    assert rounds(from_round=2) == [(2, 2)]
    assert len(recording_of(fray)["summaries"]) == 2
    assert len(recording_of(fray, at=fray.encounter.head)["frames"]) == 1
    with pytest.raises(Rejected, match="Fight 2 has rounds up to 2"):
        rounds(from_round=3)


def test_a_fight_that_is_too_long_is_refused_with_a_stretch_that_fits():
    fray = duel()
    wait_out(fray, 9)
    with pytest.raises(Rejected, match=r"at most 10 entries\. .* rounds 1 to 4 of fight 1"):
        recorded(fray, most_entries=10)
    assert recorded(fray, most_entries=10, fight=1, from_round=1, to_round=4)
    with pytest.raises(Rejected, match="Choose a shorter stretch"):
        recorded(fray, most_bytes=1000)


@pytest.mark.parametrize(
    ("ruleset", "faces", "chance", "lucky"),
    [
        ("totte", [8, 7, 6, 4], Fraction(3, 8) ** 3, True),
        ("brp", [2], Fraction(2, 100), True),
        ("brp", [100], Fraction(1, 100), False),
        ("low-armour", [1, 2, 1], Fraction(4, 6**3), False),
    ],
)
def test_an_unlikely_roll_has_its_exact_chance(ruleset, faces, chance, lucky):
    fray = duel(ruleset)
    fray.perform(fray.bert, "attack", {fray.bert: faces}, target=fray.hans)
    recording = recording_of(fray)
    shown = " ".join(map(str, faces))
    (roll,) = [each for each in recording["rare_rolls"] if re.match(f"Bert, .*: {shown} on", each["text"])]
    assert (Fraction(roll["chance"]), roll["lucky"]) == (chance, lucky)
    assert recording["frames"][roll["seq"] - 1]["cards"][0]["actor"] == fray.bert


def test_luck_is_the_share_of_all_rolls_that_a_players_dice_beat():
    fray = duel()
    fray.do("update_combatant", combatant=fray.hans, open=True)
    # In Totte the lowest initiative goes first.
    fray.roll_initiative({fray.bert: [1], fray.hans: [16]})
    assert recording_of(fray)["luck"] == [
        {"name": "Ann", "rolls": 1, "beat": 19.5 / 20},
        {"name": "The GM", "rolls": 1, "beat": 4.5 / 20},
    ]


def test_chances_to_win_need_open_sheets_or_a_gm_who_tells_all():
    fray = duel()
    wait_out(fray, 1)
    fray.do("harm", combatant=fray.hans, amount=50)
    fray.do("end")
    assert recorded(fray).points == []
    points = recorded(fray, tell_all=True).points
    starts = [each.start for each in points[:2]]
    chances = chances_from(points, forecast_all("totte", starts, 60))
    even, _, won = [each["wins"] for each in chances["points"]]
    assert (chances["sides"], won) == (["raiders", "farmers"], [1, 0])
    assert 0.3 < even[0] < 0.7
    assert chances_from(points, forecast_all("totte", starts, 0)) is None


def test_a_blow_with_a_rider_is_one_hit_in_the_summary():
    fray = Fray("d20")
    bite = {"name": "Bite", "bonus": 5, "damage": "2", "rider": {"save": "Con", "harm": "3"}}
    snake, hero = fray.add("Snake", "foes", attacks=[bite]), fray.add("Hero", "party", hp=30)
    fray.start()
    fray.roll_initiative({snake: [20], hero: [1]})
    fray.take(snake, "attack", {snake: [15], hero: [1]}, target=hero)
    assert any(card.get("line") for card in fray.cards(None))
    (summary,) = recording_of(fray)["summaries"]
    assert [(each["hits"], each["misses"]) for each in summary["combatants"]] == [(1, 0), (0, 0)]
