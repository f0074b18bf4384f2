"""Reads a roster into checked combatants, or says in which rows and columns it is wrong."""

import re
from typing import NamedTuple

import webencodings

from fraylog_events.errors import Rejected
from fraylog_events.model.state import Fight
from fraylog_events.model.values import Data
from fraylog_events.rules.rulebook import Rulebook, open_rulebook

from .arranging import arrange
from .checking import check_rows
from .columns import columns_of
from .delimited import delimited_table
from .objects import is_json, json_objects, object_rows
from .rows import Report, Row
from .tables import table_rows
from .workbooks import is_workbook, workbook_table

_RESAVE = 'Save the sheet as a workbook or as "CSV UTF-8", or copy its rows and paste them.'
# Around rows that were copied from a chat.
_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")
_MAX_LISTED = 200


class Roster(NamedTuple):
    # The fields of an `add_combatant` for each, and its `stats`.
    combatants: list[Data]
    # The headings of the columns that were not read.
    skipped: list[str]
    # Sentences about what else was passed over, and why.
    warnings: list[str]


def read_roster(raw: bytes, ruleset: str, fight: Fight) -> Roster:
    """The combatants as they would join `fight`. Raises Rejected, with a line for each problem."""
    rulebook = open_rulebook(ruleset)
    report = Report(columns_of(rulebook))
    groups = check_rows(_rows(raw, rulebook, report), rulebook, fight.options, report)
    problems = list(dict.fromkeys(report.problems))
    if len(problems) > _MAX_LISTED:
        problems[_MAX_LISTED:] = [f"There are more problems than these {_MAX_LISTED}."]
    if not problems and not any(group.copies for group in groups):
        problems = ["This roster has no combatants.", *report.warnings]
    if problems:
        raise Rejected("invalid", "\n".join(problems))
    return Roster(arrange(groups, fight), report.skipped, report.warnings)


def _rows(raw: bytes, rulebook: Rulebook, report: Report) -> list[Row]:
    if is_workbook(raw):
        return table_rows(workbook_table(raw, report), report)
    text = _FENCE.sub("", _decode(raw))
    if not text.strip():
        raise Rejected("invalid", "This roster is empty.")
    if (stat_blocks := rulebook.ruleset.read_stat_blocks(text)) is not None:
        report.warnings += stat_blocks.warnings
        return object_rows(stat_blocks.combatants, report)
    if is_json(text):
        return object_rows(json_objects(text, report), report)
    return table_rows(delimited_table(text, report.columns), report)


def _decode(raw: bytes) -> str:
    try:
        # As a browser reads it: UTF-8, unless a byte order mark says UTF-16.
        text: str = webencodings.decode(raw, "utf-8", "strict")[0]
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        raise Rejected(
            "invalid",
            f"Line {line} has a letter in an encoding other than UTF-8, and the file does not say which. {_RESAVE}",
        ) from None
    if "\0" in text:
        raise Rejected("invalid", f"This file is not text in UTF-8. {_RESAVE}")
    return text
