"""Running Fraylog on a machine: its processes, its own Redis, logs and metrics."""
