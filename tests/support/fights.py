"""A table in memory: the real writer, log and history, without Redis or sockets.

fight = Fray("totte")
bert = fight.add("Bert", "raiders", strength=5, weapon="battle axe")
hans = fight.add("Hans", "farmers")
fight.start()
fight.attack(bert, hans)
fight.roll_initiative({bert: [1], hans: [2]})
(blow,) = fight.resolve({bert: [4, 4]})
assert blow.result == "hit" and fight[hans].wounds
"""

import random
from itertools import count

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.model import commands
from fraylog_events.model.entry import decode_entry
from fraylog_events.model.events import rolls_of
from fraylog_events.model.state import GM_SEAT
from fraylog_events.odds import show_usable
from fraylog_events.pausing import open_pause
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline import Encounter, History, MemoryArchive, Sources, Writer
from fraylog_events.timeline.staging import stage_new
from fraylog_events.views import Knowledge, Viewer, audience_of, view


def finish(coroutine):
    """Runs a coroutine that never really waits, as those on a MemoryArchive do not."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("the coroutine waited")


def seeded_sources(seed=0):
    clock, ids = count(1_700_000_000_000, 1000), count(1)
    return Sources(clock.__next__, lambda: f"e{next(ids)}", random.Random(seed).randbytes)


class UnusedFaces(AssertionError):
    pass


class Fray:
    def __init__(self, ruleset="totte", options=None, *, example=None, seed=0):
        self.archive = MemoryArchive()
        self.history = History(self.archive)
        self.sources = seeded_sources(seed)
        self.encounter = Encounter()
        staged = stage_new(ruleset, "A test fight", options or {}, example, b"salt")
        self.write(lambda writer: writer.create(*staged))

    def write(self, act):
        writer = Writer(self.encounter, self.sources)
        written = act(writer)
        self.archive.append(writer.records, writer.caches)
        self.encounter = writer.encounter
        return written

    def send(self, command, by=GM_SEAT):
        """Sends a command as a dict, and returns its entry as it reads back from the log."""
        try:
            typed = msgspec.convert(command, commands.Command)
        except msgspec.ValidationError as error:
            raise Rejected("invalid", str(error)) from None
        self.write(lambda writer: finish(self.history.submit(writer, typed, by, "")))
        return decode_entry(self.archive.records[-1])

    def do(self, type, by=GM_SEAT, **fields):
        return self.send({"type": type, **fields}, by)

    def do_with_dice(self, type, dice, by=GM_SEAT, **fields):
        """The server overlooks faces that are left over, but a worked example must use all of its own."""
        before = self.encounter
        entry = self.do(type, by, dice=dice or {}, **fields)
        rolls = [rolled for event in entry.events for rolled in rolls_of(event)]
        for id, faces in (dice or {}).items():
            if sum(each.entered for each in rolls if each.key.roller == id) < len(faces):
                self.encounter = before
                del self.archive.records[before.seq :]
                raise UnusedFaces(faces)
        return entry

    @property
    def fight(self):
        return self.encounter.fight

    def __getitem__(self, id):
        """The stored Combatant, with `wounds`, `out`, `slots` and `vitals`."""
        return self.fight.combatants[id]

    def stats(self, id):
        return self[id].vitals.stats

    def add(self, name, side, *, at=None, hidden=False, **sheet):
        return self.do("add_combatant", name=name, side=side, sheet=sheet, at=at, hidden=hidden).minted[0]

    def join(self, name, *combatants):
        """Seats a player who runs `combatants`, and returns the seat."""
        seat = self.write(lambda writer: writer.join(name)).entry.author
        for id in combatants:
            self.do("assign", combatant=id, seat=seat)
        return seat

    def start(self):
        return self.do("start")

    def declare(self, id, type, by=GM_SEAT, **feat):
        return self.do("declare", by, combatant=id, feat={"type": type, **feat})

    def attack(self, id, target, by=GM_SEAT, **feat):
        return self.declare(id, "attack", by, target=target, **feat)

    def roll_initiative(self, dice=None):
        return self.do_with_dice("roll_initiative", dice)

    def resolve(self, dice=None, **fields):
        """Resolves a step, or with all=True the round, and returns the Outcomes that have a sentence."""
        return outcomes_of(self.do_with_dice("resolve", dice, **fields))

    def choose(self, id, choice, dice=None, by=GM_SEAT):
        return outcomes_of(self.do_with_dice("choose", dice, by, combatant=id, choice=choice))

    def perform(self, id, type, dice=None, **feat):
        return outcomes_of(self.do_with_dice("perform", dice, combatant=id, feat={"type": type, **feat}))

    def take(self, id, type, dice=None, by=GM_SEAT, **feat):
        return outcomes_of(self.do_with_dice("take", dice, by, combatant=id, feat={"type": type, **feat}))

    def end_turn(self, dice=None, by=GM_SEAT):
        return outcomes_of(self.do_with_dice("end_turn", dice, by, combatant=self.holder))

    @property
    def holder(self):
        return self.fight.turns.holder

    def play_round(self):
        """Plays the rest of the round on defaults, for everyone, under either turn model."""
        round = self.fight.round
        if not self.fight.turns and self.fight.phase == "declare":
            self.do(
                "declare_defaults",
                combatants=[
                    id
                    for id in self.fight.combatants
                    if self[id].involvement != "waiting" and not self[id].out
                ],
            )
        if self.fight.phase == "declare":
            self.roll_initiative()
        while self.fight.round == round:
            if self.fight.turns and self.holder and not self.questions():
                self.do("play_turn", combatant=self.holder)
            else:
                self.do("resolve", all=True)

    def questions(self):
        pause = open_pause(self.fight)
        return pause.questions if pause else {}

    def requests(self, seat=GM_SEAT):
        """The rolls that a seat is asked for, or told of."""
        return self.view(seat)["next"]["rolls"]

    def roll(self, id, *faces, by=GM_SEAT):
        """Answers the request that is open for a combatant."""
        request = next(each for each in self.requests(by) if each["combatant"] == id)
        return self.do("roll", by, faces={request["id"]: faces})

    def order(self):
        """This round's steps, each a list of ids."""
        return [[turn["combatant"] for turn in step] for step in self.view()["order"]]

    def viewer(self, seat=GM_SEAT):
        return Viewer.at(self.encounter.table, seat)

    def view(self, seat=GM_SEAT):
        """A seat's view; None is a spectator."""
        table = self.encounter.table
        return view(table, self.fight, audience_of(self.viewer(seat), table, self.fight))

    def usable(self, id, seat=GM_SEAT):
        table = self.encounter.table
        knowledge = Knowledge.of(self.viewer(seat), table, self.fight)
        feats = show_usable(open_rulebook(table.ruleset), knowledge, id)
        return [feat.get("name", feat["type"]) for feat in feats]

    def ask(self, query, seat=GM_SEAT, *arguments):
        """One of History's queries that take a viewer."""
        return finish(getattr(self.history, query)(self.encounter, self.viewer(seat), *arguments))

    def preview(self, **amend):
        command = msgspec.convert({"type": "amend", **amend}, commands.Amend)
        return finish(self.history.preview(self.encounter, command, GM_SEAT))

    def cards(self, seat=GM_SEAT):
        cards, before = [], self.encounter.seq + 1
        while before is not None:
            page = self.ask("log", seat, before)
            cards[:0], before = page["cards"], page["before"]
        return cards

    def restart(self):
        self.encounter = finish(self.history.load())


def outcomes_of(entry):
    return [each for event in entry.events for each in getattr(event, "outcomes", ()) if each.says]
