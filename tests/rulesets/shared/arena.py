"""Fights in any ruleset whose outcome the GM's modifiers settle."""

import pytest

from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from tests.support.fights import Fray

DECLARED = [id for id in ruleset_ids() if open_rulebook(id).ruleset.turn_model == "declared"]
every_ruleset = pytest.mark.parametrize("ruleset", DECLARED)

FIREBALL = {"name": "Fireball", "effect": "harm", "amount": "7", "area": "circle", "size": 2, "unit": "cells"}


def standing(fight, id, check, value):
    """Gives a lasting modifier."""
    modifiers = [{"check": check, "value": value}]
    fight.do("add_condition", combatant=id, condition={"name": f"{check} {value}", "modifiers": modifiers})


def arena(ruleset="low-armour", **sheet):
    """Someone with this sheet at (2, 2), and a foe next to them."""
    fight = Fray(ruleset)
    one, other = (
        fight.add("One", "a", at=[2, 2], **sheet),
        fight.add("Other", "b", at=[3, 2], **sturdy(ruleset)),
    )
    fight.start()
    return fight, one, other


def sturdy(ruleset):
    return {"low-armour": {"hp": 500}, "brp": {"con": 200}, "tnt": {"con": 500}, "duel": {"stamina": 50}}.get(
        ruleset, {}
    )


def play_round(fight, *order):
    """Those named act one after the other, before the rest."""
    fight.roll_initiative()
    sign = 1 if open_rulebook(fight.encounter.table.ruleset).ruleset.low_initiative_first else -1
    for place, id in enumerate(order):
        fight.do("set_initiative", combatant=id, value=sign * (place - 500))
    return fight.resolve(all=True)


def conditions(fight, id):
    return [each.name for each in fight[id].conditions]


def texts(fight, seat="gm"):
    return [card["text"] for card in fight.cards(seat)]


def usual_save(ruleset):
    return open_rulebook(ruleset).ruleset.saves[0]
