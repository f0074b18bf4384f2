"""A fight recorded as views and cards, for a replay that needs no server and no rules."""
