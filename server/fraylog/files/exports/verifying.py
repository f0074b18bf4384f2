"""Decides every recorded fight entry again, and checks every die against the seed."""

import asyncio
from collections.abc import Sequence
from io import BufferedIOBase
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from fraylog_events.decide import only_places
from fraylog_events.dice.keyed import KeyedDice
from fraylog_events.errors import Rejected
from fraylog_events.model import events as e
from fraylog_events.model.chapters import fight_number, shown_round
from fraylog_events.model.commands import Move
from fraylog_events.model.entry import CORE_REVISION, Entry
from fraylog_events.model.outcomes import Rolled
from fraylog_events.model.values import plain
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline.amend import decide_again
from fraylog_events.timeline.reader import Passage
from fraylog_events.views.labels import label_of

from .checking_dice import DiceChecker
from .reading import fold, read_export


class Difference(msgspec.Struct):
    seq: int
    fight: int
    round: int
    label: str
    # The dice are not the seed's; today's rules decide otherwise; or so they do, but other rules made it.
    cause: Literal["dice", "outcome", "older_rules", "newer_rules"]
    revision: int
    detail: str


class Verdict(msgspec.Struct):
    """`ok` means that nothing differs, except under another revision of the ruleset or of the core."""

    ok: bool
    ruleset: str
    revision: int
    entries: int
    images: int
    decided: int
    rolls: int
    # The first entry that differs for no good reason.
    differs: Difference | None
    # How many differ because other rules made them, and the first of those.
    under_other_rules: int
    first_under_other_rules: Difference | None


async def verify(file: BufferedIOBase, limit_bytes: int, share: int = 0, shares: int = 1) -> Verdict:
    """Checks one of the `shares` into which the log is divided. It never waits. Raises Rejected."""
    archive, images = read_export(file, limit_bytes)
    count = len(archive.records)
    first, last = (round(count * _end_of_share(each, shares)) for each in (share, share + 1))
    ruleset = open_rulebook((await fold(archive, limit_bytes, last=1)).table.ruleset).ruleset
    verdict = Verdict(True, ruleset.id, ruleset.revision, count, len(images), 0, 0, None, 0, None)
    dice = DiceChecker()

    def inspect(passage: Passage) -> None:
        entry = passage.entry
        rolls = _rolls(entry)
        if entry.seq == 1:
            # A copy made during a pause holds dice from the seed of the original.
            dice.trust(passage.after.pause.rolls if passage.after.pause else (), entry)
        elif entry.seq > first and verdict.ok:
            _check(passage, rolls, dice, verdict)
        dice.trust(rolls, entry)

    await fold(archive, limit_bytes, inspect, last or 1)
    return verdict


def verify_share(path: Path, limit_bytes: int, share: int, shares: int) -> Verdict:
    """For a worker."""
    with path.open("rb") as file:
        return asyncio.run(verify(file, limit_bytes, share, shares))


def combined(verdicts: Sequence[Verdict]) -> Verdict:
    """The verdict on a whole log, from those on its shares in order."""
    whole, *others = verdicts
    for each in others:
        if whole.ok:
            whole = replace(
                each,
                decided=whole.decided + each.decided,
                rolls=whole.rolls + each.rolls,
                under_other_rules=whole.under_other_rules + each.under_other_rules,
                first_under_other_rules=whole.first_under_other_rules or each.first_under_other_rules,
            )
    return whole


def _end_of_share(share: int, shares: int) -> float:
    """A share must fold all before it, which takes a quarter of the time of checking. So later ones are shorter."""
    return (1 - 0.75**share) / (1 - 0.75**shares)


def _check(passage: Passage, rolls: list[Rolled], dice: DiceChecker, verdict: Verdict) -> None:
    """Adds the entry to `verdict`."""
    entry = passage.entry
    verdict.rolls += len(rolls)
    verdict.decided += entry.kind == "fight"
    if rolls and (detail := dice.fault(rolls, passage.table)):
        verdict.ok, verdict.differs = False, _difference(passage, "dice", detail)
    elif entry.kind == "fight" and (detail := _other_outcome(passage, dice)):
        recorded, today = (entry.core_revision, entry.revision), (CORE_REVISION, verdict.revision)
        if recorded == today:
            verdict.ok, verdict.differs = False, _difference(passage, "outcome", detail)
        else:
            verdict.under_other_rules += 1
            verdict.first_under_other_rules = verdict.first_under_other_rules or _difference(
                passage, "older_rules" if recorded < today else "newer_rules", detail
            )


def _rolls(entry: Entry) -> list[Rolled]:
    rolls: list[Rolled] = []
    for event in entry.events:
        rolls += [event.rolled] if type(event) is e.Said and event.rolled else e.rolls_of(event)
    return rolls


def _other_outcome(passage: Passage, dice: DiceChecker) -> str:
    command, recorded = passage.entry.command, passage.entry.events
    # A shortcut: most entries are such moves, and to decide them again would add a sixth to the time.
    if (
        type(command) is Move
        and only_places(passage.before, command)
        and recorded == (e.Moved(command.combatant, command.to),)
    ):
        return ""
    try:
        recorded_dice = KeyedDice(passage.table.seed_at, dice.rolls_of(passage.entry))
        again = decide_again(passage.table, passage.before, passage.entry, recorded_dice)
    except Rejected as refusal:
        return f"the rules now refuse it: {refusal.message.rstrip('.')}"
    except Exception as error:
        # A sheet that an older revision allowed, or that was edited in the file, may not suit the rules at all.
        return f"the rules cannot decide it ({type(error).__name__})"
    return "" if again.events == recorded else _first_change(plain(recorded), plain(again.events), "events")


def _first_change(recorded: object, again: object, path: str) -> str:
    if isinstance(recorded, dict) and isinstance(again, dict):
        inner = [(recorded.get(key), again.get(key), f"{path}.{key}") for key in recorded | again]
    elif isinstance(recorded, list) and isinstance(again, list):
        inner = [(*pair, f"{path}[{index}]") for index, pair in enumerate(zip(recorded, again, strict=False))]
        inner.append((len(recorded), len(again), f"the length of {path}"))
    else:
        same = recorded == again
        return (
            "" if same else f"{path} is recorded as {str(recorded)[:80]} and comes out as {str(again)[:80]}"
        )
    return next((change for each in inner if (change := _first_change(*each))), "")


def _difference(
    passage: Passage, cause: Literal["dice", "outcome", "older_rules", "newer_rules"], detail: str
) -> Difference:
    entry = passage.entry
    label = label_of(entry.command, passage.before) if entry.kind == "fight" else "a roll in chat"
    round = entry.position.round
    return Difference(
        entry.seq, fight_number(round), shown_round(round), label, cause, entry.revision, detail
    )
