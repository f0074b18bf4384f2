"""The typed messages of the socket and the HTTP API. The browser's types are generated from these."""
