"""One fight entry as a viewer saw it, and the way to the next one that they saw."""

from ..evolve import evolve_all
from ..knowledge import Viewer, audience_of
from ..model.entry import Entry
from ..model.state import Fight, Table
from ..views.cards import cards_of
from ..views.labels import label_of
from ..views.shapes import Moment, View
from ..views.view import view
from .log import Passage
from .reader import Reader
from .tree import Line

# Each entry that is passed over costs two views, so a longer way takes several queries.
MOST_PASSED = 32


def view_for(viewer: Viewer, table: Table, fight: Fight) -> View:
    return view(table, fight, audience_of(viewer, table, fight))


async def moment_of(reader: Reader, viewer: Viewer, entry: Entry) -> Moment:
    """Its label is empty if the viewer saw nothing happen."""
    before = await reader.fight_at(entry.parent)
    table = entry.as_played(await reader.table_at(entry.seq))
    return _moment(viewer, Passage(entry, table, before, evolve_all(before, entry.events), True))


async def step_from(reader: Reader, viewer: Viewer, line: Line, here: Entry, step: int) -> Moment:
    """The nearest entry beside `here` that the viewer saw, or else the furthest that was tried."""
    entries = await _beside(reader, line, here, step, 1)
    moment = await moment_of(reader, viewer, entries[0] if entries else here)
    if moment["label"] or not entries:
        return moment
    further = await _beside(reader, line, entries[0], step, MOST_PASSED)
    for passage in (await _passages(reader, line, further[::step]))[::step]:
        if passage.after.phase == "setup":
            break
        await reader.archive.checkpoint()
        moment = _moment(viewer, passage)
        if moment["label"]:
            break
    return moment


async def _beside(reader: Reader, line: Line, here: Entry, step: int, count: int) -> list[Entry]:
    """Up to `count` of the line's fight entries on one side of `here`, nearest first."""
    found: list[Entry] = []
    if step < 0:
        while here.parent and len(found) < count:
            here = await reader.entry(here.parent)
            found.append(here)
        return found
    async for entry in reader.fight_entries(line.beyond(here.seq)):
        found.append(entry)
        if len(found) == count:
            break
    return found


async def _passages(reader: Reader, line: Line, entries: list[Entry]) -> list[Passage]:
    """`entries` follow each other on the line."""
    passages: list[Passage] = []
    if not entries:
        return passages
    fight = await reader.fight_at(entries[0].parent)
    async for entry, table in reader.with_tables(line.beyond(entries[0].seq - 1)):
        before, fight = fight, evolve_all(fight, entry.events)
        passages.append(Passage(entry, table, before, fight, True))
        if len(passages) == len(entries):
            break
    return passages


def _moment(viewer: Viewer, passage: Passage) -> Moment:
    entry, table, before, after, _ = passage
    shown, cards = view_for(viewer, table, after), cards_of(entry, table, before, after, viewer)
    if viewer.gm:
        label = label_of(entry.command, before)
    elif cards:
        label = cards[0]["text"]
    else:
        label = _what_changed(view_for(viewer, table, before), shown)
    return {"seq": entry.seq, "view": shown, "cards": cards, "label": label}


def _what_changed(before: View, after: View) -> str:
    was = before["combatants"]
    for id, now in after["combatants"].items():
        if id in was and now["at"] != was[id]["at"]:
            return f"{now['name']} moves."
        if (
            id in was
            and now["declared"]
            and now.get("feat", True) != was[id].get("feat", was[id]["declared"])
        ):
            return f"{now['name']} declares."
    return "" if before == after else "The scene changes."
