"""A fight in which a GM and a player send whatever the schemas allow."""

from collections import Counter
from random import Random

from fraylog_events.errors import Rejected
from fraylog_events.model.outcomes import Share
from fraylog_events.rules.rulebook import open_rulebook
from tests.rulesets.random_data import RandomData
from tests.support.fights import Fray


class RandomFight:
    def __init__(self, ruleset, seed):
        self.rulebook = open_rulebook(ruleset)
        self.seed = seed
        self.random = Random(seed)
        self.data = RandomData(self.rulebook.schemas(), self.random, self.rulebook.ruleset.saves)
        self.accepted = Counter()
        self.fray = Fray(ruleset, seed=seed)
        if setups := self.rulebook.ruleset.setups:
            self.fray.do("set_options", options=setups[seed % len(setups)].options)
        self.send("set_options", options=self.data.options())
        for side in ("red", "blue", "red", "blue", self.random.choice(["red", "green"])):
            self.add(side)
        self.fray.start()

    def send(self, type, **fields):
        """A refusal is an answer like any other. Anything else that a rule raises fails the test."""
        try:
            self.fray.do(type, **fields)
        except Rejected:
            return False
        self.accepted[fields.get("feat", {}).get("type", type)] += 1
        return True

    def anyone(self):
        return self.random.choice(list(self.fray.fight.combatants))

    def place(self):
        return self.random.choice([None, *[[self.random.randrange(6), self.random.randrange(6)]] * 3])

    def sheet(self):
        presets = [preset.sheet for preset in self.rulebook.ruleset.presets]
        return self.random.choice([self.data.sheet(), self.random.choice(presets)])

    def add(self, side):
        while not self.send("add_combatant", name="Someone", side=side, sheet=self.sheet(), at=self.place()):
            continue

    def feat(self, gm_only=False):
        self.data.combatants = list(self.fray.fight.combatants)
        feat = self.data.feat(gm_only)
        self.data.combatants = []
        return feat

    def play_round(self):
        fray, round = self.fray, self.fray.fight.round
        if not fray.fight.turns:
            for id in fray.fight.combatants:
                any(self.send("declare", combatant=id, feat=self.feat()) for _ in range(2))
            self.meddle()
            fray.do("declare_defaults")
        if fray.fight.phase == "declare":
            fray.roll_initiative()
        for _ in range(200):
            if fray.fight.round != round:
                return
            questions = fray.questions()
            if self.random.random() < 0.3:
                self.meddle()
            elif questions and self.random.random() < 0.8:
                chooser = self.random.choice(list(questions))
                fray.choose(chooser, self.answer(questions[chooser]))
            elif fray.fight.turns:
                self.play_turn()
            else:
                fray.resolve(ask=[self.anyone(), self.anyone()])
        raise AssertionError("the round does not end")

    def play_turn(self):
        fray = self.fray
        if fray.questions() or not fray.holder:
            fray.resolve()
            return
        actor = {"combatant": fray.holder}
        self.send("move", **actor, to=self.place())
        for _ in range(3):
            self.send("take", **actor, feat=self.feat())
        self.send("take", combatant=self.anyone(), feat=self.feat())
        self.send(self.random.choice(["end_turn", "play_turn", "play_turn", "delay"]), **actor)

    def answer(self, question):
        keys = [option.key for option in question.options]
        if not isinstance(question, Share):
            return self.random.choice(keys)
        cut, shares = self.random.randint(0, question.total), Counter()
        for points in (cut, question.total - cut):
            shares[self.random.choice(keys)] += points
        return dict(shares)

    def meddle(self):
        """One thing that a GM may do at any moment."""
        random, ruleset, id = self.random, self.rulebook.ruleset, self.anyone()
        condition = random.choice([*ruleset.conditions, "dazed"])
        changes = [
            ("harm", {"amount": random.choice([0, *ruleset.harm_amounts, 100_000])}),
            ("heal", {"amount": random.choice(ruleset.harm_amounts)}),
            (
                "set_wounds",
                {"wounds": [{"amount": random.randrange(9), "kind": "burn"}] * random.randrange(3)},
            ),
            ("set_status", {"status": random.choice([None, None, "fled", "standing"])}),
            ("set_initiative", {"value": random.randint(-5, 30)}),
            ("modify", {"check": random.choice(ruleset.checks), "value": random.choice([-3, 2, 100_000])}),
            ("add_condition", {"condition": {"name": condition, "rounds": random.choice([None, 1])}}),
            ("remove_condition", {"name": condition}),
            ("update_combatant", {"sheet": self.sheet()}),
            ("update_combatant", {"sheet": dict.fromkeys(self.fray[id].sheet)}),
            ("update_combatant", {"hidden": random.random() < 0.5}),
            ("update_combatant", {"side": random.choice(["red", "blue"])}),
            ("move", {"to": self.place()}),
            ("face", {"facing": random.randrange(360)}),
            ("declare", {"feat": self.feat()}),
            ("perform", {"feat": self.feat(gm_only=True)}),
            ("perform", {"feat": self.feat(gm_only=True)}),
            ("duplicate", {}),
            *[("remove_combatant", {})] * (len(self.fray.fight.combatants) > 3),
        ]
        if random.random() < 0.05:
            self.send("set_options", options=self.data.options())
        else:
            type, fields = random.choice(changes)
            self.send(type, combatant=id, **fields)
