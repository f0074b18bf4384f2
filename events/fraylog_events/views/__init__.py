"""The only way out of the server: what each audience may know, as views, patches and log cards."""

from .audience import GM, PUBLIC, Audience, Sight, Viewer, audience_of
from .change import Change
from .patch import apply_patch, diff
from .view import view

__all__ = [
    "GM",
    "PUBLIC",
    "Audience",
    "Change",
    "Sight",
    "Viewer",
    "apply_patch",
    "audience_of",
    "diff",
    "view",
]
