"""Other people's text on a terminal."""

import re


def printable(text: str) -> str:
    """`text` on one line, without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
