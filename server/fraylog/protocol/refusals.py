"""The refusals that several parts of the server give."""

from fraylog_events.errors import Rejected


def store_is_away() -> Rejected:
    return Rejected("unavailable", "The server cannot reach its storage just now. Please try again shortly.")


def too_fast() -> Rejected:
    return Rejected("rate_limited", "That is too much at once. Wait a moment, and try again.")


def link_is_gone() -> Rejected:
    return Rejected("forbidden", "This link does not work any more. Ask the GM for a new one.")


def encounter_is_gone() -> Rejected:
    return Rejected("not_found", "This encounter has been deleted.")


def encounter_is_damaged() -> Rejected:
    return Rejected("invalid", "This encounter's log is damaged. The host can restore a backup.")
