"""Reading a JSON or TOML file that a person wrote."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from fraylog.cli.output import Failure

MAX_DOCUMENT_BYTES = 16 * 2**20


def read_document(path: Path) -> Any:
    """Return the plain data in a file: TOML if its name ends in `.toml`, else JSON.

    Raises `Failure` if it is not that, and `OSError` if it cannot be read.
    """
    with path.open("rb") as file:
        raw = file.read(MAX_DOCUMENT_BYTES + 1)
    if len(raw) > MAX_DOCUMENT_BYTES:
        raise Failure(f"{path} is larger than {MAX_DOCUMENT_BYTES // 2**20} MB.")
    kind = "TOML" if path.suffix.lower() == ".toml" else "JSON"
    if not raw.strip():
        raise Failure(f"{path} is empty.")
    try:
        text = raw.decode("utf-8-sig")
        return tomllib.loads(text) if kind == "TOML" else msgspec.json.decode(text)
    except UnicodeDecodeError:
        raise Failure(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise Failure(f"{path} is nested too deeply.") from None
    except (ValueError, msgspec.DecodeError) as error:
        hint = "" if path.suffix.lower() in (".json", ".toml") else " A TOML file's name must end in .toml."
        raise Failure(f"{path} is not valid {kind}: {_with_line(str(error), raw)}.{hint}") from None


def _with_line(problem: str, raw: bytes) -> str:
    """msgspec counts bytes, which no editor shows."""
    return re.sub(
        r"\(byte (\d+)\)",
        lambda at: f"(at line {len(raw[: int(at[1]) + 1].splitlines())})",
        problem.removeprefix("JSON is malformed: "),
    )
