"""`fraylog replay`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.output import JsonFlag, print_json, printable
from fraylog.files.exports.reading import Opened, open_export
from fraylog.settings.limits import Limits
from fraylog_events.model.state import GM_SEAT
from fraylog_events.timeline.log import Log
from fraylog_events.timeline.reader import Reader
from fraylog_events.views import Viewer, audience_of, view
from fraylog_events.views.shapes import Card


def command(
    file: Annotated[Path, typer.Argument(help="An export.")],
    public: Annotated[bool, typer.Option("--public", help="Print only what a spectator saw.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print the fight in an export, without what was undone."""
    with file.open("rb") as opened:
        export = asyncio.run(open_export(opened, Limits().import_unpacked_bytes))
    table, fight = export.encounter.table, export.encounter.fight
    viewer = Viewer.at(table, None if public else GM_SEAT)
    cards, last = asyncio.run(_cards(export, viewer)), view(table, fight, audience_of(viewer, table, fight))
    if as_json:
        print_json({"name": table.name, "ruleset": table.ruleset, "cards": cards, "view": last})
        return
    lines = [f"{table.name} ({table.ruleset})"]
    for card in cards:
        lines += ["", card["text"]] if card["kind"] == "round" else [f"  {_speaker(card)}{card['text']}"]
    lines += ["", "At the end"]
    lines += [
        f"  {each['name']} ({each['side']}): {each['status'] or each['health']}"
        for each in last["combatants"].values()
    ]
    typer.echo("\n".join(map(printable, lines)))


async def _cards(export: Opened, viewer: Viewer) -> list[Card]:
    passages = Log(Reader(export.archive), export.encounter).passages(1, export.encounter.seq, undone=False)
    cards = [
        card async for passage in passages if passage.entry.kind != "head" for card in passage.cards(viewer)
    ]
    # An amend writes its rounds anew at the end of the log, after the chat that belongs in them.
    return sorted(cards, key=lambda card: (card["fight"], card["round"], card["kind"] != "round"))


def _speaker(card: Card) -> str:
    if "whisper_to" in card:
        return f"{card['speaker']} whispers to {card['whisper_to']}: "
    return f"{card['speaker']}: " if "speaker" in card else ""
