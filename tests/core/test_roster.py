import pytest

from fraylog_events.timeline.staging import stage_copy, stage_next
from tests.support.fights import Fray
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"weapon": "batle axe"}, r"weapon: .*Did you mean battle axe"),
        ({"strenght": 4}, r'no field "strenght"\. Did you mean strength'),
        ({"strength": 10**6}, r"strength: must be a whole number from -?\d+ to \d+\."),
        ({"weapon": {"name": "fork", "melee": "far"}}, r"weapon\.melee: must be a whole number"),
        ({"acts": [{"amount": "1d1!"}]}, r"acts\[0\]\.amount: "),
    ],
)
def test_a_bad_sheet_names_the_field_and_what_is_allowed(sheet, message):
    fray = Fray("totte")
    with refused(fray, "invalid", message):
        fray.add("Bert", "raiders", **sheet)


def test_an_unknown_feat_lists_the_known_ones(barn):
    with refused(barn.fray, "invalid", "type: must be one of attack, "):
        barn.fray.declare(barn.bert, "dance")


def test_a_sheet_edit_changes_only_its_keys_and_null_resets_one(barn):
    barn.fray.do("update_combatant", combatant=barn.bert, sheet={"strength": None, "weapon": "LONG  sword"})
    sheet = barn.fray[barn.bert].sheet
    assert (sheet["strength"], sheet["weapon"], sheet["dexterity"]) == (3, "long sword", 5)


def test_a_batch_is_all_or_nothing_and_one_undo(barn):
    fray = barn.fray
    copies = [{"type": "duplicate", "combatant": barn.bert}] * 2
    with refused(fray, "not_found"):
        fray.do("batch", commands=[*copies, {"type": "duplicate", "combatant": "none"}])
    made = fray.do("batch", commands=copies).minted
    assert [fray[id].name for id in made] == ["Bert 2", "Bert 3"]
    assert len({each.at for each in fray.fight.combatants.values()}) == 5
    fray.do("undo")
    assert len(fray.fight.combatants) == 3


def test_a_side_is_the_same_in_any_letter_case(barn):
    assert barn.fray[barn.fray.add("Greta", " Farmers")].side == "farmers"


def test_a_player_claims_only_what_is_offered_and_free(barn):
    fray = barn.fray
    bo = fray.join("Bo")
    with refused(fray, "forbidden", "not offered"):
        fray.do("claim", bo, combatant=barn.johan)
    fray.do("update_combatant", combatant=barn.johan, playable=True)
    fray.do("claim", bo, combatant=barn.johan)
    with refused(fray, "forbidden", "already taken"):
        fray.do("claim", barn.ann, combatant=barn.johan)
    fray.do("remove_seat", seat=bo)
    assert fray.view()["combatants"][barn.johan]["seat"] is None


def test_a_player_gives_back_only_their_own_combatant_and_only_to_the_gm(barn):
    fray = barn.fray
    bo = fray.join("Bo")
    with refused(fray, "forbidden", "not your combatant"):
        fray.do("assign", bo, combatant=barn.hans, seat=None)
    with refused(fray, "forbidden", "Only the GM"):
        fray.do("assign", barn.ann, combatant=barn.hans, seat=bo)
    fray.do("assign", barn.ann, combatant=barn.hans, seat=None)
    assert fray.view()["combatants"][barn.hans]["seat"] is None


def test_a_player_fills_in_their_sheet_only_during_set_up(barn):
    fray = barn.fray
    with refused(fray, "forbidden"):
        fray.do("update_combatant", barn.ann, combatant=barn.hans, sheet={"strength": 9})
    fray.do("undo")
    fray.do("update_combatant", barn.ann, combatant=barn.hans, sheet={"strength": 6})
    assert fray[barn.hans].sheet["strength"] == 6
    with refused(fray, "forbidden"):
        fray.do("update_combatant", barn.ann, combatant=barn.hans, side="raiders")


def test_default_feats_fill_in_only_the_gms_undeclared_combatants(barn):
    fray = barn.fray
    fray.declare(barn.johan, "wait")
    ambusher = fray.add("Ambusher", "raiders", hidden=True)
    fray.do("declare_defaults")
    assert fray[ambusher].feat is None
    feats = [fray[id].feat and fray[id].feat["type"] for id in (barn.bert, barn.hans, barn.johan)]
    assert feats == ["attack", None, "wait"]


def test_a_modifier_counts_in_one_check_only(barn):
    fray = barn.fray
    fray.do("modify", combatant=barn.hans, value=-9, label="mud")
    labels = [
        [term.label for term in fray.perform(barn.hans, "attack", target=barn.bert)[0].checks[0].terms]
        for _ in range(2)
    ]
    assert ["mud" in each for each in labels] == [True, False]


def test_the_gm_can_keep_anyone_standing(barn):
    barn.fray.do("harm", combatant=barn.bert, amount=6)
    barn.fray.do("set_status", combatant=barn.bert, status="standing")
    assert not barn.fray.view()["combatants"][barn.bert]["out"]


@pytest.mark.parametrize(("harm", "rest", "wounds"), [(2, False, 1), (2, True, 0), (6, True, 1)])
def test_the_party_carries_its_wounds_unless_it_rests_and_its_dead_regardless(barn, harm, rest, wounds):
    barn.fray.do("harm", combatant=barn.hans, amount=harm)
    table, fight = stage_next(barn.fray.encounter.table, barn.fray.fight, "", rest=rest)
    (hans,) = fight.combatants.values()
    assert (table.control, fight.phase) == ({barn.hans: barn.ann}, "setup")
    assert (len(hans.wounds), hans.vitals.vigour < 100) == (wounds, bool(wounds))


def test_a_copy_has_no_seats_or_seed_and_offers_the_heroes(barn):
    table, fight = stage_copy(barn.fray.encounter.table, barn.fray.fight, "")
    assert (list(table.seats), table.seed, fight.combatants[barn.hans].playable) == (["gm"], b"", True)


def test_a_whole_number_may_be_written_with_a_decimal_point():
    fray = Fray("totte")
    assert repr(fray[fray.add("Bert", "raiders", strength=5.0)].sheet["strength"]) == "5"
    with refused(fray, "invalid", "strength: must be a whole number"):
        fray.add("Hans", "farmers", strength=5.5)


def test_a_sheet_that_earlier_rules_allowed_can_still_be_edited_and_copied(monkeypatch):
    fray, swords = Fray("tnt"), ["broadsword", "broadsword"]
    with monkeypatch.context() as earlier_rules:
        earlier_rules.setattr("fraylog_events.rulesets.tnt.sheet._check_pair", lambda *_: None)
        weak = fray.add("Weak", "a", str=3, dex=3, weapons=swords)
    fray.do("update_combatant", combatant=weak, sheet={**fray[weak].sheet, "con": "14"})
    (copy,) = fray.do("duplicate", combatant=weak).minted
    assert [fray[copy].sheet[each] for each in ("con", "weapons")] == [14, swords]
    with refused(fray, "invalid", "con: must be"):
        fray.do("update_combatant", combatant=weak, sheet={"con": "much"})
    with refused(fray, "invalid", "fighting with both needs"):
        fray.do("update_combatant", combatant=weak, sheet={"weapons": ["broadsword", "dagger"]})
    strong = fray.add("Strong", "a", str=30, dex=30, weapons=swords)
    with refused(fray, "invalid", "fighting with both needs"):
        fray.do("update_combatant", combatant=strong, sheet={"str": 3})
