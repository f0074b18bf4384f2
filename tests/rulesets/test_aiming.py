"""Whom a feat is aimed at by default, and what a click on someone means."""

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.rules.rulebook import ruleset_ids
from tests.rulesets.shared.arena import FIREBALL
from tests.support.chances import aim
from tests.support.fights import Fray


def test_a_click_on_a_foe_is_an_attack_though_first_aid_is_declared():
    fight = Fray("fudge")
    medic, friend, foe = fight.add("Medic", "a"), fight.add("Friend", "a"), fight.add("Foe", "b")
    fight.start()
    fight.do("set_wounds", combatant=friend, wounds=[{"amount": 2}])
    assert aim(fight, medic, {"type": "first_aid"})["feat"]["target"] == friend
    fight.declare(medic, "first_aid")
    assert aim(fight, medic, target=foe)["feat"]["type"] == "attack"
    assert aim(fight, medic, target=friend)["feat"] == {"type": "first_aid", "target": friend}


def test_a_break_out_aims_at_the_holder():
    fight = Fray("totte")
    held, _ = fight.add("Held", "a", at=[1, 1]), fight.add("Near", "b", at=[2, 1])
    holder = fight.add("Holder", "b", at=[4, 1])
    fight.perform(holder, "set_grip", target=held, penalty=2)
    assert aim(fight, held, {"type": "break_out"})["feat"]["target"] == holder
    assert fight.view()["combatants"][held]["remarks"] == ["Held by Holder: penalty 2"]
    assert "target" not in aim(fight, held, {"type": "improvise"})["feat"]


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_harm_aims_at_the_nearest_foe_in_sight_and_healing_at_the_actor(ruleset):
    fight = Fray(ruleset)
    caster, _ = fight.add("Caster", "a", at=[1, 1]), fight.add("Lurker", "b", at=[2, 1], hidden=True)
    far, near = fight.add("Far", "b", at=[9, 1]), fight.add("Near", "b", at=[4, 1])
    seat = fight.join("Ann", caster)
    harmful = aim(fight, caster, {"type": "act", "effect": "harm"}, seat=seat)
    assert (harmful["feat"]["targets"], harmful["candidates"]) == ([near], [near, far])
    assert aim(fight, caster, {"type": "act", "effect": "heal"}, seat=seat)["feat"]["targets"] == [caster]
    assert aim(fight, caster, target=far, seat=seat)["feat"]["target"] == far
    with pytest.raises(Rejected, match="effect"):
        aim(fight, caster, {"type": "act", "effect": 7})


@pytest.mark.parametrize(
    ("ruleset", "sheet"),
    [("totte", {"weapon": "dagger", "missile_weapon": "longbow"}), ("tnt", {"missile_weapon": "dagger"})],
)
def test_an_archer_shoots_at_a_distance_whatever_the_scale(ruleset, sheet):
    fight = Fray(ruleset)
    fight.do("set_board", scale=10)
    archer = fight.add("Archer", "a", at=[1, 1], **sheet)
    near, far = fight.add("Near", "b", at=[2, 2]), fight.add("Far", "b", at=[3, 1])
    blow = aim(fight, archer, target=near)["feat"]
    assert (blow["mode"], aim(fight, archer, blow, far)["feat"]["mode"]) == ("hand", "missile")
    assert aim(fight, archer, {"type": "attack", "mode": "missile"}, near)["feat"]["mode"] == "missile"


def test_an_area_starts_on_a_foe_where_it_spares_the_casters_side():
    fight = Fray("low-armour")
    caster, near = fight.add("Caster", "a", at=[1, 1]), fight.add("Near", "b", at=[2, 1])
    assert aim(fight, caster, {"type": "act", **FIREBALL})["feat"]["targets"] == [near]
    far = fight.add("Far", "b", at=[4, 1])
    aimed = aim(fight, caster, {"type": "act", **FIREBALL})
    assert aimed["feat"]["targets"] == [far] and set(aimed["caught"]) == {near, far}
