"""A scene mends the lineup of the one before it, and must come to what it would find afresh."""

import random

import pytest
from msgspec.structs import replace

from fraylog_events.model.state import Fight
from fraylog_events.rules.play import Play
from fraylog_events.rules.reach import Shot, cells_apart, way_into_reach
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.rules.scene import Scene
from tests.support.fights import Fray

CHANGES = {
    "at": [None, (1, 1), (2, 1), (9, 4), (20, 12)],
    "size": [0.5, 1.0, 6.0],
    "elevation": [0.0, 0.0, 3.0],
    "sheet": [{"strength": 1}, {"strength": 4}, {"strength": 9}],
    "side": ["bandits", "travellers", "wolves"],
    "status": ["", "", "fled"],
    "hidden": [False, False, True],
    "involvement": ["overt", "overt", "covert", "waiting"],
}


def changed(rng, fight: Fight) -> Fight:
    field, combatant = rng.choice(list(CHANGES)), rng.choice(list(fight.combatants.values()))
    now = replace(combatant, **{field: rng.choice(CHANGES[field])})
    if rng.random() < 0.05:
        others = {id: each for id, each in fight.combatants.items() if each is not combatant}
        return replace(fight, combatants=others | {f"{now.id}'": replace(now, id=f"{now.id}'")})
    return replace(fight, combatants=fight.combatants | {now.id: now})


@pytest.mark.parametrize("sight", [False, True])
def test_a_later_scene_shows_what_a_new_one_would(sight):
    fray, rng, rulebook = Fray("totte", example="mill-yard"), random.Random(1), open_rulebook("totte")
    fray.do("set_board", sight=sight)
    scene = Scene.of(rulebook, fray.fight)
    for _ in range(300):
        scene = scene.after(changed(rng, scene.fight))
        later, new = Play(scene, None), Play(Scene.of(rulebook, scene.fight), None)
        assert later.fighters == new.fighters
        assert later.greatest("strength") == max([each.sheet.strength for each in new.fighters], default=0)
        near = [
            f
            for f in new.fighters
            if f.centre and max(abs(f.centre[0] - 5), abs(f.centre[1] - 5)) <= 2 + f.size / 2
        ]
        assert [each for each in later.around((5, 5), 2) if each in near] == near
        assert later.around((50, 50), 1, off_board=True) == [f for f in new.fighters if not f.centre]
        for actor in new.fighters:
            assert later.foes(actor) == new.foes(actor)
            assert later.nearest_foe(actor) == next(iter(new.foes(actor)), None)
            foe = rng.choice(new.fighters)
            assert cells_apart(later, actor, foe) == cells_apart(new, actor, foe)
            for shot in (None, Shot(12, advance=True)):
                assert way_into_reach(later, actor, foe, shot) == way_into_reach(new, actor, foe, shot)
