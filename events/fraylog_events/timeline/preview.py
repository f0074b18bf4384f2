"""Says in plain words how two lines of a fight differ."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..model import events as e
from ..model.chapters import round_in_words, round_name
from ..model.entry import Entry
from ..model.outcomes import Harm, Result
from ..model.state import Fight
from ..views.combatant import health_of
from .writer import Decision

MAX_LINES = 100

_NOW: dict[Result, str] = {
    "hit": "now hits",
    "miss": "now misses",
    "success": "now succeeds",
    "failure": "now fails",
    "done": "now does something else",
    "aborted": "no longer acts",
}


class _Turn(NamedTuple):
    result: Result = "aborted"
    target: str | None = None
    harm: int = 0


def describe_changes(
    entries: Iterable[Entry], decisions: Iterable[Decision], old: Fight, new: Fight, unit: str
) -> list[str]:
    names = {id: each.name for fight in (old, new) for id, each in fight.combatants.items()}
    was, now = _turns(entries, names), _turns(decisions, names)
    lines = []
    for round, actor in sorted(was | now, key=lambda key: key[0]):
        before, after = was.get((round, actor), _Turn()), now.get((round, actor), _Turn())
        if change := _change(before, after, names, unit):
            lines.append(f"{round_name(round)}: {names.get(actor, 'Someone')} {change}.")
    return [*shortened(lines), *_endings(old, new)]


def shortened(lines: list[str]) -> list[str]:
    return lines if len(lines) <= MAX_LINES else [*lines[:MAX_LINES], f"And {len(lines) - MAX_LINES} more."]


def _turns(line: Iterable[Entry | Decision], names: dict[str, str]) -> dict[tuple[int, str], _Turn]:
    turns = {}
    for step in line:
        for event in step.events:
            if isinstance(event, e.CombatantAdded):
                names.setdefault(event.combatant.id, event.combatant.name)
            elif isinstance(event, e.FeatResolved) and event.outcomes:
                first = event.outcomes[0]
                harms = [
                    each for outcome in event.outcomes for each in outcome.effects if isinstance(each, Harm)
                ]
                harm = sum([each.wound.amount for each in harms])
                turns[step.position.round, event.combatant] = _Turn(first.result, first.target, harm)
    return turns


def _change(before: _Turn, after: _Turn, names: dict[str, str], unit: str) -> str:
    whom = f" {names[after.target]}" if after.target in names and after.target != before.target else ""
    if after.result == "done" and before.result == "aborted":
        return "now gets a turn"
    if after.result != before.result or (whom and after.result in ("hit", "miss")):
        return _NOW[after.result] + (whom if after.result in ("hit", "miss") else "")
    return f"now deals {after.harm}, not {before.harm} ({unit})" if after.harm != before.harm else ""


def _endings(old: Fight, new: Fight) -> Iterator[str]:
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
    if (old.round, old.phase) != (new.round, new.phase):
        yield f"The fight now stands at {round_in_words(new.round_on_show)}, in the {new.phase} phase."
