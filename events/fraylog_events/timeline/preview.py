"""What a correction would do: each card that it changes, and how the fight then stands."""

from collections.abc import Iterable, Iterator, Sequence

from ..evolve import evolve_all
from ..knowledge import GM, Knowledge, Viewer
from ..model.chapters import round_in_words, round_name
from ..model.entry import FORMAT, Entry
from ..model.state import GM_SEAT, Fight, Table
from ..views.cards import cards_of
from ..views.combatant import health_of
from ..views.next import outlook_of
from ..views.shapes import Card, CardChange, Preview
from ..views.view import view
from .amend import Retelling
from .archive import Archive
from .card_changes import are_alike, changes_between
from .encounter import Encounter
from .writer import Decision

MAX_CARDS = 500
MAX_NOTES = 100


_GM = Viewer(GM_SEAT, gm=True)


async def preview_of(archive: Archive, now: Encounter, entries: Sequence[Entry], told: Retelling) -> Preview:
    """`entries` is the old line, which `told` has retold."""
    retold = (_as_entry(decision) for decision, _ in told.decisions)
    old, new = [_Teller(archive, now.table, told.base, line) for line in (entries, retold)]
    cards: list[CardChange] = []
    sentences: list[str] = []
    count = 0
    for round in sorted(old.rounds.keys() | new.rounds.keys()):
        changes = changes_between(await old.cards_in(round), await new.cards_in(round))
        sentences += [_in_words(each, round) for each in changes[: MAX_CARDS - len(cards)]]
        cards += changes[: MAX_CARDS - len(cards)]
        count += len(changes)
    more, endings = count - len(cards), list(_endings(now.table, told.old, told.new))
    return {
        "head": now.head,
        "changes": [*sentences, *[f"And {more} more."] * bool(more), *endings],
        "cards": cards,
        "more_cards": more,
        "endings": endings,
        "dropped": _shortened(told.dropped),
        "notes": _shortened(told.notes),
        "reveals": told.reveals(),
        "view": view(now.table, told.new, GM),
    }


class _Teller:
    """Gives the GM's cards along a line a round at a time, so that those of a long one are never all in memory."""

    def __init__(self, archive: Archive, table: Table, start: Fight, line: Iterable[Entry]) -> None:
        self.rounds: dict[int, list[Entry]] = {}
        for entry in line:
            self.rounds.setdefault(entry.position.round, []).append(entry)
        self._archive, self._table, self._fight = archive, table, start

    async def cards_in(self, round: int) -> list[Card]:
        """Ask for the rounds in order."""
        cards: list[Card] = []
        for entry in self.rounds.get(round, ()):
            await self._archive.checkpoint()
            before, self._fight = self._fight, evolve_all(self._fight, entry.events)
            cards += cards_of(entry, self._table, before, self._fight, _GM)
        return cards


def _as_entry(decision: Decision) -> Entry:
    author, position, command, events = decision.author, decision.position, decision.command, decision.events
    return Entry(FORMAT, 0, "", 0, author, "", "fight", 0, 0, position, command, events, decision.revision)


def _in_words(change: CardChange, round: int) -> str:
    before, after = change["before"], change["after"]
    card = after or before
    assert card
    if before is None or after is None:
        remark = "new" if after else "no longer happens"
    elif before["text"] != after["text"]:
        remark = f"was: {before['text'].rstrip('.')}"
    else:
        remark = "at another point of the round" if are_alike(before, after) else "with other figures"
    return f"{round_name(round)}: {card['text'].rstrip('.')} ({remark})."


def _shortened(lines: list[str]) -> list[str]:
    return lines if len(lines) <= MAX_NOTES else [*lines[:MAX_NOTES], f"And {len(lines) - MAX_NOTES} more."]


def _endings(table: Table, old: Fight, new: Fight) -> Iterator[str]:
    for id, now in new.combatants.items():
        was = old.combatants.get(id)
        if was is None:
            yield f"{now.name} is in the fight."
        elif was.out and not now.out:
            yield f"{now.name} is still standing."
        elif now.out != was.out:
            yield f"{now.name} is now {now.out}."
        elif health_of(now) != health_of(was):
            yield f"{now.name} is now {health_of(now)}, not {health_of(was)}."
    yield from (
        f"{was.name} is not in the fight." for id, was in old.combatants.items() if id not in new.combatants
    )
    if (where := _standing(table, new)) != _standing(table, old):
        yield f"The fight now stands at {where}."


def _standing(table: Table, fight: Fight) -> str:
    outlook = outlook_of(Knowledge.of(_GM, table, fight))
    holder = fight.combatants.get(fight.turns.holder) if fight.turns else None
    part = f"the turn of {holder.name}" if holder else outlook.stage.lower()
    return f"{round_in_words(fight.round_on_show)}: {part}"
