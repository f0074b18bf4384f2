"""A table's own rules as a file: its ruleset, its options and the conditions that it keeps."""

import msgspec

from fraylog.files.documents import json_problem
from fraylog_events.errors import Rejected
from fraylog_events.model.values import Data, Name
from fraylog_events.rules import SetUp
from fraylog_events.rules.reading import read_typed
from fraylog_events.timeline.staging import stage_new


class _File(SetUp, frozen=True, kw_only=True):
    ruleset: Name


def read_setup(raw: bytes) -> Data:
    """The file's fields, checked, and with every option filled in. Raises Rejected."""
    try:
        fields = msgspec.json.decode(raw.decode("utf-8-sig"))
    except (UnicodeDecodeError, RecursionError):
        fields = None
    except msgspec.DecodeError as error:
        raise Rejected("invalid", f"A set-up is JSON, and this is not: {json_problem(error, raw)}.") from None
    if not isinstance(fields, dict) or "ruleset" not in fields:
        raise Rejected("invalid", "This file is no set-up. Save one from a table's settings.")
    setup: _File = read_typed(fields, _File, "set-up")
    _, fight = stage_new(setup.ruleset, "", setup.options, None, b"", conditions=setup.conditions)
    return {"ruleset": setup.ruleset, "options": fight.options, "conditions": fight.kept_conditions}
