"""Combatants as files: workbooks, CSV, pasted rows and JSON."""
