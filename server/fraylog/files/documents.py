"""What the readers of files that people write by hand have in common."""

import re


def json_problem(error: Exception, raw: bytes) -> str:
    """What is wrong with the JSON in `raw`, and in which line. msgspec counts bytes, which no editor shows."""
    return re.sub(
        r"\(byte (\d+)\)",
        lambda at: f"(at line {len(raw[: int(at[1]) + 1].splitlines())})",
        str(error).removeprefix("JSON is malformed: "),
    )
