"""The log, its reducer, views, dice and rulesets. Nothing here does I/O or reads a clock or a random source."""
