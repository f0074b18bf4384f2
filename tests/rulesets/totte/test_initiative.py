import pytest

from tests.rulesets.totte.cast import (
    FLAT,
    FUMBLE,
    duel,
    sums,
    up,
)
from tests.support.fights import Fray


def test_the_hobbits_and_the_ogre():
    fight = Fray("totte")
    adam, bud, chris, danny = (fight.add(name, "hobbits", weapon="short sword") for name in "ABCD")
    ogre = fight.add("Ogre", "ogres", strength=7, melee=1, weapon="heavy club", armor=["hauberk"])
    fight.start()
    for hobbit in (adam, bud, chris, danny):
        fight.attack(hobbit, ogre)
    fight.attack(ogre, adam, damage="pummel")
    fight.roll_initiative({adam: [10], bud: [3], chris: [8], danny: [19], ogre: [8]})
    assert fight.order() == [[bud], [chris, ogre], [adam], [danny]]

    fight.resolve({bud: FLAT + FLAT})
    _, club = fight.resolve({chris: FLAT + up(3), ogre: [*FLAT, 1, 1, 1, 4]})
    assert fight.stats(ogre)["penalty"] == 4
    assert [sums(check) for check in club.checks] == [(6, 6), (8, 0)]
    assert fight[adam].out == "senseless"

    lost, last = fight.resolve({danny: FUMBLE})
    assert (lost.actor, lost.result) == (adam, "aborted")
    assert (last.actor, sums(last.checks[0])) == (danny, (6 + 2, 6 - 4))


def test_equal_rolls_can_end_in_a_mutual_kill():
    axe = {"strength": 5, "weapon": "battle axe"}
    fight, one, other = duel(axe, axe)
    fight.attack(one, other)
    fight.attack(other, one)
    fight.roll_initiative({one: [7], other: [7]})
    fight.resolve({one: FLAT + FLAT, other: FLAT + FLAT})
    assert fight[one].out == fight[other].out == "dead"


@pytest.mark.parametrize(("allow", "result"), [(True, "success"), (False, "done")])
def test_a_feat_changes_after_initiative_only_if_the_gm_allows_it(allow, result):
    fight, danny, ogre = duel({}, {})
    seat = fight.join("Dana", danny)
    fight.roll_initiative({danny: [1], ogre: [2]})
    fight.do("request_feat", seat, combatant=danny, feat={"type": "improvise", "ability": 50})
    fight.do("answer_request", combatant=danny, allow=allow)
    assert fight.resolve()[0].result == result
