"""Two fights that get the same open play and different secrets.

The GM's own seat sends the open commands, and a second GM the secret ones. Whichever log falls behind is padded with
entries that nobody is told of, so that matching things get the same ids.
"""

import random
from contextlib import contextmanager, suppress

from fraylog_events.errors import Rejected
from fraylog_events.knowledge import is_concealed
from fraylog_events.model.commands import Look
from fraylog_events.model.entry import decode_entry
from fraylog_events.timeline.tree import Line
from tests.support.fights import Fray
from tests.support.random_commands import random_command
from tests.twins.secrets import MARK, VAULT, cloud, secret_command

PADDING = {"type": "name_branch", "branch": 1, "name": ""}
MAP = {"image": "0" * 16, "width_px": 600, "height_px": 400, "cell_px": 20}


def fixed_bytes(seed):
    """The same bytes at every call, so that a reroll's salt does not depend on what was only tried before it."""
    return lambda count: random.Random(seed).randbytes(count)


class Twin(Fray):
    """`script` holds each command that was accepted, with its sender, so that a real server can play it again."""

    def __init__(self, ruleset, seed, secrets):
        super().__init__(ruleset, seed=seed)
        self.sources = self.sources._replace(random_bytes=fixed_bytes(seed))
        self.secrets = secrets
        self.script = []
        self.ann, self.bo, self.keeper = [self.join(name) for name in ("Ann", "Bo", "Keeper")]
        self.viewers = (self.ann, self.bo, None)
        self.do("set_role", seat=self.keeper, role="gm")
        self._secret_amends = set()

    def send(self, command, by="gm"):
        entry = super().send(command, by)
        self.script.append((by, command))
        return entry

    def is_secret(self, id):
        return MARK in self[id].notes and not self[id].alias

    def open_view(self):
        """The GM's view without the secrets, from which open commands are chosen."""
        view = self.view()
        drawings = {id: each for id, each in view["board"]["drawings"].items() if MARK not in each["label"]}
        return {
            **view,
            "seats": {id: seat for id, seat in view["seats"].items() if id != self.keeper},
            "combatants": {id: each for id, each in view["combatants"].items() if not self.is_secret(id)},
            "order": [
                [turn for turn in step if not self.is_secret(turn["combatant"])] for step in view["order"]
            ],
            "next": {
                **view["next"],
                "rolls": [each for each in view["next"]["rolls"] if not self.is_secret(each["combatant"])],
            },
            "board": {**view["board"], "drawings": drawings},
        }

    def line(self):
        """The fight entries that lead to the head."""
        line = Line.to(self.encounter.tree, self.encounter.head)
        return [
            each
            for each in map(decode_entry, self.archive.records)
            if each.kind == "fight" and each.seq in line
        ]

    def landmarks(self):
        """The open entries that both twins are sure to have. A correction may add steps to one and not the other."""
        return [
            each.seq
            for each in self.line()
            if each.author != self.keeper
            and not each.command.traits.in_round
            and not isinstance(each.command, Look)
            and each.command.traits.correction != "roll"
        ]

    def keep_a_secret(self):
        pause = self.fight.pause
        if (
            pause
            and pause.command
            and all(
                is_concealed(self.fight, self[id])
                and not self.is_secret(id)
                and not (self.fight.has_begun and self[id].involvement == "overt")
                for id in pause.actors
                if id in self.fight.combatants
            )
        ):
            # Open play has made a secret of its own whose action waits. Any other action would let that happen.
            return
        command = secret_command(self.secrets, self)
        chance = self.secrets.random()
        past = [each for each in self.line()[-10:] if each.seq > self.prepared]
        if chance < 0.1 and self._head_is_secret():
            for type in ("undo", "redo")[: self.secrets.randint(1, 2)]:
                self.do(type, self.keeper, confirm=True)
            return
        if chance < 0.2 and past:
            entry = self.secrets.choice(past)
            changing = entry.author == self.keeper and entry.command.traits.correction != "roll"
            command = {"type": "amend", "confirm": True} | (
                {"seq": entry.seq, "drop": True} if changing else {"after": entry.seq, "insert": command}
            )
        with suppress(Rejected):
            entry = self.send(command, self.keeper)
            if entry.kind == "head":
                self._secret_amends.add((entry.parent, entry.head))

    def clear_the_way(self, command):
        """Does in secret what only this twin needs before an open command means the same as in the other."""
        if command["type"] == "undo":
            while self._head_is_secret():
                self.do("undo", self.keeper, confirm=True)
        elif command["type"] != "redo" and self._waits_only_for_secret_dice():
            self.do("roll", self.keeper, faces={each["id"]: [] for each in self.requests()})
        pause = self.fight.pause
        if (
            command["type"] == "resolve"
            and pause
            and pause.command
            and all(map(self.is_secret, pause.actors))
        ):
            self.do("resolve", self.keeper)
        while command["type"] == "resolve" and self._next_step_is_secret():
            self.do("resolve", self.keeper)

    def has_just_undone(self):
        by, command = next(each for each in reversed(self.script) if each[1] is not PADDING)
        return (by, command["type"]) == ("gm", "undo")

    @contextmanager
    def trying(self):
        """Takes back all that is done inside."""
        encounter, caches, script = self.encounter, dict(self.archive.caches), len(self.script)
        try:
            yield
        finally:
            self.encounter, self.archive.caches = encounter, caches
            del self.archive.records[encounter.seq :], self.script[script:]

    def _head_is_secret(self):
        """Undo passes over the entries in which the server only looked again."""
        for entry in reversed(self.line()):
            if leap := self.encounter.tree.leap_to(entry.seq):
                return (leap.source, leap.target) in self._secret_amends
            if not isinstance(entry.command, Look):
                return entry.author == self.keeper
        return False

    def _waits_only_for_secret_dice(self):
        """Whether a secret holds up an unseen step that it shares. The GM can tell that, and no player can."""
        pause, requests = self.fight.pause, self.requests()
        return (
            bool(requests)
            and not (pause.command or pause.questions or all(map(self.is_secret, pause.actors)))
            and all(self.is_secret(each["combatant"]) for each in requests)
            and not any(self.requests(seat) for seat in self.viewers if not self.viewer(seat).gm)
        )

    def _next_step_is_secret(self):
        step = self.fight.next_step()
        return (
            bool(step)
            and all(map(self.is_secret, step))
            and any(self.view(seat)["next"]["acting"] for seat in self.viewers)
        )


