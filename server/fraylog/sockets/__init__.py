"""Websockets, from bytes to the messages of the protocol."""
