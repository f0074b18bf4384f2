import pytest

from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.rulesets.totte import RULESET
from tests.support.refusals import refused


@pytest.fixture
def fought(barn):
    """Bert only just hits Hans and kills him in round 1; round 2 is fought without him."""
    fray = barn.fray
    fray.attack(barn.bert, barn.hans)
    fray.attack(barn.hans, barn.bert)
    fray.roll_initiative({barn.bert: [1], barn.hans: [2], barn.johan: [3]})
    barn.blow = fray.do("resolve", dice={barn.bert: [1, 1, 1, 4, 4]}).seq
    fray.resolve()
    assert fray[barn.hans].out and fray.fight.round == 2
    fray.roll_initiative()
    fray.resolve(all=True)
    barn.shield = {"type": "update_combatant", "combatant": barn.hans, "sheet": {"dexterity": 5}}
    return barn


def test_a_preview_says_what_changes_and_stores_nothing(fought):
    fray, seq = fought.fray, fought.fray.encounter.seq
    preview = fray.preview(after=fought.started, insert=fought.shield)
    assert preview["changes"][1].startswith("Round 1: Bert misses Hans")
    assert "Hans is still standing." in preview["changes"]
    assert preview["notes"] == ["Round 2: Hans has no declaration, and repeats the last feat."]
    assert fray.encounter.seq == seq
    fray.do("amend", after=fought.started, insert=fought.shield, head=preview["head"])
    assert fray.view() == preview["view"]
    assert (fray.fight.round, fray.fight.phase) == (3, "declare")


def test_one_undo_goes_back_to_the_old_line_and_redo_to_the_new(fought):
    fray, old = fought.fray, fought.fray.fight
    fray.do("amend", after=fought.started, insert=fought.shield)
    new = fray.fight
    assert fray.ask("steps")["undo"] == "the correction"
    fray.restart()
    fray.do("undo")
    assert fray.fight == old != new
    fray.do("redo")
    assert fray.fight == new


def test_entered_dice_stay_bound_to_their_roll(fought):
    fray = fought.fray
    fray.do("amend", after=fought.started, insert=fought.shield)
    miss = next(
        card for card in fray.cards() if card.get("result") == "miss" and card["actor"] == fought.bert
    )
    (roll,) = miss["checks"][0]["rolls"]
    assert (roll["faces"], roll["entered"]) == ([1, 1, 1, 4], 4)


def test_replacing_a_step_can_enter_other_dice(fought):
    fought.fray.do(
        "amend", seq=fought.blow, replace={"type": "resolve", "dice": {fought.bert: [1, 1, 1, 1, 4]}}
    )
    assert not fought.fray[fought.hans].out


def test_a_later_override_that_hides_the_correction_is_pointed_out(fought):
    fought.fray.do("set_status", combatant=fought.hans, status="out")
    notes = fought.fray.preview(after=fought.started, insert=fought.shield)["notes"]
    assert notes[-1] == 'Round 3: the later override "change the status of Hans" hides the correction.'


def test_actions_that_no_longer_make_sense_are_named_and_left_out(fought):
    preview = fought.fray.preview(
        after=fought.started, insert={"type": "remove_combatant", "combatant": fought.hans}
    )
    assert preview["dropped"][0] == "Round 1: declare attack on Hans for Bert (There is no such combatant)."
    assert preview["view"]["round"] == 3


def test_harm_and_healing_are_deltas(barn):
    fray = barn.fray
    first = fray.do("harm", combatant=barn.bert, amount=3)
    fray.do("heal", combatant=barn.bert, amount=1)
    fray.do("amend", seq=first.seq, replace={"type": "harm", "combatant": barn.bert, "amount": 4})
    assert [wound.amount for wound in fray[barn.bert].wounds] == [3]


def test_a_combatant_inserted_in_the_past_meets_the_dice_of_its_preview(fought):
    insert = {"type": "add_combatant", "name": "Dog", "side": "farmers"}
    preview = fought.fray.preview(after=fought.started, insert=insert)
    fought.fray.do("say", text="One moment.")
    (dog,) = fought.fray.do("amend", after=fought.started, insert=insert).minted
    assert fought.fray.view() == preview["view"] and fought.fray[dog].name == "Dog"


def test_an_amend_is_stale_if_the_head_moved_after_its_preview(fought):
    head = fought.fray.encounter.head
    fought.fray.do("move", combatant=fought.bert, to=[0, 0])
    with refused(fought.fray, "stale"):
        fought.fray.do("amend", after=fought.started, insert=fought.shield, head=head)


@pytest.mark.parametrize("fields", [{}, {"seq": 3}, {"after": 3, "drop": True}, {"seq": 1, "drop": True}])
def test_a_malformed_amend_is_invalid(fought, fields):
    with refused(fought.fray, "invalid"):
        fought.fray.do("amend", **fields)


def test_a_fixed_rule_changes_no_old_outcome_even_through_an_amend(fought, monkeypatch):
    fray, wounds = fought.fray, fought.fray[fought.hans].wounds
    attack = next(feat for feat in RULESET.feats if feat.__struct_config__.tag == "attack")
    monkeypatch.setattr(
        attack, "strike", lambda self, play, actor, blow: play.report(actor, " trips.", result="miss")
    )
    monkeypatch.setattr(type(open_rulebook("totte").ruleset), "revision", RULESET.revision + 1)
    fray.restart()
    assert fray[fought.hans].wounds == wounds
    fray.do("amend", after=fought.started, insert={"type": "move", "combatant": fought.johan, "to": [0, 0]})
    assert fray[fought.hans].wounds == wounds and fray.fight.round == 3
    fray.attack(fought.bert, fought.johan)
    fray.roll_initiative()
    assert "miss" in [outcome.result for outcome in fray.resolve(all=True)]
