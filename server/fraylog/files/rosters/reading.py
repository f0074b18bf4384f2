"""Reads a roster into checked combatants, or says in which rows and columns it is wrong."""

import re
from typing import NamedTuple

import webencodings

from fraylog_events.errors import Rejected
from fraylog_events.model.state import Fight
from fraylog_events.model.values import Data
from fraylog_events.rules.rulebook import Rulebook, open_rulebook

from .arranging import arrange
from .checking import Group, check_rows
from .columns import columns_of
from .delimited import delimited_table
from .objects import is_json, json_objects, object_rows
from .own_words import in_own_words
from .rows import MAX_ROWS, Report, Row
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
    # For each of the combatants, the names of what is on its sheet only as text.
    by_hand: list[list[str]]


def read_roster(raw: bytes, ruleset: str, fight: Fight) -> Roster:
    """The combatants as they would join `fight`. Raises Rejected, with a line for each problem."""
    rulebook = open_rulebook(ruleset)
    groups, report = _read(raw, rulebook, fight.options, once_each=False)
    return _roster(arrange(groups, fight), rulebook, report)


def read_for_library(raw: bytes, ruleset: str, options: Data, limit: int) -> Roster:
    """One combatant for each row, under its own name and without a place. Raises Rejected."""
    rulebook = open_rulebook(ruleset)
    groups, report = _read(raw, rulebook, options, once_each=True, limit=limit)
    combatants = [{key: value for key, value in each.copies[0].items() if key != "at"} for each in groups]
    return _roster(combatants, rulebook, report)


def _roster(combatants: list[Data], rulebook: Rulebook, report: Report) -> Roster:
    by_hand = [list(rulebook.ruleset.left_to_gm(rulebook.sheet(each["sheet"]))) for each in combatants]
    return Roster(combatants, report.skipped, report.warnings, by_hand)


def _read(
    raw: bytes, rulebook: Rulebook, options: Data, *, once_each: bool, limit: int = MAX_ROWS
) -> tuple[list[Group], Report]:
    report = Report(columns_of(rulebook))
    rows = _rows(raw, rulebook, options, report)
    if len(rows) > limit:
        raise Rejected(
            "too_large", f"This roster has {len(rows)} combatants. The library holds at most {limit}."
        )
    groups = check_rows(rows, rulebook, options, report, once_each=once_each)
    problems = list(dict.fromkeys(report.problems))
    if len(problems) > _MAX_LISTED:
        problems[_MAX_LISTED:] = [f"There are more problems than these {_MAX_LISTED}."]
    if not problems and not any(group.copies for group in groups):
        problems = ["This roster has no combatants.", *report.warnings]
    if problems:
        raise Rejected("invalid", "\n".join(problems))
    return groups, report


def _rows(raw: bytes, rulebook: Rulebook, options: Data, report: Report) -> list[Row]:
    if is_workbook(raw):
        return in_own_words(table_rows(workbook_table(raw, report), report), rulebook, options, report)
    text = _FENCE.sub("", _decode(raw))
    if not text.strip():
        raise Rejected("invalid", "This roster is empty.")
    if (stat_blocks := rulebook.ruleset.read_stat_blocks(text)) is not None:
        report.warnings += stat_blocks.warnings
        return object_rows(stat_blocks.combatants, report)
    if is_json(text):
        rows = object_rows(json_objects(text, report), report)
    else:
        rows = table_rows(delimited_table(text, report.columns), report)
    return in_own_words(rows, rulebook, options, report)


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
