"""Who may come in: the host key, parties and their links."""
