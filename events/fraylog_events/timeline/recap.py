"""A fight as Markdown: how it ended, and then its rounds."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..rules.rulebook import open_rulebook
from ..views.shapes import FightSummary
from .summary import Summaries
from .telling import Telling


async def write_recap(telling: Telling) -> str:
    table, summaries = telling.encounter.table, Summaries()
    story: list[str] = []
    # A heading is written only once something has happened under it.
    heading: list[str] = []
    async for frame in telling.frames(telling.line.spans):
        summaries.add(frame)
        for card in frame.cards:
            if card["kind"] == "round":
                heading = ["", f"## {_escaped(card['text'])}", ""]
            else:
                story += [*heading, f"- {_escaped(card['text'])}"]
                heading = []
    ruleset, fights = open_rulebook(table.ruleset).ruleset, summaries.all()
    lines = [f"# {_escaped(table.name)}", "", f"Rules: {_escaped(ruleset.name)}.", ""]
    for number, summary in enumerate(fights, 1):
        lines += [f"## Outcome of fight {number}" if fights[1:] else "## Outcome", ""]
        lines += _outcome(summary, _escaped(ruleset.harm_unit))
    lines += story if fights or story else ["The fight has not started yet."]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"


def _outcome(summary: FightSummary, unit: str) -> Iterator[str]:
    rounds, combatants = summary["rounds"], summary["combatants"]
    length = f", after {rounds} round{'s' * (rounds > 1)}" if rounds else ""
    survivors = [_escaped(each["name"]) for each in combatants if not each["out"]]
    standing = f" Still standing: {', '.join(survivors)}." if survivors else ""
    yield f"**{_escaped(summary['result'])}**{length}.{standing}"
    yield ""
    yield f"| Side | Combatant | At the end | Hits | Misses | Dealt ({unit}) | Taken ({unit}) | Healed |"
    yield "|---" * 8 + "|"
    for each in combatants:
        figures = (each["hits"], each["misses"], each["dealt"], each["taken"], each["healed"])
        cells = [*map(_escaped, (each["side"], each["name"], each["state"]))]
        cells += ["secret" if figure is None else str(figure) for figure in figures]
        yield f"| {' | '.join(cells)} |"
    yield ""


@lru_cache(maxsize=1024)
def _escaped(text: str) -> str:
    """Keeps names from becoming markup, links or new lines. The same sentences come round after round."""
    inline = re.sub(r"[\\`*_\[\]<>|#&~@]|:(?=//)|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", inline)
