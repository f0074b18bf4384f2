"""A few words for a command, for undo buttons, the timeline and previews. They may name secrets: GM only."""

from ..model import commands as c
from ..model.chapters import shown_round
from ..model.state import Fight
from ..model.values import named_in


def label_of(command: c.Base, before: Fight) -> str:
    """Such as "move Bert". `before` is the state that the command was made in."""

    def name(id: str) -> str:
        return before.combatants[id].name if id in before.combatants else "someone"

    first, *rest = command.parts()
    rest = [each for each in rest if not _comes_with(each, first)]
    feat, through = getattr(first, "feat", {}), getattr(first, "through", None)
    aim = f" on {', '.join(map(name, named_in(feat)[:3]))}" if named_in(feat) else ""
    words = first.words()
    acting = [through] if through else before.next_step()[:3] if "{acting}" in words else []
    label = words.format(
        command=first,
        who=name(getattr(first, "combatant", "")),
        feat=str(feat.get("type", "")).replace("_", " ") + aim,
        acting=" and ".join(map(name, acting)),
        round=shown_round(before.round),
        rolling=" and ".join(map(name, _rolling(first, before)[:3])),
    )
    # A new map comes with its fog, and brings stray tokens onto it.
    return label + (f" and {len(rest)} more" if rest and not isinstance(first, c.SetBoard) else "")


def _comes_with(part: c.Base, first: c.Base) -> bool:
    """A move that is taken back forgets what it explored, and a newcomer that is placed is no longer hidden."""
    if isinstance(first, c.Move) and part == c.UpdateCombatant(first.combatant, hidden=False):
        return True
    return isinstance(part, c.Forget) and bool(part.keeping)


def _rolling(command: c.Base, before: Fight) -> list[str]:
    if not (isinstance(command, c.Roll) and before.pause):
        return []
    answered = [each for each in before.pause.requests if each.id in command.faces] or before.pause.requests
    return list(dict.fromkeys([each.key.roller for each in answered]))
