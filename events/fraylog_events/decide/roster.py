"""Who is in the fight, and their sheets."""

import re
from collections.abc import Container
from math import ceil

from msgspec import UNSET
from msgspec.structs import replace

from ..draft import Draft
from ..errors import Invalid, Rejected
from ..geometry import Body, clear_line
from ..knowledge import has_cover, is_concealed
from ..model import commands as c
from ..model import events as e
from ..model.state import Combatant, Fight
from ..model.text import filled_line, one_line
from ..model.values import Data, given
from ..rules.first_acts import changed_sheet
from .concealing import keep_concealed

_COPIED = [field for field in c.AddCombatant.__struct_fields__ if field != "turn"]
_NEAREST_FIRST = sorted(
    ((dx, dy) for dy in range(-6, 7) for dx in range(6, -7, -1)), key=lambda o: abs(o[0]) + abs(o[1]) * 1.1
)


def add(draft: Draft, command: c.AddCombatant) -> None:
    # With no position it would stand in the players' list, however much of the board is covered.
    in_secret = command.at is None and has_cover(draft.fight) and not command.playable
    _add(draft, command, draft.rulebook.read_sheet(command.sheet, draft.fight.options), in_secret=in_secret)


def update(draft: Draft, command: c.UpdateCombatant) -> None:
    before, combatant = draft.fight, draft.combatant(command.combatant)
    fields = _tidied(given(command))
    if command.sheet is not UNSET:
        fields["sheet"] = _edited(draft, combatant.sheet, command.sheet)
    draft.emit(e.CombatantUpdated(**fields))
    if command.side is not UNSET:
        _spell_side_alike(draft, combatant.id)
    if command.size is not UNSET:
        _keep_on_board(draft, combatant)
        if not (combatant.hidden and command.hidden is False):
            keep_concealed(draft, before, [combatant.id])
    if command.sheet is not UNSET:
        draft.reassess(before, [combatant.id])


def duplicate(draft: Draft, command: c.Duplicate) -> None:
    original = draft.combatant(command.combatant)
    # A hidden namesake must not show in the number that a visible copy gets, nor a neighbour in its place.
    fight = draft.fight
    secret = is_concealed(fight, original)
    others = [each for each in fight.combatants.values() if secret or not is_concealed(fight, each)]
    copy = replace(
        c.AddCombatant(**{field: getattr(original, field) for field in _COPIED}),
        name=_next_name(original.name, [each.name for each in others if original.alias or not each.alias]),
        at=command.at or _beside(fight, original, {each.at for each in others}),
        alias=original.alias and _next_name(original.alias, [each.alias for each in others]),
    )
    _add(draft, copy, _edited(draft, original.sheet, {}), in_secret=secret)


def remove(draft: Draft, command: c.RemoveCombatant) -> None:
    combatant = draft.combatant(command.combatant)
    draft.emit(e.CombatantRemoved(combatant.id))
    if not combatant.out:
        draft.after_fall([combatant])


def set_options(draft: Draft, command: c.SetOptions) -> None:
    before = draft.fight
    options = draft.rulebook.read_options(command.options, before.options)
    draft.emit(e.OptionsSet(options))
    for combatant in before.combatants.values():
        try:
            sheet = draft.rulebook.read_sheet(combatant.sheet, options)
        except Invalid as error:
            if _refused_field(draft, combatant.sheet, before.options) is not None:
                # An earlier revision of the rules allowed this sheet, and the options are not to blame.
                continue
            raise Invalid("", f"These options do not fit the sheet of {combatant.name}. {error}") from None
        if draft.rulebook.sheet(sheet) != draft.rulebook.sheet(combatant.sheet):
            draft.emit(e.CombatantUpdated(combatant.id, sheet=sheet))
    draft.reassess(before, before.combatants)


def _edited(draft: Draft, stored: Data, changes: Data) -> Data:
    """A field that an earlier revision of the rules allowed stays as it is, until it is changed itself."""
    rulebook, options, sheet = draft.rulebook, draft.fight.options, changed_sheet(stored, changes)
    kept: Data = {}
    while True:
        try:
            return rulebook.read_sheet(_without(sheet, kept), options) | kept
        except Invalid as error:
            field = _field_of(error)
            is_unchanged = field in stored and field not in kept and sheet[field] == stored[field]
            if not is_unchanged or _refused_field(draft, _without(stored, kept), options) != field:
                raise
            kept[field] = stored[field]


