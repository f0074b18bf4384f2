"""Whether a Redis keeps what it has acknowledged."""

import logging

from fraylog.hosting.errors import HostingError
from fraylog.hosting.programs import OLDEST
from fraylog.store.admin import RedisNode
from fraylog.store.store import Store

logger = logging.getLogger(__name__)

# With `appendfsync everysec`, a full disk or a power cut takes acknowledged writes with it.
SAFE_SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}


async def check_redis(store: Store, *, accept_data_loss: bool) -> None:
    """Raise `HostingError` for a Redis that is too old, allows no channels or, unless accepted, could lose data."""
    if not await store.admin.may_use_channels():
        raise HostingError(
            "This Redis user may not use channels, which nodes need to hear each other. "
            "Allow them with `ACL SETUSER NAME &fraylog:*`."
        )
    for node in await store.admin.nodes(SAFE_SETTINGS):
        name = f"The Redis at {node.address}" if node.address else "This Redis"
        if node.version is None:
            # A Cluster with a node down must not keep a server from starting.
            logger.warning(
                "A Redis node is away, so its settings are unchecked", extra={"node": node.address}
            )
        elif int(node.version.partition(".")[0]) < OLDEST.major:
            raise HostingError(f"{name} is version {node.version}. Fraylog needs {OLDEST.major} or later.")
        elif changes := _changes_needed(node):
            if not accept_data_loss:
                raise HostingError(
                    f"{name} could lose data. Set {', '.join(changes)}, or start with --accept-data-loss."
                )
            logger.warning("Redis could lose data", extra={"node": name, "needs": changes})


def _changes_needed(node: RedisNode) -> list[str]:
    settings = node.settings
    changes = [f"`{key} {safe}`" for key, safe in SAFE_SETTINGS.items() if settings.get(key, safe) != safe]
    if "appendfsync" not in settings:
        changes.append("`appendfsync always` and allow CONFIG GET so that it can be checked")
    return changes
