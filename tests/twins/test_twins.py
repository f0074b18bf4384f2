"""Two fights that differ only in secrets look the same to players and spectators.

FRAYLOG_TWINS=100 plays that many seeds in each ruleset, and not two.
"""

import os
import random
from contextlib import suppress
from typing import get_args

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Command
from fraylog_events.model.values import plain
from fraylog_events.rules.rulebook import ruleset_ids
from tests.rulesets.any.table import PERCENTILE
from tests.support.fights import Fray
from tests.support.random_commands import random_command
from tests.twins.observing import answers, difference
from tests.twins.twins import Twins

SEEDS = range(int(os.environ.get("FRAYLOG_TWINS", 2)))


def watching(twin):
    """The seats that are not a GM's at the moment, and the spectators."""
    return [seat for seat in twin.viewers if not twin.viewer(seat).gm]


def live(twin):
    now = twin.encounter
    return {seat: [plain(twin.view(seat)), now.turn_for(twin.viewer(seat))] for seat in watching(twin)}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_twins_look_the_same(ruleset, seed):
    look_the_same(
        Twins(ruleset, seed + 2 * len(ruleset), players_roll=seed % 4 in (1, 2), players_enter_dice=True)
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_twins_look_the_same_where_sides_roll_each_round_and_targets_dodge(seed):
    options = PERCENTILE | {"initiative": "d6", "initiative_by": "by side", "each_round": True}
    twins = Twins("any", seed, players_enter_dice=seed % 4 < 2)
    for twin in twins.both:
        twin.prepared = twin.do("set_options", options=options).seq
    look_the_same(twins)


def look_the_same(twins):
    first, second = twins.both
    before = live(first), live(second)
    for done, replies in twins.play(200):
        after = live(first), live(second)
        if replies is None:
            assert not difference(list(after), list(before))
        else:
            assert replies[0] == replies[1], done
            for seat in before[0].keys() & after[0].keys():
                (view, turn), (twins_view, twins_turn) = after[0][seat], after[1][seat]
                assert not difference(view, twins_view), done
                assert (turn == before[0][seat][1]) == (twins_turn == before[1][seat][1]), done
        before = after
    for seat in watching(first):
        assert not difference(answers(first, seat), answers(second, seat))
    assert any(twin.is_secret(id) for twin in twins.both for id in twin.fight.combatants)


def test_random_play_has_every_kind_of_command():
    rng, kinds = random.Random(1), set()
    for ruleset in ruleset_ids():
        fray = Fray(ruleset)
        for _ in range(150):
            view = fray.view()
            commands = [random_command(rng, view, fray.encounter.seq, seating=True) for _ in range(30)]
            kinds.update(each["type"] for each in commands)
            with suppress(Rejected):
                fray.send(random_command(rng, view, fray.encounter.seq, head_moves=False))
                if "resolve" in view["next"]["commands"]:
                    fray.do("resolve", ask=list(view["combatants"]))
    assert {each.__struct_config__.tag for each in get_args(Command)} - kinds == set()
