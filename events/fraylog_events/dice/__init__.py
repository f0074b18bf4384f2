"""Whole rolls, each of which knows its own distribution."""

from .rolls import Draw, Pool, Roll, Sides, Sum, faces_of

__all__ = ["Draw", "Pool", "Roll", "Sides", "Sum", "faces_of"]
