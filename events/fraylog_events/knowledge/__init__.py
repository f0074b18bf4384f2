"""The one place that says what an audience may know. No other code reads the fog to find that out."""

from .audience import GM, PUBLIC, Audience, Knowledge, Viewer, audience_of
from .colours import colours_of
from .concealment import SHEET, exposure, has_cover, is_concealed, uncovers_ground
from .drawings import Outline, outline_of

__all__ = [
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
    "outline_of",
    "uncovers_ground",
]
