"""The only way out of the server: what each audience may know, as views, patches and log cards."""

from ..knowledge import GM, PUBLIC, Audience, Knowledge, Viewer, audience_of
from .change import Change, LatestViews
from .patch import apply_patch, diff
from .view import view

__all__ = [
    "GM",
    "PUBLIC",
    "Audience",
    "Change",
    "Knowledge",
    "LatestViews",
    "Viewer",
    "apply_patch",
    "audience_of",
    "diff",
    "view",
]
