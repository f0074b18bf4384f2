import pytest

from tests.support.fights import Fray
from tests.support.refusals import refused


@pytest.fixture
def table():
    fray = Fray("totte")
    return fray, {name: fray.join(name) for name in ("Ann", "Ann Lee", "Bo")}


def heard(fray, seats):
    """The text of the last entry's chat card, for each viewer who got one."""
    viewers = {"GM": "gm", "spectator": None, **seats}
    return {
        name: card["text"]
        for name, seat in viewers.items()
        for card in fray.cards(seat)
        if card["seq"] == fray.encounter.seq
    }


@pytest.mark.parametrize(
    ("text", "listener"),
    [
        ("/w Ann the miller lies", "Ann"),
        ("  /WHISPER ann, the miller lies", "Ann"),
        ("/w Ann Lee the miller lies", "Ann Lee"),
        ('/w "Ann Lee" the miller lies', "Ann Lee"),
        ("/w\n@Bo: the miller lies", "Bo"),
    ],
)
def test_a_whisper_reaches_its_listener_alone(table, text, listener):
    table[0].do("say", text=text)
    assert heard(*table) == {"GM": "the miller lies", listener: "the miller lies"}


@pytest.mark.parametrize("text", ["/gmroll 1d1+7", "/gr 1d1+7", "/grd1+7", "/w gm /r1d1+7"])
def test_a_roll_for_the_gm_alone(table, text):
    fray, seats = table
    fray.do("say", text=text)
    assert heard(fray, seats) == {"GM": "rolls 1d1+7: 8"}
    fray.do("say", seats["Bo"], text=text)
    assert heard(fray, seats).keys() == {"GM", "Bo"}


@pytest.mark.parametrize(
    "text", ["/rol 1d20", "/tell Ann it lies", "/w Anne it lies", "/w Ann", "/", "/w", "/gr"]
)
def test_a_mistyped_command_is_refused_and_not_posted(table, text):
    with refused(table[0], "invalid"):
        table[0].do("say", text=text)


def test_two_slashes_post_one(table):
    table[0].do("say", text="//shrug")
    assert heard(*table)["spectator"] == "/shrug"


@pytest.mark.parametrize("name", ["Bo", " bo", "B\u200do", "\uff22o", "AnnLee", "GM", "g.m.", "Game Master"])
def test_seats_have_distinct_names(table, name):
    with refused(table[0], "invalid"):
        table[0].join(name)


def test_only_a_gms_chat_is_marked_as_such(table):
    fray, seats = table
    fray.do("say", text="Hello")
    fray.do("say", seats["Bo"], text="Hello")
    assert [card.get("from_gm") for card in fray.cards(None)[-2:]] == [True, None]


@pytest.mark.parametrize(
    ("typed", "text", "reading"),
    [
        ("/r 1d1+5 # Axe", "rolls 1d1+5: 6 (Axe)", None),
        ("/r1d1+5 axe", "rolls 1d1+5: 6 (axe)", None),
        ("/roll 2d1[fire]", "rolls 2d1: 2 (fire)", None),
        ("/r 3d1>=1", "rolls 3d1>=1: 3 successes", "Each die that is 1 or more is a success."),
        ("/r d1<=45 Spot", "rolls 1d1<=45: 1, success (Spot)", "A total that is 45 or less is a success."),
    ],
)
def test_a_rolls_card_has_its_label_and_its_reading(table, typed, text, reading):
    table[0].do("say", text=typed)
    card = table[0].cards(None)[-1]
    assert (card["text"], card.get("reading")) == (text, reading)
