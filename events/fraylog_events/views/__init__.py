"""The only way out of the server: what each audience may know, as views, patches and log cards."""

from .audience import GM, PUBLIC, Audience, Sight, Viewer, audience_of
from .patch import apply_patch, diff
from .view import Projector, view

__all__ = [
    "GM",
    "PUBLIC",
    "Audience",
    "Projector",
    "Sight",
    "Viewer",
    "apply_patch",
    "audience_of",
    "diff",
    "view",
]
