"""Tables of the ruleset `any`."""

from fraylog_events.knowledge import Knowledge
from fraylog_events.odds import feat_odds, show_buttons
from fraylog_events.rules.rulebook import open_rulebook
from tests.support.fights import Fray

RULEBOOK = open_rulebook("any")
_SETUPS = {each.name: each.options for each in RULEBOOK.ruleset.setups}
OLD_SCHOOL, PERCENTILE = _SETUPS["Old school, descending AC"], _SETUPS["Percentile"]


def sword(bonus=0, damage="1d6", **more):
    return [{"name": "Sword", "bonus": bonus, "damage": damage, **more}]


def pair(options=None, ann=None, orc=None):
    fray = Fray("any", options)
    return fray, fray.add("Ann", "a", **(ann or {})), fray.add("Orc", "b", **{"hp": 100, **(orc or {})})


def begin(fray, first):
    fray.start()
    fray.roll_initiative()
    fray.do("set_initiative", combatant=first, value=1000)


def _knowledge(fray, seat):
    return Knowledge.of(fray.viewer(seat), fray.encounter.table, fray.fight)


def odds(fray, id, type, **feat):
    return feat_odds(RULEBOOK, _knowledge(fray, "gm"), id, {"type": type, **feat})


def buttons(fray, id, seat="gm"):
    return {each.label: each for each in show_buttons(RULEBOOK, _knowledge(fray, seat), id)}
