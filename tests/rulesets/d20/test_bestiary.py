"""The monsters and spells that ship with the ruleset."""

from random import Random

from fraylog_events.forecast import play_fights
from fraylog_events.rules.rulebook import open_rulebook
from tests.support.fights import Fray
from tests.support.turns import SWORD

RULEBOOK = open_rulebook("d20")
MONSTERS = {each.name: each for each in RULEBOOK.compendium("bestiary").load()}
SPELLS = {each.name: {"name": each.name, **each.value} for each in RULEBOOK.compendium("spells").load()}


def test_every_monster_fights_through_a_forecast():
    assert len(MONSTERS) == 334
    harmless = []
    for name, monster in MONSTERS.items():
        fray = Fray("d20")
        # The knight acts last and falls to any harm, so whatever can hurt him wins.
        lance = SWORD | {"bonus": 30, "damage": str(monster.value["sheet"]["hp"] // 2 + 1), "damage_type": ""}
        fray.add(
            "Knight", "heroes", at=[2, 2], ac=0, hp=1, attacks=[lance | {"weapon": "magical"}], initiative=-20
        )
        fray.do("add_combatant", name=name, side="foes", at=[4, 2], **monster.value)
        tally = play_fights(RULEBOOK, fray.fight, 2, Random(1))
        assert tally.fights == 2
        if not tally.wins.get("foes"):
            harmless.append(name)
    # Its damage comes after its attack, and is left to the GM.
    assert harmless == ["Rug of Smothering"]
