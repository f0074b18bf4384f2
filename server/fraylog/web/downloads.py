"""The headers of a file that the browser is to save."""

import re
from urllib.parse import quote


def attachment(name: str, suffix: str) -> dict[str, str]:
    """`name` is anyone's text, so only its words are kept."""
    stem = "-".join(re.findall(r"\w+", name)) or "fraylog"
    plain = "-".join(re.findall(r"\w+", name, re.ASCII)) or "fraylog"
    return {
        "Content-Disposition": f"attachment; filename=\"{plain}{suffix}\"; filename*=UTF-8''{quote(stem)}{suffix}",
        "Cache-Control": "no-store",
    }
