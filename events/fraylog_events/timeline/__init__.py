"""The log as a tree: writing to it, moving its head, and reading any moment of it."""

from .archive import Archive, MemoryArchive
from .encounter import Encounter
from .history import History
from .writer import Sources, Writer, Written

__all__ = ["Archive", "Encounter", "History", "MemoryArchive", "Sources", "Writer", "Written"]
