"""Asks an in-memory table what a feat would do."""

from fraylog_events.model.state import GM_SEAT
from fraylog_events.odds import aim_feat, feat_odds
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.views import Knowledge


def _asking(fray, seat):
    table = fray.encounter.table
    return open_rulebook(table.ruleset), Knowledge.of(fray.viewer(seat), table, fray.fight)


def aim(fray, actor, feat=None, target=None, *, seat=GM_SEAT):
    return aim_feat(*_asking(fray, seat), actor, feat, target)


def odds(fray, actor, type, *, seat=GM_SEAT, **feat):
    return feat_odds(*_asking(fray, seat), actor, {"type": type, **feat})
