"""A BRP fight at a table with real dice, and ways to read what was rolled."""

from types import SimpleNamespace

from tests.support.fights import Fray

SKILLED = {"attack": 60, "parry": 60, "defence": "parry", "weapon": "dagger"}
# On d100, against those skills.
HIT, MISS = 50, 90


def skirmish(**settings):
    """Ann's Hans and Bo's Greta share a step, and then the GM's Orc and Imp take one each."""
    fray = Fray("brp")
    cast = (("Hans", "heroes", 14), ("Greta", "heroes", 14), ("Orc", "foes", 10), ("Imp", "foes", 8))
    hans, greta, orc, imp = [fray.add(name, side, dex=dex, **SKILLED) for name, side, dex in cast]
    ann, bo = fray.join("Ann", hans), fray.join("Bo", greta)
    fray.do("configure", **{"players_roll": True, "players_enter_dice": True, **settings})
    started = fray.start().seq
    for actor, target in ((hans, orc), (greta, imp), (orc, hans), (imp, greta)):
        declared = fray.attack(actor, target).seq
    return SimpleNamespace(
        fray=fray,
        hans=hans,
        greta=greta,
        orc=orc,
        imp=imp,
        ann=ann,
        bo=bo,
        started=started,
        declared=declared,
    )


def asked(fray, seat="gm"):
    return [(each["combatant"], each["name"], each["notation"]) for each in fray.requests(seat)]


def live_cards(fray):
    """The GM's cards for the fight entries on the line being played."""
    fights = [card for card in fray.cards() if card["kind"] not in ("history", "table", "chat")]
    return [card for card in fights if not card.get("undone")]


def rolls_on(cards):
    return [
        {**roll, "name": check["name"], "seq": card["seq"], "actor": card.get("actor")}
        for card in cards
        for check in card.get("checks", ())
        for roll in check["rolls"]
    ]


def faces(fray, roller=None):
    """The name, faces and number of real dice of each roll in the log."""
    rolls = rolls_on(live_cards(fray))
    return [
        (each["name"], each["faces"], each["entered"]) for each in rolls if roller in (None, each["roller"])
    ]
