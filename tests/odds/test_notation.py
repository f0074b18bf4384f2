import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d

from fraylog_events.dice import faces_of
from fraylog_events.dice.notation import parse
from fraylog_events.errors import Invalid, Rejected
from tests.odds.fuzz_notation import fuzz


def thrown(text, *faces):
    left = list(faces)
    value = parse(text).throw(lambda sides: left.pop(0))
    assert not left
    return value


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("4D6 DL1", "4d6dl1"),
        ("4d6d1", "4d6dl1"),
        ("4d6k3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("d%", "1d100"),
        ("4df", "4dF"),
        ("2d6x", "2d6!"),
        (" 3d6\N{NO-BREAK SPACE}\N{MINUS SIGN} 2\n", "3d6-2"),
        ("(d4+1)\N{MULTIPLICATION SIGN}10", "(1d4+1)*10"),
        ("d8-(d4-1)", "1d8-(1d4-1)"),
        ("MAX(d6,d8,3)", "max(1d6, 1d8, 3)"),
        ("+7", "7"),
        ("2D6 RO<3", "2d6ro<3"),
        ("4d6rr=1kh3", "4d6r1kh3"),
        ("8d6 \N{DIVISION SIGN} 2", "8d6/2"),
        ("10d6 > 4", "10d6>4"),
        ("10d6>4+1", "(10d6>4)+1"),
        ("d% \N{LESS-THAN OR EQUAL TO} 45+10", "1d100<=45+10"),
        ("3d6<=12", "(3d6)<=12"),
        ("1d4+1d20>=15", "(1d4+1d20)>=15"),
        ("2d6>1d12", "(2d6)>1d12"),
    ],
)
def test_the_notation_shows_how_an_expression_was_read(typed, read):
    assert parse(typed).notation == read


@pytest.mark.parametrize(
    ("typed", "read", "label"),
    [
        ("1d20+5 # Axe +1, 2d6", "1d20+5", "Axe +1, 2d6"),
        ("1d20+5 axe", "1d20+5", "axe"),
        ("1d20 khopesh", "1d20", "khopesh"),
        ("1d20 rapier at Goblin 2", "1d20", "rapier at Goblin 2"),
        ("1d20+5 dagger (off-hand)", "1d20+5", "dagger (off-hand)"),
        ("1d8 \N{FIRE}", "1d8", "\N{FIRE}"),
        ("2d6[fire]", "2d6", "fire"),
        ("2d6 [Fire] + 1d4[cold] burst", "2d6+1d4", "2d6 Fire, 1d4 cold, burst"),
    ],
)
def test_a_label_is_kept_beside_the_roll(typed, read, label):
    assert (parse(typed).notation, parse(typed).label) == (read, label)


@pytest.mark.parametrize(
    ("text", "faces", "outcome", "reading"),
    [
        ("2d6ro<3", [2, 1, 3], "4", "A die that is below 3 is rerolled once."),
        ("2d6r<2", [1, 1, 2, 5], "7", "A die that is below 2 is rerolled until it is not."),
        ("2d6/2", [3, 4], "3", "Division rounds down."),
        ("3d6>4", [4, 5, 6], "2 successes", "Each die that is above 4 is a success."),
        ("1d100<=45", [45], "45, success", "A total that is 45 or less is a success."),
        ("1d20+5>15", [10], "15, failure", "A total that is above 15 is a success."),
        ("3d6", [1, 2, 3], "6", ""),
    ],
)
def test_signs_mean_what_they_say_and_the_reading_says_so(text, faces, outcome, reading):
    assert (parse(text).outcome(faces), parse(text).reading) == (outcome, reading)


def test_dice_are_drawn_from_left_to_right_and_products_come_before_sums():
    assert thrown("d6-2*d4+1", 5, 3) == 0
    assert thrown("4d6dl1", 2, 6, 1, 4) == 12
    assert thrown("min(2d6, d12)", 3, 4, 9) == 7
    assert thrown("-3") == -3


def test_an_explosion_is_a_die_of_its_own():
    assert thrown("2d6!", 6, 6, 1, 3) == 16
    assert thrown("2d6!kh2", 6, 2, 5) == 11


