"""Feeds random text to the dice parser. For a long run: `python -m tests.odds.fuzz_notation 100000`."""

import random
import sys
import time
from collections import Counter

from fraylog_events.dice import faces_of
from fraylog_events.dice.notation import parse
from fraylog_events.errors import Invalid, Rejected

NOISE = [
    *"dDfF%!xkhl()+-*,/<>=ro#[]. \n\0019\u0663\u00b2\u0130\ud800\U0001f3b2",
    "max(",
    "min(",
    "9999999",
    "(" * 60,
]


def random_expression(dice, depth=3):
    def number():
        return dice.choice([1, 2, 3, 4, 6, 10] if dice.random() < 0.97 else [0, 50, 100, 1000, 10_000, 10**9])

    if depth and dice.random() < 0.4:
        shape = dice.choice(
            ["{}+{}", "{} - {}", "{}*{}", "{}/{}", "({})*-({})", "({})<={}", "max({},{})", "min({}, {})"]
        )
        return shape.format(random_expression(dice, depth - 1), random_expression(dice, depth - 1))
    if dice.random() < 0.25:
        return str(number())
    sides = dice.choice([number()] * 8 + ["F", "%"])
    explosion = dice.choice([""] * 8 + ["!", "x"])
    selection = dice.choice([""] * 12 + ["kh", "kl", "dl", "dh", f"kh{number()}", f"dl{number()}"])
    reroll = dice.choice([""] * 10 + ["r1", f"r<{number()}", f"ro>={number()}"])
    successes = dice.choice([""] * 8 + [f">{number()}", f"={number()}"])
    label = dice.choice([""] * 12 + ["[fire]"])
    return f"{dice.choice(['', number(), number()])}d{sides}{reroll}{selection}{successes}{explosion}{label}"


def try_text(text, dice):
    try:
        roll = parse(text)
    except Invalid:
        return "refused"
    value = roll.throw(lambda sides: dice.choice(faces_of(sides)))
    low, high = roll.root.span
    assert low <= value <= high, text
    try:
        chances = roll.chances()
    except Rejected:
        return "thrown"
    assert value in chances, text
    assert abs(sum(map(float, chances.values())) - 1) < 1e-9, text
    if len(roll.notation) <= 100:
        assert parse(roll.notation).chances() == chances, text
    return "counted"


def fuzz(inputs, seed):
    dice, outcomes = random.Random(seed), Counter()
    for _ in range(inputs):
        text = random_expression(dice)
        for _ in range(dice.choice([0, 1, 1, 3])):
            at = dice.randint(0, len(text))
            text = text[:at] + dice.choice(NOISE) + text[at + dice.randint(0, 2) :]
        started = time.process_time()
        outcomes[try_text(text, dice)] += 1
        outcomes["slowest_ms"] = max(outcomes["slowest_ms"], round((time.process_time() - started) * 1000))
    return outcomes


if __name__ == "__main__":
    print(dict(fuzz(int(sys.argv[1]), seed=2)))
