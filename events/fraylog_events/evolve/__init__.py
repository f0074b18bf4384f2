"""Applies facts. Everything here is pure and total, and never calls a ruleset."""

from .effects import apply_effect
from .fight import evolve, evolve_all
from .table import evolve_table

__all__ = ["apply_effect", "evolve", "evolve_all", "evolve_table"]