def _without(sheet: Data, fields: Container[str]) -> Data:
    return {name: value for name, value in sheet.items() if name not in fields}


def _refused_field(draft: Draft, sheet: Data, options: Data) -> str | None:
    try:
        draft.rulebook.read_sheet(sheet, options)
    except Invalid as error:
        return _field_of(error)
    return None


def _field_of(error: Invalid) -> str:
    return re.split(r"[.\[]", error.field)[0]


def _add(draft: Draft, command: c.AddCombatant, sheet: Data, *, in_secret: bool) -> None:
    """With `in_secret`, the newcomer is hidden unless it stands under cover anyway."""
    fight = draft.fight
    if len(fight.combatants) >= c.MAX_COMBATANTS:
        raise Rejected("too_large", f"A fight can have at most {c.MAX_COMBATANTS} combatants.")
    fields = _tidied(given(command))
    fields["sheet"] = sheet
    vitals = draft.rulebook.assess_sheet(sheet, fight.options)
    newcomer = Combatant(draft.mint.next(fight.combatants), vitals=vitals, **fields)
    if in_secret and not is_concealed(fight, newcomer):
        newcomer = replace(newcomer, hidden=True)
    if fight.has_begun and is_concealed(fight, newcomer):
        newcomer = replace(newcomer, involvement="waiting")
    draft.emit(e.CombatantAdded(newcomer))
    _spell_side_alike(draft, newcomer.id)


def _tidied(fields: Data) -> Data:
    for key in ("name", "side", "alias"):
        if key in fields:
            fields[key] = one_line(fields[key]) if key == "alias" else filled_line(fields[key], key)
    return fields


def _spell_side_alike(draft: Draft, id: str) -> None:
    """Makes "Orcs" and "orcs" allies. The spelling of someone in plain sight wins, since a secret's would show."""
    fight = draft.fight
    wanted = fight.combatants[id].side.casefold()
    allies = [each for each in fight.combatants.values() if each.side.casefold() == wanted]
    if len({each.side for each in allies}) > 1:
        side = min(allies, key=lambda each: (is_concealed(fight, each), each.id == id)).side
        for ally in allies:
            if ally.side != side:
                draft.emit(e.CombatantUpdated(ally.id, side=side))


def _keep_on_board(draft: Draft, was: Combatant) -> None:
    """Moves a token in from the edge if it has grown out over it."""
    board, size = draft.fight.board, draft.combatant(was.id).size
    if was.at is None or was.at[0] + was.size > board.columns or was.at[1] + was.size > board.rows:
        return
    x, y = was.at
    at = min(x, max(0, board.columns - ceil(size))), min(y, max(0, board.rows - ceil(size)))
    if x + size > board.columns or y + size > board.rows:
        draft.emit(e.Moved(was.id, at))


def _next_name(name: str, names: list[str]) -> str:
    stem = re.sub(r" \d{1,6}\Z", "", name)[:72]
    prefix = f"{stem} "
    tails = [other.removeprefix(prefix) for other in names if other.startswith(prefix)]
    return f"{prefix}{max([1, *[int(tail) for tail in tails if tail.isdecimal() and len(tail) <= 6]]) + 1}"


def _beside(fight: Fight, original: Combatant, taken: Container[object]) -> tuple[float, float] | None:
    """The nearest free place this side of the walls that is as concealed as the original's; failing that, its own."""
    if original.at is None:
        return None
    x, y = original.at
    stride, half = max(1, round(original.size)), original.size / 2
    for dx, dy in _NEAREST_FIRST:
        at = (x + dx * stride, y + dy * stride)
        inside = 0 <= at[0] <= fight.board.columns - stride and 0 <= at[1] <= fight.board.rows - stride
        if (
            inside
            and at not in taken
            and is_concealed(fight, replace(original, at=at)) == is_concealed(fight, original)
            and clear_line(
                fight.board, Body((x + half, y + half)), Body((at[0] + half, at[1] + half)), by_hand=True
            )
        ):
            return at
    return original.at
