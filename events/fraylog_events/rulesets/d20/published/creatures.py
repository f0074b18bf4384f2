"""Turns stat blocks into combatants, for the roster reader."""

from textwrap import shorten
from typing import Any

from ....rules import Invalid, Ruleset, StatBlocks
from ..figures import ABILITIES
from ..sheet import D20Sheet
from .body import read_body
from .databases import database_blocks
from .draft import Draft
from .head import read_head
from .pasted import pasted_blocks
from .stat_block import StatBlock

# Figures that every stat block has.
_EXPECTED = {"ac": "armour class", "hp": "hit points", "speed": "speed", **ABILITIES}
_MAX_BLOCKS = 5000
_OLDER_SPELLS = "Spells get their figures from the rules of 2014. A few differ in those of 2024."


def read_stat_blocks(text: str, ruleset: Ruleset[Any, Any]) -> StatBlocks | None:
    """Raises Invalid."""
    warnings = []
    found = database_blocks(text)
    if found is None and not text.lstrip().startswith(('{"', "[{", "[\n", "{\n", "[\r", "{\r", "[ ", "{ ")):
        found, before = pasted_blocks(text)
        if any(each.isalnum() for each in before):
            warnings.append(f'The text before the first stat block is left out: "{before[:120]}"')
    if not found:
        return None
    if len(found) > _MAX_BLOCKS:
        raise Invalid("", f"A roster can have at most {_MAX_BLOCKS} stat blocks.")
    combatants = [
        combatant_of(each, ruleset, warnings) if isinstance(each, StatBlock) else each for each in found
    ]
    if names := [each.name for each in found if isinstance(each, StatBlock) and each.lore]:
        listed = shorten(", ".join(names), 200, placeholder=" and others")
        warnings.append(f"Text after a stat block is not played. It is kept in the notes of {listed}.")
    return StatBlocks(tuple(combatants), tuple(warnings))


def combatant_of(block: StatBlock, ruleset: Ruleset[Any, Any], warnings: list[str]) -> dict[str, Any]:
    """As in a JSON roster. Raises Invalid."""
    name = block.name or "Unnamed creature"
    if not block.name:
        warnings.append(f'A stat block has no name above it, and is called "{name}".')
    sheet, fields = read_block(block, ruleset)
    if missing := [
        f"{words} {getattr(D20Sheet(), key)}" for key, words in _EXPECTED.items() if key not in sheet
    ]:
        warnings.append(
            f"{name[:80]} lacks some figures, or they cannot be read. It gets {', '.join(missing)}."
        )
    is_newer = any("Attack Roll:" in each.text for each in block.entries)
    if is_newer and _OLDER_SPELLS not in warnings and any("level" in each for each in sheet.get("acts", ())):
        warnings.append(_OLDER_SPELLS)
    if isinstance(own := block.others.get("notes"), str) and "notes" in fields:
        fields["notes"] = block.others["notes"] = f"{own}\n{fields['notes']}"
    return {"name": name, **fields, **block.others, "sheet": sheet}


def read_block(block: StatBlock, ruleset: Ruleset[Any, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The sheet, and the combatant's other fields. Raises Invalid."""
    draft = Draft(ruleset)
    read_head(block, draft)
    read_body(block.entries, draft)
    draft.notes += [block.lore] * bool(block.lore)
    if not draft.attacks and block.is_whole:
        draft.set("unarmed", False)
    try:
        return draft.finished(), draft.fields
    except Invalid as error:
        raise Invalid("", f"{block.name[:80] or 'A stat block'} {error.problem}") from None


def left_to_gm(sheet: D20Sheet) -> list[str]:
    """An attack or an act that has a roll and also some text is automatic in part."""
    attacks = [f"part of {each.name}" for each in sheet.attacks if each.text]
    acts = [
        f"part of {each.name}"
        if each.effect != "none" or each.condition or each.strikes or each.save
        else each.name
        for each in sheet.acts
        if each.text
    ]
    return list(dict.fromkeys([*[each.name for each in sheet.traits], *attacks, *acts]))
