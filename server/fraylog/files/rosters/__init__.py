"""Combatants as files (CSV, pasted rows and JSON), and the library that keeps them from fight to fight."""
