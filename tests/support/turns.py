"""Fights that go turn by turn, with an order that the test fixes."""

from fraylog_events.knowledge import Knowledge
from fraylog_events.odds import feat_odds, show_offers
from fraylog_events.rules.rulebook import open_rulebook
from tests.support.fights import Fray

SWORD = {"name": "Sword", "bonus": 5, "damage": "1d8+3", "damage_type": "slashing"}
BOW = {"name": "Bow", "bonus": 5, "damage": "1d6", "damage_type": "piercing", "range": 20, "long_range": 60}
# On a d20, with one of those against AC 15.
HIT, MISS = 10, 9


class Skirmish(Fray):
    """Combatants act in the order in which they are added."""

    def __init__(self, **options):
        super().__init__("d20", options)

    def add(self, name, side, **sheet):
        return super().add(name, side, **{"ac": 15, "hp": 30, "attacks": [SWORD], **sheet})

    def begin(self, **start):
        self.do("start", **start)
        rolling = [id for id in self.fight.combatants if self[id].involvement == "overt"]
        return self.roll_initiative({id: [20 - 2 * place] for place, id in enumerate(rolling)})

    def strike(self, id, target, *faces, by="gm", **feat):
        return self.take(id, "attack", {id: faces} if faces else None, by, target=target, **feat)

    def cast(self, id, name, *targets, dice=None, by="gm", **feat):
        return self.take(id, "act", dice, by, name=name, targets=targets, **feat)

    def go(self, id, *to, by="gm"):
        return self.do("move", by, combatant=id, to=to)

    def mark(self, id, name, **condition):
        return self.do("add_condition", combatant=id, condition={"name": name, **condition})

    def marks(self, id):
        return [each.name for each in self[id].conditions]

    def hp(self, id):
        return self.stats(id)["hp"]

    def left(self, id):
        return self.view()["combatants"][id]["left"]

    def acting(self, seat="gm"):
        return self.view(seat)["next"]["acting"]

    def holders(self, count):
        """Ends that many turns, and returns the round and the holder of each."""
        held = []
        for _ in range(count):
            held.append((self.view()["round"], self.holder))
            self.end_turn()
        return held

    def told(self, seat="gm"):
        return [
            each["text"] for each in self.cards(seat) if each["kind"] == "feat" and not each.get("undone")
        ]

    def odds(self, id, type, **feat):
        return feat_odds(open_rulebook("d20"), self._knowledge("gm"), id, {"type": type, **feat})

    def offers(self, id, seat="gm"):
        return {each["label"]: each for each in show_offers(open_rulebook("d20"), self._knowledge(seat), id)}

    def _knowledge(self, seat):
        return Knowledge.of(self.viewer(seat), self.encounter.table, self.fight)


def duel(attacker={}, defender={}, apart=1):  # noqa: B006
    """Two who stand that many cells apart. It is the first one's turn."""
    fray = Skirmish()
    ids = fray.add("Ann", "a", at=[2, 2], **attacker), fray.add("Orc", "b", at=[2 + apart, 2], **defender)
    fray.begin()
    return fray, *ids
