"""Writes the d20 bestiary and its list of spells."""
