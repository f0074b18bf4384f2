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
    ],
)
def test_the_notation_shows_how_an_expression_was_read(typed, read):
    assert parse(typed).notation == read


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
        ("4d6r1", "Rerolls"),
        ("d6!>4", "Comparisons"),
        ("3d6 2", 'cannot read "2"'),
        ("2d6 d4", 'cannot read "d4"'),
        ("1.5", 'cannot read ".5"'),
        ("d6\N{SUPERSCRIPT TWO}", "cannot read"),
        ("max(3d6)", "two or more"),
        ("(3d6", "missing"),
        ("", "not complete"),
        ("99999*99999", "within"),
        ("(" * 200, "not complete"),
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
    "text", ["d6!", "2d4!-1", "2d4!kh2", "2d4!kl1", "3d3!dl1", "2d4!dh1", "max(d4!,d6)", "2d2!"]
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
