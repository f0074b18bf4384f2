"""The key that lets someone create and list encounters."""

import secrets
from typing import Any

HOST_KEY = "fraylog:host-key"


async def shared_host_key(client: Any) -> str:
    """Return this Redis's key. The first node that asks makes it."""
    key: bytes | None = await client.get(HOST_KEY)
    if key is None:
        await client.set(HOST_KEY, secrets.token_urlsafe(24), nx=True)
        key = await client.get(HOST_KEY)
    assert key is not None
    return key.decode()
