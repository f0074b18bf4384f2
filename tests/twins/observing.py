"""All that a viewer can get out of a fight, with sequence numbers and times left out."""

import json
from itertools import starmap, zip_longest
from random import Random

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.forecast import play_fights
from fraylog_events.knowledge import Knowledge
from fraylog_events.model.state import Fight
from fraylog_events.model.values import plain
from fraylog_events.odds import feat_odds, show_offers
from fraylog_events.rules.rulebook import open_rulebook
from tests.support.replays import recorded

_NUMBERS = {"seq", "undo_seq", "time_ms", "head", "turn", "before", "spans"}


def timeless(value):
    if isinstance(value, dict):
        return {key: _shape_of(each) if key in _NUMBERS else timeless(each) for key, each in value.items()}
    return list(map(timeless, value)) if isinstance(value, list) else value


def _shape_of(value):
    return list(map(_shape_of, value)) if isinstance(value, list) else value is None


def difference(one, other, path=""):
    """Where two values first differ, in words; empty if they are equal."""
    if one == other:
        return ""
    if isinstance(one, dict) and isinstance(other, dict):
        parts = [(one.get(key), other.get(key), f"{path}.{key}") for key in one | other]
    elif isinstance(one, list) and isinstance(other, list):
        parts = [(*pair, f"{path}[{index}]") for index, pair in enumerate(zip_longest(one, other))]
    else:
        parts = []
    return next(filter(None, starmap(difference, parts)), f"{path}: {one!s:.200} and {other!s:.200}")


def answers(fray, seat):
    """The answers to every query that the viewer may ask."""
    asked = {query: fray.ask(query, seat) for query in ("timeline", "recap", "steps")}
    return timeless(
        plain(
            {
                **asked,
                "log": fray.cards(seat),
                "moments": _moments(fray, seat),
                "odds": _odds(fray, seat),
                "offers": _offers(fray, seat),
            }
        )
    ) | {"replay": _replay(fray, seat)}


def _moments(fray, seat):
    """Those that the viewer finds by stepping through their history."""
    try:
        found = [fray.ask("moment", seat, 1)]
    except Rejected as refusal:
        return refusal.message
    seq = found[0]["seq"]
    while (moment := fray.ask("moment", seat, seq, 1))["seq"] > seq:
        seq = moment["seq"]
        found += [moment] * bool(moment["label"])
    return found


def _replay(fray, seat):
    """It has no number or time of the log's, so nothing is left out."""
    if seat is not None:
        return None
    try:
        made = recorded(fray, seat)
    except Rejected as refusal:
        return refusal.message
    starts = [each.start for each in made.points if isinstance(each.start, Fight)]
    forecasts = [play_fights(open_rulebook(made.ruleset), start, 1, Random(0)) for start in starts[-1:]]
    points = [each._replace(start=None) if each.start in starts else each for each in made.points]
    return json.loads(msgspec.json.encode({**made._asdict(), "points": points, "forecasts": forecasts}))


def _odds(fray, seat):
    table = fray.encounter.table
    knowledge, seen = Knowledge.of(fray.viewer(seat), table, fray.fight), list(fray.view(seat)["combatants"])
    try:
        return seen[1:] and feat_odds(
            open_rulebook(table.ruleset), knowledge, seen[0], {"type": "attack", "target": seen[1]}
        )
    except Rejected as refusal:
        return refusal.message


def _offers(fray, seat):
    table = fray.encounter.table
    knowledge = Knowledge.of(fray.viewer(seat), table, fray.fight)
    own = [id for id, holder in table.control.items() if holder == seat and id in fray.fight.combatants]
    return [show_offers(open_rulebook(table.ruleset), knowledge, id) for id in own]