def test_dice_that_always_show_their_top_face_stop_exploding():
    assert parse("d6!").throw(lambda sides: 6) == parse("d6!").root.span[1]
    assert parse("d6r1").throw(lambda sides: 1) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9999999d9999", "1 to 1,000 dice"),
        ("600d6+600d6", "1 to 1,000 dice"),
        ("1d1!", "two or more sides"),
        ("d0", "sides"),
        ("3d6kh4", "cannot keep 4 of 3"),
        ("3d6dl3", "cannot drop 3 of 3"),
        ("2d6x10", "ambiguous"),
        ("d6r<7", "for ever"),
        ("2d6r<1", "never below 1"),
        ("20d100r<100", "rerolls included"),
        ("d6r6!", "top one"),
        ("d6!>4", "ambiguous"),
        ("d6/(d4-1)", "may be zero"),
        ("3d6>4+1d6>4", "brackets"),
        ("2d6 fire + 3", "put # before it"),
        ("1d20 adv", "put # before it"),
        ("2d6 x 2", "Use *"),
        ("2d6[fire", "Close a label"),
        ("3d6 2", 'cannot read "2"'),
        ("2d6 d4", 'cannot read "d4"'),
        ("1.5", 'cannot read ".5"'),
        ("d6\N{SUPERSCRIPT TWO}", "cannot read"),
        ("max(3d6)", "two or more"),
        ("(3d6", "missing"),
        ("", "not complete"),
        ("99999*99999", "within"),
        ("(" * 50 + "-" * 150, "not complete"),
        ("(" * 200, "50 pairs of brackets"),
        ("1+" * 200, "200 characters"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Invalid) as refusal:
        parse(text)
    assert cause in refusal.value.problem


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4d6dl1", d(6).highest(4, 3)),
        ("5d8dh2", d(8).lowest(5, 3)),
        ("30d10kh7", d(10).highest(30, 7)),
        ("2d20kl1", d(20).lowest(2)),
        ("5dFkh2", (d(3) - 2).highest(5, 2)),
        ("50d6-d%", 50 @ d(6) - d(100)),
        ("(d4-2)*2d6", (d(4) - 2) * (2 @ d(6))),
        ("min(3d6,d20,12)", icepool.lowest(3 @ d(6), d(20), 12)),
        ("2d6ro<3", 2 @ d(6).reroll([1, 2], depth=1)),
        ("2d6r<2", 2 @ (d(5) + 1)),
        ("5d8r3r5", 5 @ icepool.Die([1, 2, 4, 6, 7, 8])),
        ("4d6ro1dl1", d(6).reroll([1], depth=1).highest(4, 3)),
        ("(8d6-30)/2", (8 @ d(6) - 30) // 2),
        ("10d6>4", 10 @ (d(6) > 4)),
        ("6d10ro1=10", 6 @ d(10).reroll([1], depth=1).map(lambda face: face == 10)),
        ("1d100<=45", d(100) <= 45),
        ("3d6<=10", 3 @ d(6) <= 10),
    ],
)
def test_chances_are_those_that_icepool_finds(text, die):
    assert parse(text).chances() == {value: Fraction(ways, die.denominator()) for value, ways in die.items()}


def every_throw(roll, most_dice):
    """The chance of each value, among throws of at most `most_dice`."""
    chances, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        left, wanted = list(faces), []

        def draw(sides, left=left, wanted=wanted):
            wanted.append(sides)
            return left.pop(0)

        try:
            chances[roll.throw(draw)] += chance
        except IndexError:
            more = faces_of(wanted[-1]) if len(faces) < most_dice else ()
            waiting += [((*faces, face), chance / len(more)) for face in more]
    return chances


@pytest.mark.parametrize(
    "text",
    [
        *("d6!", "2d4!-1", "2d4!kh2", "2d4!kl1", "3d3!dl1", "2d4!dh1", "max(d4!,d6)", "2d2!"),
        *("2d4>2!", "3d4kh2<3", "1d3ro1!"),
    ],
)
def test_chances_of_exploding_dice_are_those_of_throwing_them_every_way(text):
    listed, chances = every_throw(parse(text), 16), parse(text).chances()
    unlisted = 1 - sum(listed.values())
    assert unlisted < 0.001
    assert sum(chances.values()) == 1
    assert all(0 <= chances[value] - listed[value] <= unlisted for value in {*chances, *listed})


@pytest.mark.parametrize("text", ["1000d10000", "1000d100kh500", "d10000*d10000", "999d10000!dl1"])
def test_dice_too_many_to_count_can_be_thrown_but_their_odds_are_refused(text):
    roll, dice = parse(text), random.Random(1)
    assert roll.throw(lambda sides: dice.randint(1, sides)) > 0
    with pytest.raises(Rejected) as refusal:
        roll.chances()
    assert refusal.value.code == "too_large"


def test_random_text_is_read_or_refused():
    outcomes = fuzz(1500, seed=1)
    assert outcomes["counted"] > 200
    assert outcomes["refused"] > 200
