"""Every example is played on a map."""

import pytest

from fraylog_events.geometry import Body, clear_line
from fraylog_events.model.commands import SetBoard
from fraylog_events.rules.examples import STOCK_MAPS, Example
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from tests.support.fights import Fray
from tests.support.refusals import refused

EXAMPLES = [(id, each) for id in ruleset_ids() for each in open_rulebook(id).ruleset.examples]


def names_seen(fray, seat=None):
    return {each["name"] for each in fray.view(seat)["combatants"].values()}


@pytest.mark.parametrize(("ruleset", "example"), EXAMPLES, ids=[each.id for _, each in EXAMPLES])
def test_an_example_has_a_map_on_which_everyone_starts_in_sight(ruleset, example):
    assert example.picture().is_file()
    fight = Fray(ruleset, example=example.id).fight
    if not fight.board.sight:
        first, *others = [Body(each.centre, each.size) for each in fight.combatants.values()]
        assert all(clear_line(fight.board, first, other) for other in others)


def test_an_example_can_bring_its_own_picture_or_do_without():
    def picture(**fields):
        found = Example("id", "Name", "", (), package="fraylog_duel", **fields).picture()
        return found and found.parts[-2:]

    assert picture() == ("maps", "clearing.webp")
    assert picture(map="arena.png") == ("fraylog_duel", "arena.png")
    assert picture(map="none") is picture(board=SetBoard(columns=40)) is None
    assert all(Example("id", "Name", "", (), map=name).picture().is_file() for name in STOCK_MAPS)


def test_the_dungeon_is_three_fights_and_a_secret_door():
    fray = Fray("low-armour", example="dungeon")
    hero = next(iter(fray.fight.combatants))
    ann, party = fray.join("Ann", hero), {"Warden Hale", "Bess Lantern", "Friar Nym"}
    doors = {door.ends[0]: id for id, door in fray.fight.board.doors.items()}

    def fight():
        fray.start()
        foes = [
            id for id, each in fray.view()["combatants"].items() if each["in_fight"] and not each["playable"]
        ]
        for id in foes:
            fray.do("harm", combatant=id, amount=50)
        assert fray.view()["next"]["commands"][0] == "end"
        fray.do("end")
        return len(foes)

    def go(*to):
        fray.do("move", ann, combatant=hero, to=to)

    assert names_seen(fray) == party | {"Tomb rat", "Tomb rat 2"}
    assert fight() == 2
    for x in (9, 12):
        go(x - 1, 9)
        fray.do("set_door", ann, door=doors[x, 9], open=True)
    go(15, 9)
    assert fight() == 3
    go(18, 8)
    with refused(fray, "not_found"):
        fray.do("set_door", ann, door=doors[18, 8], open=True)
    assert "Gilded guardian" not in names_seen(fray, ann)
    fray.do("set_door", door=doors[18, 8], open=True)
    go(18, 6)
    go(18, 5)
    assert fight() == 1
    assert fray.view()["fight"] == 3
