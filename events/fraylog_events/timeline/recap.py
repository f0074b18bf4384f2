"""A fight as Markdown, made only of the cards that one viewer got."""

import re
from collections import Counter, defaultdict

from ..knowledge import Knowledge, Viewer
from ..views.shapes import Card
from .log import Log

_COLUMNS = ("Hits", "Misses", "Harm dealt", "Harm taken", "Healed")


async def write_recap(log: Log, viewer: Viewer) -> str:
    lines = [f"# {_escaped(log.encounter.table.name)}", ""]
    names: dict[str, str] = {}
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    async for passage in log.passages(1, log.encounter.seq, undone=False):
        cards = passage.cards(viewer) if passage.entry.kind == "fight" else []
        knowledge = Knowledge.of(viewer, passage.table, passage.after) if cards else None
        for card in cards:
            text = _escaped(card["text"])
            lines += ["", f"## {text}", ""] if card["kind"] == "round" else [f"- {text}"]
            for id, column, amount in _tally(card):
                totals[id][column] += amount
                if knowledge and (combatant := knowledge.find(id)):
                    names[id] = knowledge.name(combatant)
    if names:
        lines += ["", "## Totals", "", f"| Combatant | {' | '.join(_COLUMNS)} |", "|---" * 6 + "|"]
        for id, name in names.items():
            lines.append(
                f"| {_escaped(name)} | {' | '.join([str(totals[id][column]) for column in _COLUMNS])} |"
            )
        lines += ["", "Totals leave out what was undone, and amounts that were secret."]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"


def _tally(card: Card) -> list[tuple[str, str, int]]:
    actor, result = card.get("actor"), card.get("result")
    counts = (
        [(actor, "Hits" if result == "hit" else "Misses", 1)] if actor and result in ("hit", "miss") else []
    )
    for blow in card.get("blows", ()):
        amount = blow["amount"] or 0
        counts.append((blow["target"], "Harm taken" if blow["kind"] == "harm" else "Healed", amount))
        if actor and actor != blow["target"] and blow["kind"] == "harm":
            counts.append((actor, "Harm dealt", amount))
    return counts


def _escaped(text: str) -> str:
    """Keeps names from becoming markup, links or new lines."""
    inline = re.sub(r"[\\`*_\[\]<>|#&~@]|:(?=//)|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", inline)
