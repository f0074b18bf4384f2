"""The one place that says what an audience may know. No other code reads the fog to find that out."""

from .audience import GM, PUBLIC, Audience, Knowledge, Viewer, audience_of
from .colours import colours_of
from .concealment import (
    EVERYONE,
    SHEET,
    exposure,
    has_cover,
    is_concealed,
    is_flushed_out,
    is_hiding,
    is_in_sight,
    known_ground,
    lookers,
    no_secret,
    uncovers_ground,
)
from .drawings import Outline, outline_of

__all__ = [
    "EVERYONE",
    "GM",
    "PUBLIC",
    "SHEET",
    "Audience",
    "Knowledge",
    "Outline",
    "Viewer",
    "audience_of",
    "colours_of",
    "exposure",
    "has_cover",
    "is_concealed",
    "is_flushed_out",
    "is_hiding",
    "is_in_sight",
    "known_ground",
    "lookers",
    "no_secret",
    "outline_of",
    "uncovers_ground",
]
