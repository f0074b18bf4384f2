"""Everything that is stored: commands, events, entries and the state they fold to.

These shapes are the log format. Add fields with defaults; never rename, reorder or tighten one, and never
change a default, because a field that has its default is left out of the log.
"""
