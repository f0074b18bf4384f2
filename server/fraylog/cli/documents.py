"""Reading a JSON or TOML file that a person wrote."""

import tomllib
from pathlib import Path

import msgspec

from fraylog.cli.output import Failure
from fraylog.files.documents import json_problem
from fraylog_events.model.values import Data

MAX_DOCUMENT_BYTES = 16 * 2**20


def read_document(path: Path) -> Data:
    """Return the fields in a file: TOML if its name ends in `.toml`, else JSON.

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
        fields = tomllib.loads(text) if kind == "TOML" else msgspec.json.decode(text)
    except UnicodeDecodeError:
        raise Failure(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise Failure(f"{path} is nested too deeply.") from None
    except (ValueError, msgspec.DecodeError) as error:
        hint = "" if path.suffix.lower() in (".json", ".toml") else " A TOML file's name must end in .toml."
        raise Failure(f"{path} is not valid {kind}: {json_problem(error, raw)}.{hint}") from None
    if not isinstance(fields, dict):
        raise Failure(f'{path} must hold one set of named fields, as in {{"name": value}}.')
    return fields
