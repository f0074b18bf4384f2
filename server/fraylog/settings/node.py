"""What a node needs to know before it starts."""

from dataclasses import dataclass, field

from .limits import Limits


@dataclass(frozen=True, kw_only=True)
class Settings:
    # redis://, rediss:// or unix://. Whether it is a Cluster is found out by asking it.
    redis_url: str = field(repr=False)
    host_key: str = field(repr=False)
    host: str = "127.0.0.1"
    port: int = 8420
    # Where people reach the page through a proxy or a tunnel, such as "https://example.org/rpg/".
    public_urls: tuple[str, ...] = ()
    # Start the process for odds and load geometry with the node, so that nobody need wait for them.
    warm: bool = True
    limits: Limits = field(default_factory=Limits)
