"""What the host can set: the settings of a node, and its limits."""
