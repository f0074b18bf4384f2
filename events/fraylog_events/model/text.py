"""Text as people paste it."""

import re
from unicodedata import category, normalize

from ..errors import Invalid

# Control codes other than spaces, and marks that hide or reorder text. Joiners stay: emoji and many scripts need them.
_STRAY = re.compile(r"(?!\s)[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def one_line(text: str) -> str:
    """Empty if the text shows nothing."""
    line = " ".join(_STRAY.sub("", text).split())
    return line if any(category(each) not in ("Cf", "Zs") for each in line) else ""


def name_key(name: str) -> str:
    """Equal for names that people would take for the same: letter case, spacing and unseen marks do not count."""
    folded = normalize("NFKC", one_line(name)).casefold()
    return "".join([each for each in folded if each != " " and category(each) != "Cf"])


def filled_line(text: str, field: str) -> str:
    """Raises Invalid if the text shows nothing."""
    line = one_line(text)
    if not line:
        raise Invalid(field, "must not be blank.")
    return line
