"""How much of each kind of image an encounter may keep."""

from fraylog.settings.limits import MB, Limits
from fraylog_events.errors import Rejected

from ..protocol.pyramid import Kind


def quota_bytes(limits: Limits, kind: Kind) -> int:
    """Each kind has its own, so that players' pictures cannot crowd out the GM's maps."""
    return limits.stored_map_bytes if kind == "map" else limits.stored_picture_bytes


def over_quota(limits: Limits, kind: Kind) -> Rejected:
    return Rejected(
        "too_large",
        f"An encounter can keep {quota_bytes(limits, kind) / MB:g} MB of {kind}s, and this would be more. "
        "A copy of it, or the next fight, keeps only those in use.",
    )
