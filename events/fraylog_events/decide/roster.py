"""Who is in the fight, and their sheets."""

import re
from collections.abc import Container

from msgspec import UNSET
from msgspec.structs import replace

from ..draft import Draft
from ..errors import Invalid, Rejected
from ..model import commands as c
from ..model import events as e
from ..model.state import Combatant, Fight
from ..model.text import filled_line, one_line
from ..model.values import Data, given

_NEAREST_FIRST = sorted(
    ((dx, dy) for dy in range(-6, 7) for dx in range(6, -7, -1)), key=lambda o: abs(o[0]) + abs(o[1]) * 1.1
)


def add(draft: Draft, command: c.AddCombatant) -> None:
    fight = draft.fight
    if len(fight.combatants) >= c.MAX_COMBATANTS:
        raise Rejected("too_large", f"A fight can have at most {c.MAX_COMBATANTS} combatants.")
    fields = _tidied(draft, given(command))
    sheet = fields["sheet"] = draft.rulebook.read_sheet(command.sheet, fight.options)
    vitals = draft.rulebook.assess_sheet(sheet, fight.options)
    draft.emit(e.CombatantAdded(Combatant(draft.mint.next(fight.combatants), vitals=vitals, **fields)))


def update(draft: Draft, command: c.UpdateCombatant) -> None:
    before, combatant = draft.fight, draft.combatant(command.combatant)
    fields = _tidied(draft, given(command), but=combatant.id)
    if command.sheet is not UNSET:
        fields["sheet"] = draft.rulebook.read_sheet(combatant.sheet | command.sheet, before.options)
    draft.emit(e.CombatantUpdated(**fields))
    if command.sheet is not UNSET:
        draft.reassess(before, [combatant.id])


def duplicate(draft: Draft, command: c.Duplicate) -> None:
    original = draft.combatant(command.combatant)
    # A hidden namesake must not show in the number that a visible copy gets, nor a neighbour in its place.
    fight = draft.fight
    secret = fight.conceals(original)
    others = [each for each in fight.combatants.values() if secret or not fight.conceals(each)]
    copy = c.AddCombatant(
        _next_name(original.name, [each.name for each in others if original.alias or not each.alias]),
        original.side,
        original.sheet,
        command.at or _beside(fight, original, {each.at for each in others}),
        original.hidden,
        original.alias and _next_name(original.alias, [each.alias for each in others]),
        original.notes,
        original.open,
        original.playable,
        original.picture,
        original.size,
    )
    add(draft, copy)


def remove(draft: Draft, command: c.RemoveCombatant) -> None:
    fighter = draft.fighter(command.combatant)
    draft.emit(e.CombatantRemoved(fighter.id))
    if not fighter.out:
        draft.after_fall([fighter])


def set_options(draft: Draft, command: c.SetOptions) -> None:
    before = draft.fight
    options = draft.rulebook.read_options(command.options, before.options)
    draft.emit(e.OptionsSet(options))
    for combatant in before.combatants.values():
        try:
            sheet = draft.rulebook.read_sheet(combatant.sheet, options)
        except Invalid as error:
            raise Invalid("", f"These options do not fit the sheet of {combatant.name}. {error}") from None
        if sheet != combatant.sheet:
            draft.emit(e.CombatantUpdated(combatant.id, sheet=sheet))
    draft.reassess(before, before.combatants)


def _tidied(draft: Draft, fields: Data, but: str = "") -> Data:
    """Cleans names, and spells a side as the fight already does, so that "Orcs" and "orcs " are allies."""
    for key in ("name", "side", "alias"):
        if key in fields:
            fields[key] = one_line(fields[key]) if key == "alias" else filled_line(fields[key], key)
    if "side" in fields:
        sides = (each.side for each in draft.fight.combatants.values() if each.id != but)
        wanted = fields["side"].casefold()
        fields["side"] = next((side for side in sides if side.casefold() == wanted), fields["side"])
    return fields


def _next_name(name: str, names: list[str]) -> str:
    stem = re.sub(r" \d{1,6}\Z", "", name)[:72]
    prefix = f"{stem} "
    tails = [other.removeprefix(prefix) for other in names if other.startswith(prefix)]
    return f"{prefix}{max([1, *[int(tail) for tail in tails if tail.isdecimal() and len(tail) <= 6]]) + 1}"


def _beside(fight: Fight, original: Combatant, taken: Container[object]) -> tuple[float, float] | None:
    """The nearest free place, as much under fog as the original is; failing that, the original's own."""
    if original.at is None:
        return None
    x, y = original.at
    stride = max(1, round(original.size))
    for dx, dy in _NEAREST_FIRST:
        at = (x + dx * stride, y + dy * stride)
        inside = 0 <= at[0] <= fight.board.columns - stride and 0 <= at[1] <= fight.board.rows - stride
        if (
            inside
            and at not in taken
            and fight.conceals(replace(original, at=at)) == fight.conceals(original)
        ):
            return at
    return original.at
