"""`fraylog replay`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.options import limits_from_environment
from fraylog.cli.output import Failure, JsonFlag, print_json, printable
from fraylog.cli.saving import saving
from fraylog.files.exports.reading import Opened, open_export
from fraylog.files.replays.of_exports import record_export
from fraylog.files.replays.writing import as_page
from fraylog.settings.limits import KB, Limits
from fraylog_events.model.state import GM_SEAT
from fraylog_events.replay.stretch import Stretch
from fraylog_events.timeline.log import Log
from fraylog_events.timeline.reader import Reader
from fraylog_events.views import Viewer, audience_of, view
from fraylog_events.views.shapes import Card


def command(
    file: Annotated[Path, typer.Argument(help="An export.")],
    public: Annotated[bool, typer.Option("--public", help="Print only what a spectator saw.")] = False,
    html: Annotated[
        Path | None, typer.Option(help="Save it as one page that plays it, as spectators saw it.")
    ] = None,
    tell_all: Annotated[
        bool, typer.Option("--tell-all", help="With --html: show the GM's secrets, if the fight has ended.")
    ] = False,
    fight: Annotated[
        int | None, typer.Option(min=1, help="With --html: only this fight on the board.")
    ] = None,
    from_round: Annotated[int | None, typer.Option(min=0, help="With --html: start at this round.")] = None,
    to_round: Annotated[int | None, typer.Option(min=0, help="With --html: stop after this round.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the fight in an export, without what was undone, or save it as a replay."""
    stretch = Stretch(fight, from_round, to_round)
    if html is None and (tell_all or stretch != Stretch()):
        raise typer.BadParameter("--tell-all, --fight, --from-round and --to-round need --html.")
    if public and tell_all:
        raise typer.BadParameter("--public and --tell-all rule each other out.")
    if html is None:
        _print(file, public, as_json)
    else:
        _save(file, html, stretch, tell_all, as_json)


def _save(file: Path, html: Path, stretch: Stretch, tell_all: bool, as_json: bool) -> None:
    if html.exists() and html.samefile(file):
        raise Failure(f"The replay would take the place of the export. Give --html another name than {html}.")
    with file.open("rb") as opened, saving(html, 0o600 if tell_all else 0o644) as draft:
        recording = asyncio.run(record_export(opened, stretch, tell_all, limits_from_environment()))
        size_bytes = draft.write(as_page(recording))
    if as_json:
        print_json({"file": str(html), "bytes": size_bytes})
    else:
        holds = "It tells all" if tell_all else "It holds only what spectators saw"
        typer.echo(f"Saved {html} ({size_bytes / KB:,.0f} KB). {holds}.")


def _print(file: Path, public: bool, as_json: bool) -> None:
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
