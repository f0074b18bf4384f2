from types import SimpleNamespace

import pytest

from tests.support.fights import Fray


@pytest.fixture
def barn():
    """Round 1 of Bert, whom the GM runs, against Ann's Hans and the GM's Johan."""
    fray = Fray("totte")
    bert = fray.add("Bert", "raiders", at=[5, 5], strength=5, dexterity=5, melee=4, weapon="battle axe")
    hans = fray.add("Hans", "farmers", at=[6, 5], strength=4, dexterity=4, melee=2, weapon="short spear")
    johan = fray.add("Johan", "farmers", at=[7, 5])
    ann = fray.join("Ann", hans)
    started = fray.start().seq
    return SimpleNamespace(fray=fray, bert=bert, hans=hans, johan=johan, ann=ann, started=started)
