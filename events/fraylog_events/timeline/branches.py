"""The branches of a fight, and the story of each: why play left it, when, and how it stood. For the GM."""

from msgspec.structs import replace

from ..knowledge import GM
from ..model import commands as c
from ..model import events as e
from ..model.chapters import fight_number, round_in_words, shown_round
from ..model.entry import Entry
from ..views.labels import label_of
from ..views.shapes import Branch, BranchStory
from ..views.standing import losses_of, result_of
from ..views.view import view
from .encounter import Encounter, jump_of
from .reader import Reader


def list_branches(encounter: Encounter) -> list[Branch]:
    tree = encounter.tree
    return [
        {
            "first": run.first,
            "last": run.last,
            "parent": run.parent,
            "parent_branch": tree.run_of(run.parent).first if run.parent else None,
            "name": encounter.table.branch_names.get(run.first, ""),
            "first_fight": fight_number(run.first_round),
            "first_round": shown_round(run.first_round),
            "last_fight": fight_number(run.last_round),
            "last_round": shown_round(run.last_round),
            "current": run.first <= encounter.head <= run.last,
        }
        for run in tree.runs
    ]


async def story_of(reader: Reader, encounter: Encounter, tip: int) -> BranchStory:
    """Of the line that ends at the fight entry `tip`."""
    moves = [] if tip == encounter.head else await _moves_away(reader, encounter, tip)
    fight = await reader.fight_at(tip)
    end = view(encounter.table, fight, GM)
    ending = f"{result_of(end, ended=not fight.is_under_way)}. {losses_of(end)}."
    return {
        "why": await _why(reader, encounter, moves) if moves else "",
        "time_ms": (moves[0] if moves else await reader.entry(tip)).time_ms,
        "stops_in": round_in_words(fight.round_on_show),
        "ending": ending if end["round"] else "No fight had started.",
    }


async def _moves_away(reader: Reader, encounter: Encounter, tip: int) -> list[Entry]:
    """What last left `tip` before play went on elsewhere: a run of undos, or one head move of another kind."""
    moves: list[Entry] = []
    async for entry in reader.entries(tip + 1, encounter.seq):
        if entry.kind == "fight" and entry.head == entry.seq and (moves or entry.parent == tip):
            break
        after_undos = bool(moves) and jump_of(moves[0]) == "undo" and entry.parent == moves[-1].head
        if after_undos and jump_of(entry) == "undo":
            moves.append(entry)
        elif (after_undos and jump_of(entry) in ("amend", "rewind")) or (
            entry.kind == "head" and entry.parent == tip != entry.head
        ):
            moves = [entry]
    return moves


async def _why(reader: Reader, encounter: Encounter, moves: list[Entry]) -> str:
    move, command = moves[0], moves[0].command
    if jump_of(move) == "undo":
        more = f", and {len(moves) - 1} more after it" if moves[1:] else ""
        return f"Undone: {await label_at(reader, moves[-1].parent)}{more}"
    if jump_of(move) == "amend":
        return f"Before the correction: {await _correction(reader, move)}"
    if jump_of(move) == "unamend":
        return f"A correction that was undone: {await _correction(reader, await _made_by(reader, move))}"
    if not isinstance(command, c.Rewind):
        return "Left for another branch"
    target = await reader.entry((await reader.entry(command.to)).moment)
    if not encounter.tree.leads_to(target.seq, move.parent):
        return "Left for another branch"
    opened = [event.round for event in target.events if isinstance(event, e.RoundOpened)]
    dice = ", with fresh dice" * command.reroll
    if opened:
        return f"Before {round_in_words(opened[-1])} was played again{dice}"
    return f'Before play went back to just after "{await label_at(reader, target.seq)}"{dice}'


async def _made_by(reader: Reader, undo: Entry) -> Entry:
    """The amend that `undo` took back."""
    async for entry in reader.entries(undo.parent, undo.seq):
        if jump_of(entry) == "amend" and (entry.parent, entry.head) == (undo.head, undo.parent):
            return entry
    return undo


async def _correction(reader: Reader, amend: Entry) -> str:
    match amend.command:
        case c.Amend(after=int(after), insert=c.Base() as inserted):
            then = await reader.fight_at((await reader.entry(after)).moment)
            # The combatant that it names may have joined only later.
            named = replace(then, combatants=(await reader.fight_at(amend.head)).combatants | then.combatants)
            return f'add "{label_of(inserted, named)}" in {round_in_words(then.round)}'
        case c.Amend(seq=int(seq)) | c.Undo(seq=int(seq)):
            verb = "drop" if isinstance(amend.command, c.Undo) or amend.command.drop else "change"
            when = round_in_words((await reader.entry(seq)).position.round)
            return f'{verb} "{await label_at(reader, seq)}" in {when}'
    return "a change to the past"


async def label_at(reader: Reader, seq: int) -> str:
    entry = await reader.entry(seq)
    return label_of(entry.command, await reader.fight_at(entry.parent))
