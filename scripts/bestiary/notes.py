"""Puts our own words, from notes.toml, in place of the source's."""

import re
import tomllib
from pathlib import Path

from fraylog_events.rulesets.d20.published.wording import DAMAGE_TYPES, DICE, notation

_NOTES = tomllib.loads(Path(__file__).with_name("notes.toml").read_text("utf-8"))
_FIGURES = {
    "save": (r"DC (\d+) (\w{3})\w+ saving", lambda found: f"a DC {found[1]} {found[2].upper()} save"),
    "dc": (r"DC (\d+)", lambda found: found[1]),
    "dice": (rf"\b({DICE})", lambda found: notation(found[1])),
    "damage": (
        rf"(?:\(({DICE})\)|\b(\d+))( (?:{'|'.join(DAMAGE_TYPES)}))? damage\b(?! or more)",
        lambda found: notation(found[1] or found[2]) + (found[3] or ""),
    ),
    "feet": (r"(\d+)[ -](?:ft|feet|foot)", lambda found: f"{found[1]} ft"),
    "number": (r"\d+(?: minutes| hours?)?", lambda found: found[0]),
    "inside": (r"(\d+) damage or more", lambda found: found[1]),
}


def note_for(monster: str, name: str, text: str, *, is_named: bool) -> str:
    """Raises LookupError if notes.toml has nothing for it."""
    bare = name.partition(" (")[0]
    keys = [f"{monster.partition(',')[0]}: {bare}", bare] if is_named else []
    notes = [_NOTES["named"][key] for key in keys if key in _NOTES["named"]][:1] or [
        found.expand(note)
        for pattern, note in _NOTES["phrases"].items()
        if (found := re.search(pattern, text, re.DOTALL))
    ]
    if not notes:
        raise LookupError(f"{monster}, {name}: {text}")
    return _filled(" ".join(dict.fromkeys(filter(None, notes))), text)


def _filled(note: str, text: str) -> str:
    figures = {}
    for name, (pattern, spell) in _FIGURES.items():
        for place, found in enumerate(re.finditer(pattern, text), 1):
            figures[name if place == 1 else f"{name}{place}"] = figures[f"last_{name}"] = spell(found)

    def optional(part: re.Match[str]) -> str:
        return part[1] if figures.keys() >= set(re.findall(r"\{(\w+)\}", part[1])) else ""

    return re.sub(r"\[(.*?)\]", optional, note).format_map(figures)
