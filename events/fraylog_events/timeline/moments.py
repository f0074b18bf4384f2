"""One fight entry as a viewer saw it, and the way to the next one that they saw."""

from ..knowledge import Viewer, audience_of
from ..model.entry import Entry
from ..model.state import Fight, Table
from ..views.labels import label_of
from ..views.shapes import Moment, View
from ..views.view import view
from .reader import Passage, Reader
from .tree import Line

# Each entry that is passed over costs two views, so a longer way takes several queries.
MOST_PASSED = 32


def view_for(viewer: Viewer, table: Table, fight: Fight) -> View:
    return view(table, fight, audience_of(viewer, table, fight))


async def moment_of(reader: Reader, viewer: Viewer, entry: Entry) -> Moment:
    """Its label is empty if the viewer saw nothing happen."""
    (passage,) = [each async for each in reader.passages([(entry.seq, entry.seq)])]
    return _moment(viewer, passage)


async def last_on(reader: Reader, line: Line, seq: int) -> Entry | None:
    """The line's last fight entry up to `seq`."""
    while seq := line.up_to(seq):
        if (entry := await reader.entry(seq)).kind == "fight":
            return entry
        seq -= 1
    return None


async def step_from(reader: Reader, viewer: Viewer, line: Line, here: Entry, step: int) -> Moment:
    """The nearest entry beside `here` that the viewer saw, or else the furthest that was tried."""
    entries = await _beside(reader, line, here, step, 1)
    moment = await moment_of(reader, viewer, entries[0] if entries else here)
    if moment["label"] or not entries:
        return moment
    further = await _beside(reader, line, entries[0], step, MOST_PASSED)
    spans = sorted([(each.seq, each.seq) for each in further])
    for passage in [each async for each in reader.passages(spans)][::step]:
        if not passage.after.has_begun:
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
        # An entry's parent is on the line too, unless an unseen amend lies between the two.
        while len(found) < count and (
            earlier := await last_on(reader, line, here.parent if here.parent in line else here.seq - 1)
        ):
            found.append(here := earlier)
        return found
    async for entry in reader.fight_entries(line.beyond(here.seq)):
        found.append(entry)
        if len(found) == count:
            break
    return found


def _moment(viewer: Viewer, passage: Passage) -> Moment:
    entry, table, before, after = passage
    shown, cards = view_for(viewer, table, after), passage.cards(viewer)
    if viewer.gm:
        label = label_of(entry.command, before)
    elif cards:
        label = cards[0]["text"]
    else:
        label = what_changed(view_for(viewer, table, before), shown)
    return {"seq": entry.seq, "view": shown, "cards": cards, "label": label}


def what_changed(before: View, after: View) -> str:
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
