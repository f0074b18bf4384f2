"""Makes a listing of each monster. The reader of stat blocks finds the figures, and the text is replaced."""

import re
from fractions import Fraction
from typing import Any

from fraylog_events.rules import Listing
from fraylog_events.rulesets.d20 import RULESET
from fraylog_events.rulesets.d20.published.creatures import read_block
from fraylog_events.rulesets.d20.published.databases import database_blocks
from fraylog_events.rulesets.d20.published.stat_block import SECTIONS, StatBlock

from .notes import note_for

# The reader fills these with figures alone.
_FIGURES = ("Speed", "Armor Class")
# Routines whose length varies, as they usually are.
_ROUTINES = {
    "Hydra": ["Bite"] * 5,
    "Violet Fungus": ["Rotting Touch"] * 2,
    **{name: ["Longsword", "Longsword", "Shortsword"] for name in ("Veteran", "Half-Red Dragon Veteran")},
}


def monster_listings(source: str) -> list[Listing]:
    return [_listing(each) for each in database_blocks(source) or ()]


def _listing(block: StatBlock) -> Listing:
    block.entries = [each for each in block.entries if each.section != SECTIONS["description"]]
    sheet, fields = read_block(block, RULESET)
    fields["notes"] = re.sub(r"\n(?:Legendary actions|.* \(automatic\)): .*", "", fields["notes"])
    if block.name in _ROUTINES:
        sheet["multiattack"] = _ROUTINES[block.name]
    for field in ("attacks", "acts", "traits"):
        for item in sheet.get(field, ()):
            if "text" in item and "level" not in item and (note := _note(block.name, field, item)):
                item["text"] = note
    if traits := [each for each in sheet.pop("traits", ()) if "text" in each]:
        sheet["traits"] = traits
    kind, rank = block.kind.rpartition(", ")[0], sheet["challenge"]
    summary = f"{kind} \N{MIDDLE DOT} AC {sheet['ac']} \N{MIDDLE DOT} {sheet['hp']} hp"
    order = float(Fraction(rank))
    return Listing(block.name, fields | {"sheet": sheet}, rank, order, summary, {"hp": sheet["hit_dice"]})


def _note(monster: str, field: str, item: dict[str, Any]) -> str:
    """Takes the text out of the item, and returns what goes in its place."""
    name, text = item["name"], str(item.pop("text"))
    if field == "traits" and name in _FIGURES:
        return text
    if "Spellcasting" in name:
        before = " It casts Mage Armor, Stoneskin and Mind Blank before a fight." * ("before combat" in text)
        return re.sub(r"(?<=\)\.) .*| \(can create[^)]*\)", "", text, flags=re.DOTALL) + before
    return note_for(monster, name, text, is_named=field != "attacks")
