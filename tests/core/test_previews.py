"""A preview is exactly what its correction then does, card by card.

FRAYLOG_PREVIEWS=50 plays that many seeds in each ruleset, and not one.
"""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest
from msgspec import ValidationError

from fraylog_events.errors import Rejected
from fraylog_events.rules.rulebook import ruleset_ids
from tests.files.samples import export_of, verify_bytes
from tests.support.fights import Fray, finish
from tests.support.random_commands import random_command
from tests.support.real_dice import HIT, live_cards, rolls_on, skirmish

KINDS = ("insert", "replace", "drop", "other dice", "another target")


def played(ruleset, seed):
    fray, rng = Fray(ruleset, seed=seed), random.Random(seed)
    ids = [fray.add(f"Hero {number}", "ab"[number % 2], at=[number, 0]) for number in range(4)]
    fray.join("Ann", *ids[:2])
    fray.do("configure", players_enter_dice=True)
    fray.start()
    while fray.fight.round < 4 and fray.encounter.seq < 150:
        view = fray.view()
        with suppress(Rejected):
            if view["phase"] == "declare" and not view["next"]["rolls"]:
                for id, target in zip(ids, ids[::-1], strict=True):
                    with suppress(Rejected):
                        fray.attack(id, target)
                fray.do("roll_initiative", real_dice="table")
            else:
                fray.send(random_command(rng, view, fray.encounter.seq, head_moves=rng.random() < 0.2))
    return fray, rng


def correction(fray, rng, kind):
    actions = finish(fray.history.actions(fray.encounter))["actions"]
    declarations = [each for each in actions if "target" in each["command"].get("feat", {})]
    rolls = [each for each in rolls_on(live_cards(fray)) if each["faces"]]
    if kind == "other dice" and rolls:
        roll = rng.choice(rolls)
        return {"seq": roll["seq"], "rolls": {roll["id"]: [rng.choice([1, 1, 4, 6, -1])]}}
    if kind == "another target" and declarations:
        action = rng.choice(declarations)
        feat = {**action["command"]["feat"], "target": rng.choice(list(fray.fight.combatants))}
        return {"seq": action["seq"], "replace": {**action["command"], "feat": feat}}
    seq = rng.choice(actions)["seq"]
    change = random_command(rng, fray.ask("view_at", "gm", seq), seq, head_moves=False)
    changes = {"insert": {"after": seq, "insert": change}, "replace": {"seq": seq, "replace": change}}
    return changes.get(kind, {"seq": seq, "drop": True})


def told(cards):
    return [repr({**card, "seq": 0, "time_ms": 0}) for card in cards if card]


def is_within(part, whole):
    rest = iter(whole)
    return all(each in rest for each in part)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FRAYLOG_PREVIEWS", 1))))
@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_any_correction_does_what_its_preview_shows_and_one_undo_takes_it_back(ruleset, seed):
    (fray, rng), changing = played(ruleset, seed), Counter()
    for _ in range(150):
        kind = min(KINDS, key=changing.__getitem__)
        amend, fight, old = correction(fray, rng, kind), fray.fight, live_cards(fray)
        try:
            preview = fray.preview(**amend)
        except (Rejected, ValidationError):
            continue
        fray.do("amend", **amend, head=preview["head"], confirm=preview["reveals"])
        new = told(live_cards(fray))
        gone, come = [told([each[side] for each in preview["cards"]]) for side in ("before", "after")]
        assert fray.view() == preview["view"]
        assert Counter(told(old)) + Counter(come) == Counter(new) + Counter(gone), amend
        listed = {*gone, *come}
        assert [each for each in told(old) if each not in listed] == [
            each for each in new if each not in listed
        ]
        assert is_within(come, new) and bool(preview["cards"]) == (told(old) != new)
        if "rolls" in amend:
            ((id, (face,)),) = amend["rolls"].items()
            before, after = [
                {each["id"]: each["faces"] for each in rolls_on(cards)} for cards in (old, live_cards(fray))
            ]
            assert after[id][0] == face
            for other in before.keys() & after.keys() - {id}:
                assert all(one == two for one, two in zip(before[other][:1], after[other], strict=False))
        fray.do("undo", confirm=True)
        assert fray.fight == fight
        changing[kind] += bool(preview["cards"])
        if min(changing[each] for each in KINDS) == 2:
            break
    assert all(changing[each] for each in KINDS)
    assert verify_bytes(export_of(fray.archive.records)).differs is None


def test_a_parry_that_becomes_a_fumble_is_listed():
    table = skirmish()
    fray = table.fray
    fray.roll_initiative()
    fray.resolve({table.hans: [HIT, 2], table.orc: [90], table.greta: [90]})
    roll = rolls_on(live_cards(fray))[1]
    assert fray.preview(seq=roll["seq"], rolls={roll["id"]: [100]})["changes"] == [
        "Round 1: Hans hits Orc with a dagger for 2 damage (with other figures).",
        "Round 1: Orc fumbles the parry! The GM says what goes wrong (new).",
    ]


def test_a_harm_of_2_that_becomes_1_is_listed(barn):
    harm = {"type": "harm", "combatant": barn.bert, "amount": 2}
    (change,) = barn.fray.preview(seq=barn.fray.send(harm).seq, replace={**harm, "amount": 1})["cards"]
    assert [change[side]["blows"][0]["amount"] for side in ("before", "after")] == [2, 1]
