"""A stat block, split into its parts but not yet understood."""

import html
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..figures import ABILITIES, BONUS_ACTION, LEGENDARY_ACTION, REACTION

TRAIT = "trait"
# For each heading, what its entries cost. Those under any other heading are left to the GM.
SECTIONS = {
    "traits": TRAIT,
    "special abilities": TRAIT,
    "special traits": TRAIT,
    "actions": "action",
    "bonus actions": BONUS_ACTION,
    "reactions": REACTION,
    "legendary actions": LEGENDARY_ACTION,
    "mythic actions": "Mythic action",
    "villain actions": "Villain action",
    "lair actions": "Lair action",
    "regional effects": "Regional effect",
    "description": "Description",
}
# The figures at the head of a stat block, each with the labels that it is printed under.
LABELS = {
    "ac": ("Armor Class", "Armour Class", "AC"),
    "hp": ("Hit Points", "HP"),
    "hit_dice": ("Hit Dice",),
    "speed": ("Speed",),
    "initiative": ("Initiative",),
    "saves": ("Saving Throws", "Saves"),
    "skills": ("Skills",),
    "vulnerabilities": ("Damage Vulnerabilities", "Damage Vulnerability", "Vulnerabilities"),
    "resistances": ("Damage Resistances", "Damage Resistance", "Resistances"),
    "condition_immunities": ("Condition Immunities", "Condition Immunity"),
    "immunities": ("Damage Immunities", "Damage Immunity", "Immunities"),
    "gear": ("Gear",),
    "senses": ("Senses",),
    "languages": ("Languages",),
    "challenge": ("Challenge Rating", "Challenge", "CR"),
    "proficiency": ("Proficiency Bonus", "Proficiency"),
}
FIGURE_OF = {label.casefold(): figure for figure, labels in LABELS.items() for label in labels}
ABILITY_OF = {word.casefold(): short for short, name in ABILITIES.items() for word in (short, name)}

_PLAIN_SIGNS = str.maketrans(
    "\u2010\u2011\u2012\u2013\u2212\u2044\u2018\u2019\u201c\u201d\t", "-----/''\"\" ", "\xad\u200b\ufeff"
)
# Ligatures, fractions and wide letters.
_TYPESET = re.compile("[\ufb00-\ufb06\xbc-\xbe\u215b\uff01-\uff5e]")
_BREAK = re.compile(r"<(?:br|hr|/p|/li|/div|/h\d|/tr)\s?/?>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:p|em|i|b|strong|span|div|ul|li|a|h\d|table|t[rdh]|tbody|thead)\b[^<>]{0,200}>", re.I
)
_LINK = re.compile(r"\[([^][]{1,80})\]\([^()\s]{1,200}\)")


class Entry(NamedTuple):
    """A trait or an action."""

    # One of the values of SECTIONS.
    section: str
    # With any brackets, such as "Fire Breath (Recharge 5-6)". It is empty for a paragraph without a name.
    name: str
    text: str
    # For a multiattack: its blows, where the file lists them apart from the text.
    blows: tuple[str, ...] = ()


@dataclass
class StatBlock:
    name: str
    # Such as "Small humanoid (goblinoid), neutral evil".
    kind: str = ""
    # As they are printed, by the keys of LABELS and of ABILITIES.
    figures: dict[str, str] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    # What the file holds besides, such as a `side`. The roster reader takes it, or names it as left out.
    others: dict[str, Any] = field(default_factory=dict)
    # Prose that was pasted after it.
    lore: str = ""
    # It lists all that the creature can do. A spreadsheet's row may hold only a few figures.
    is_whole: bool = True


def tidied(text: str) -> str:
    """With ordinary signs and spaces, and without the links and tags of a web page."""
    text = _LINK.sub(r"\1", _TAG.sub("", _BREAK.sub("\n", text)))
    # A fraction sign after a number would otherwise run into it.
    text = re.sub(r"(?<=\d)(?=[\xbc-\xbe\u215b])", " ", html.unescape(re.sub(r"&#(?=\d{8})", "& #", text)))
    text = _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).translate(_PLAIN_SIGNS)
    return "\n".join([" ".join(line.split()) for line in text.splitlines()]).strip()


def unmarked(text: str) -> str:
    """Without the emphasis of Markdown."""
    return re.sub(
        " +", " ", re.sub(r"[*_]+|\\(?=\W)", "", re.sub(r"(?<=\w)--(?=\w)", "\u2014", text))
    ).strip()
