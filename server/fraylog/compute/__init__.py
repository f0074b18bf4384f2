"""Work that runs in other processes, so that it stalls no table."""
