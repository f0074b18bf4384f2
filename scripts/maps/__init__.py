"""Paints the maps of the examples."""
