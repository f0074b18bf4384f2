"""Whatever is typed or sent is either refused in words or stored in a form that every browser can read."""

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from tests.support.fights import Fray
from tests.support.refusals import refused


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


ODD = [float("nan"), float("inf"), 10**30, -(2**63), b"x", nested(5000), {"__proto__": 1}, {1: 2}, "x" * 5000]
ODD += ["\ud800", [None], [{"__proto__": None}], [{"name": "\ud800"}], {"\ud800": 1}]


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_no_field_of_a_sheet_feat_or_option_takes_odd_data(ruleset):
    fray, rules = Fray(ruleset), open_rulebook(ruleset).ruleset
    one, other = fray.add("One", "a"), fray.add("Other", "b")
    fray.start()
    places = [
        ({"type": "update_combatant", "combatant": one}, "sheet", {}, rules.sheet_type),
        ({"type": "set_options"}, "options", {}, rules.options_type),
    ]
    for feat in rules.feats:
        base = {"type": feat.__struct_config__.tag} | ({"target": other} if hasattr(feat, "target") else {})
        places.append(({"type": "perform", "combatant": one}, "feat", base, feat))
    accepted = []
    for command, key, base, shape in places:
        for field in shape.__struct_fields__:
            for index, value in enumerate(ODD):
                try:
                    fray.send({**command, key: {**base, field: value}})
                    accepted.append((key, field, index))
                except Rejected as refusal:
                    assert len(refusal.message.encode()) < 1000
    assert accepted == []


def test_a_key_that_browsers_refuse_to_decode_is_never_stored(barn):
    fray = barn.fray
    with refused(fray, "invalid", "__proto__"):
        fray.declare(barn.hans, "wait", barn.ann, __proto__=None)
    with refused(fray, "not_found"):
        fray.roll_initiative({"__proto__": []})


@pytest.mark.parametrize("blank", ["  ", "\x00\x1b", "\u200b\ufeff", "\u202e\n"])
def test_a_name_that_shows_nothing_is_refused(barn, blank):
    fray, bert = barn.fray, barn.bert
    for attempt in (
        lambda: fray.add(blank, "a"),
        lambda: fray.add("A", blank),
        lambda: fray.join(blank),
        lambda: fray.do("configure", name=blank),
        lambda: fray.do("say", text=blank),
        lambda: fray.do("add_condition", combatant=bert, condition={"name": blank}),
        lambda: fray.declare(bert, "act", effect="condition", condition=blank),
    ):
        with refused(fray, "invalid"):
            attempt()


def test_a_pasted_name_becomes_one_clean_line(barn):
    fray = barn.fray
    orc = fray.add("\ufeffOld\t\x00Orc\u202e \r\n", "Raiders\xa0")
    assert (fray[orc].name, fray[orc].side) == ("Old Orc", "raiders")
    joined = "\U0001f9d9\u200d\u2640\ufe0f"
    assert fray[fray.add(joined, "a")].name == joined
    fray.do("add_condition", combatant=orc, condition={"name": " Dazed "})
    fray.do("remove_condition", combatant=orc, name="dazed")
    assert fray[orc].conditions == ()


def test_a_roll_in_chat_may_follow_any_space(barn):
    barn.fray.do("say", text="/roll\xa01d1+2")
    assert barn.fray.cards()[-1]["text"].endswith(": 3")


def test_a_round_holds_a_bounded_number_of_targets():
    fray = Fray("totte")
    ids = fray.do("batch", commands=[{"type": "add_combatant", "name": "Imp", "side": "a"}] * 100).minted
    fray.start()
    for id in (*ids[:20], ids[0]):
        fray.declare(id, "act", targets=ids)
    with refused(fray, "too_large", "2,000 targets"):
        fray.declare(ids[20], "act", targets=ids)


def test_a_sheet_as_people_write_it_equals_the_clean_one(barn):
    fray = barn.fray
    clean = fray.add("A", "a", weapon="battle axe", acts=[{"effect": "heal"}])
    typed = fray.add("B", "a", weapon="Battle-Axe", acts=[{"effect": "Heal", "name": None}])
    assert fray[typed].sheet == fray[clean].sheet
    with refused(fray, "invalid", "acts: must be a list"):
        fray.add("C", "a", acts="potion")
    with refused(fray, "invalid", "must have fields: name, targets"):
        fray.add("C", "a", acts=["potion"])
    with refused(fray, "invalid", "shield: must be text or a set of fields"):
        fray.add("C", "a", shield=True)
    with refused(fray, "invalid", 'needs the field "target"'):
        fray.declare(barn.bert, "attack")
