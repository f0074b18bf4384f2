"""A whole encounter as one file: writing it, reading it back, and checking it."""
