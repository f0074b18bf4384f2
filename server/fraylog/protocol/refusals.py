"""The refusals that several parts of the server give."""

from fraylog_events.errors import Rejected

from ..settings.limits import MB, Limits


def store_is_away() -> Rejected:
    return Rejected("unavailable", "The server cannot reach its storage just now. Please try again shortly.")


def too_fast() -> Rejected:
    return Rejected("rate_limited", "That is too much at once. Wait a moment, and try again.")


def link_is_gone() -> Rejected:
    return Rejected("forbidden", "This link does not work any more. Ask the GM for a new one.")


def over_image_quota(limits: Limits, kind: str) -> Rejected:
    return Rejected(
        "too_large",
        f"An encounter can keep {limits.stored_image_bytes(kind) / MB:g} MB of {kind}s, and this would be more. "
        "A copy of it, or the next fight, keeps only those in use.",
    )


def encounter_is_gone() -> Rejected:
    return Rejected("not_found", "This encounter has been deleted.")


def encounter_is_damaged() -> Rejected:
    return Rejected("invalid", "This encounter's log is damaged. The host can restore a backup.")
