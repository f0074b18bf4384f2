"""The rolls on lines that the head has left. Whoever does the same again meets the same faces."""

from ..dice.logged import LoggedRolls
from ..model import events as e
from ..model.state import salt_at
from .encounter import BLOCK, Encounter, LeftLine
from .reader import Reader
from .tree import Line

# These bound the reading that one command can cause. Past them, dice come from the seed.
_MOST_LINES = 32
_MOST_ENTRIES = 20_000


class UnreadRolls(Exception):
    """A command rolls in a round that has been played before. Only `History.submit` can read those rolls."""

    def __init__(self, round: int) -> None:
        self.round = round


def lines_through(encounter: Encounter, round: int) -> list[LeftLine]:
    """The abandoned lines that came as far as `round`, the one that was left last first."""
    tree, head = encounter.tree, encounter.head
    lines = [each for each in reversed(encounter.left) if each.round >= round]
    return [each for each in lines if not tree.leads_to(each.tip, head)][:_MOST_LINES]


class LatestReading:
    """Keeps one round's rolls, since each step of a round that is played again needs them."""

    def __init__(self) -> None:
        self._left: tuple[LeftLine, ...] = ()
        self._read_for: object = None
        self._rolls: list[LoggedRolls] = []

    async def rolls(self, reader: Reader, encounter: Encounter, round: int) -> list[LoggedRolls]:
        forks = [encounter.tree.fork_of(each.tip, encounter.head) for each in lines_through(encounter, round)]
        wanted = round, forks, encounter.table.rerolls
        # An encounter that is loaded afresh has another `left`, even if a damaged log has come to use its seqs again.
        if encounter.left is not self._left or wanted != self._read_for:
            self._rolls = await read_rolls(reader, encounter, round)
            self._left, self._read_for = encounter.left, wanted
        return self._rolls


async def read_rolls(reader: Reader, encounter: Encounter, round: int) -> list[LoggedRolls]:
    """A round's rolls on each abandoned line, without those that a reroll has replaced."""
    tree, rerolls, found, budget = encounter.tree, encounter.table.rerolls, [], _MOST_ENTRIES
    openings: list[int] | None = None
    for left in lines_through(encounter, round):
        line = Line.to(tree, left.tip)
        after = tree.fork_of(left.tip, encounter.head)
        if left.tip - after > BLOCK:
            if openings is None:
                milestones = await reader.milestones(encounter)
                openings = [each.seq for each in milestones if (each.kind, each.round) == ("round", round)]
            after = max([after, *[seq - 1 for seq in openings if seq in line]])
        events: list[e.Event] = []
        async for entry in reader.fight_entries(line.beyond(after)):
            budget -= 1
            if entry.position.round > round or budget < 0:
                break
            if salt_at(left.rerolls, entry.position) == salt_at(rerolls, entry.position):
                events += entry.events
        found.append(LoggedRolls(events))
    return found
