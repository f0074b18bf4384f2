"""A command is declared once, and nothing that it needs can be left out in silence."""

from pathlib import Path
from typing import get_args

import pytest

from fraylog_events.decide import DECIDERS
from fraylog_events.model import commands as c
from fraylog_events.model.outcomes import Harm, Wound
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.turns import TURN_MODELS
from tests.support.refusals import refused

KINDS = (c.OnFight, c.OnCombatant, c.InTurn, c.OnTable, c.OnHead)
PROTOCOL = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text()


def subclasses(base):
    return {found for each in base.__subclasses__() for found in (each, *subclasses(each))}


@pytest.mark.parametrize(
    "command", sorted(subclasses(c.Base) - set(KINDS), key=str), ids=lambda each: each.__name__
)
def test_a_command_has_all_that_it_needs(command):
    assert command in get_args(c.StoredCommand)
    assert vars(command)["traits"].words
    in_a_model = any(command in model.deciders for model in TURN_MODELS.values())
    assert command.traits.in_round == in_a_model
    assert issubclass(command, c.OnFight) == (in_a_model or command in DECIDERS)
    assert command.traits.sender != "owner" or "combatant" in command.__struct_fields__
    assert command not in get_args(c.Command) or f"`{command.__struct_config__.tag}`" in PROTOCOL


@pytest.mark.parametrize("wound", [Wound(-2), Wound(1, ""), Wound(2**70), Wound(1, "\ud800")])
def test_a_result_that_could_not_be_read_back_is_refused(barn, monkeypatch, wound):
    ruleset = type(open_rulebook("totte").ruleset)
    monkeypatch.setattr(ruleset, "harm", lambda _, play, target, amount: play.apply(Harm(target.id, wound)))
    monkeypatch.setattr(ruleset, "assess", lambda *_: barn.fray[barn.bert].vitals)
    with refused(barn.fray, "invalid"):
        barn.fray.do("harm", combatant=barn.bert, amount=1)
    barn.fray.restart()