class Twins:
    """The second has no secrets at all if `seed` is even."""

    def __init__(self, ruleset, seed, *, seating=True, **settings):
        self.rng = random.Random(seed)
        self.seating = seating
        self.both = [Twin(ruleset, seed, random.Random(f"{seed} {number}")) for number in range(2)]
        self.keeping = self.both[: 1 + seed % 2]
        for twin in self.both:
            twin.do("configure", **settings)
            twin.do("set_board", map=MAP, columns=30, rows=20)
            twin.do("paint_fog", rectangles=[VAULT], cover=True)
            for seat, side, row in ((twin.ann, "red", 1), (twin.bo, "blue", 3)):
                twin.do("assign", combatant=twin.add(f"Hero {row}", side, at=[1, row]), seat=seat)
            twin.do("add_combatant", name=MARK, alias="Brute", side="green", at=[3, 2], open=True)
            twin.prepared = twin.encounter.seq

    def play(self, count):
        """Yields what was done, and for an open command the two answers to it."""
        for _ in range(count):
            if self.rng.random() < 0.4:
                self.rng.choice(self.keeping).keep_a_secret()
                self._pad()
                yield "a secret", None
            elif chosen := self._choose():
                by, commands = chosen
                for twin, command in zip(self.both, commands, strict=True):
                    if by == "gm":
                        twin.clear_the_way(command)
                self._pad()
                yield "a secret", None
                answers = [
                    _answer(twin, command, by) for twin, command in zip(self.both, commands, strict=True)
                ]
                self._pad()
                yield (by, commands[0]), answers

    def _choose(self):
        """A sender, and an open command as each twin must get it; None if the one that came up will not do."""
        first, rng = self.both[0], self.rng
        view = first.open_view()
        command = random_command(rng, view, first.encounter.seq, seating=self.seating)
        if view["combatants"] and rng.random() < 0.05:
            # It may catch secrets, which must not show either.
            at = [rng.randrange(10), rng.randrange(8)]
            feat = cloud(rng.choice(["circle", "cone", "line"]), rng.choice([3, 10]), at, rng.choice([0, 2]))
            command = {"type": "perform", "combatant": rng.choice(list(view["combatants"])), "feat": feat}
        by = "gm"
        if rng.random() < 0.25 and command["type"] not in ("rewind", "redo", "amend", "set_role", "claim"):
            by = rng.choice([first.ann, first.bo])
            by = "gm" if first.viewer(by).gm else by
        if by != "gm" and rng.random() < 0.3:
            # A player who guesses the id of a secret must get the same answer as for one that does not exist.
            guess = rng.choice(list(first.fight.combatants))
            command = rng.choice(
                [
                    {"type": "resolve", "real_dice": "table"},
                    {"type": "roll"},
                    {"type": "undo"},
                    {"type": "claim", "combatant": guess},
                ]
            )
        if command["type"] == "undo":
            command.pop("seq", None)
        commands = self._aimed(command)
        return (by, commands) if commands and self._is_fair(commands[0], by) else None

    def _aimed(self, command):
        """Points a head move at the same open entry in both logs."""
        field = next((each for each in ("to", "after", "seq") if each in command), None)
        if command["type"] not in ("rewind", "amend"):
            return [command, command]
        back = self.rng.randint(1, 5)
        landmarks = [[seq for seq in twin.landmarks() if seq > twin.prepared] for twin in self.both]
        change = command.get("insert") or command.get("replace") or {}
        # The ids that a correction mints depend on the shape of the log.
        if len(landmarks[0]) < back or change.get("type") in ("add_combatant", "duplicate"):
            return None
        return [{**command, field: each[-back]} for each in landmarks]

    def _is_fair(self, command, by):
        """Open play must not reach the secrets, or make a new one that they could act on."""
        first = self.both[0]
        if command["type"] == "redo":
            return all(twin.has_just_undone() for twin in self.both)
        if command["type"] == "undo" and not any(seq > first.prepared for seq in first.landmarks()):
            return False
        if command["type"] == "lift_room":
            return False
        if command["type"] == "paint_fog" and command["rectangles"][0][0] + 3 > VAULT[0]:
            return False
        with first.trying():
            seq = first.encounter.seq
            _answer(first, command, by)
            events = [
                event for each in map(decode_entry, first.archive.records[seq:]) for event in each.events
            ]
            known = first.open_view()["combatants"]
            return not any(
                getattr(event, "involvement", "") == "covert" and event.combatants[0] in known
                for event in events
            )

    def _pad(self):
        for twin in self.both:
            while twin.encounter.seq < max(each.encounter.seq for each in self.both):
                twin.send(PADDING, twin.keeper)


def _answer(twin, command, by):
    try:
        return twin.send(command, by).minted
    except Rejected as refusal:
        return refusal.code, refusal.message
