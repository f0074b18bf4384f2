"""A real Redis Cluster on loopback: three shards, each with a replica."""

from contextlib import ExitStack, asynccontextmanager

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tests.ops.waiting import until
from tests.support.servers import RedisProcess, free_port

SHARDS = 3


def ask(node, *words):
    """Redis's own reply, which redis-py parses only for commands that it is given in one word."""
    with node.client() as client:
        return client.execute_command(*words)


def id_of(node):
    return ask(node, "CLUSTER", "MYID").decode()


def slot_of(encounter_id):
    return key_slot(encounter_id.encode())


class Cluster:
    def __init__(self, nodes):
        self.nodes = nodes

    @property
    def living(self):
        return [node for node in self.nodes if node.process.poll() is None]

    @property
    def url(self):
        return self.living[0].url

    @property
    def primaries(self):
        return [node for node in self.living if ask(node, "INFO", "replication")["role"] == "master"]

    def owner(self, slot):
        ranges = ask(self.living[0], "CLUSTER", "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def replica_of(self, primary):
        return next(
            n for n in self.living if ask(n, "INFO", "replication").get("master_port") == primary.port
        )

    def is_well(self):
        """Every living node serves all slots, and agrees with the rest on who has which."""
        if any(b"cluster_state:ok" not in ask(node, "CLUSTER", "INFO") for node in self.living):
            return False
        maps = {
            frozenset((first, last, primary[1]) for first, last, primary, *_ in ask(node, "CLUSTER", "SLOTS"))
            for node in self.living
        }
        ports = {node.port for node in self.living}
        return len(maps) == 1 and all(port in ports for *_, port in maps.pop())

    def is_replicated(self):
        infos = [ask(node, "INFO", "replication") for node in self.living]
        return [info.get("master_link_status") for info in infos].count("up") == len(infos) - SHARDS and all(
            # Others vote only for a replica that they have heard of.
            ask(node, "CLUSTER", "NODES").count(b"slave ") == len(infos) - SHARDS
            for node in self.living
        )

    async def move_slot(self, slot, between_keys):
        """Moves it to another shard, a key at a time, and awaits `between_keys()` while it is split."""
        source = self.owner(slot)
        target = next(node for node in self.primaries if node is not source)
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", id_of(source))
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", id_of(target))
        while keys := ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 1):
            await between_keys()
            ask(source, "MIGRATE", "127.0.0.1", target.port, keys[0], 0, 5000)
        await between_keys()
        for node in (target, source):
            ask(node, "CLUSTER", "SETSLOT", slot, "NODE", id_of(target))
        await until(self.is_well, "the Cluster to agree")


@asynccontextmanager
async def cluster(folder):
    with ExitStack() as stack:
        nodes = [
            stack.enter_context(
                RedisProcess(
                    folder / f"node{number}",
                    cluster_enabled="yes",
                    cluster_port=free_port(),
                    cluster_node_timeout=1500,
                    cluster_allow_replica_migration="no",
                    cluster_replica_validity_factor=0,
                    repl_diskless_sync_delay=0,
                )
            )
            for number in range(2 * SHARDS)
        ]
        edges = [REDIS_CLUSTER_HASH_SLOTS * shard // SHARDS for shard in range(SHARDS + 1)]
        for shard, node in enumerate(nodes[:SHARDS]):
            ask(node, "CLUSTER", "ADDSLOTSRANGE", edges[shard], edges[shard + 1] - 1)
        for epoch, node in enumerate(nodes, 1):
            ask(node, "CLUSTER", "SET-CONFIG-EPOCH", epoch)
        for node in nodes[1:]:
            ask(nodes[0], "CLUSTER", "MEET", "127.0.0.1", node.port, node.settings["cluster-port"])
        made = Cluster(nodes)
        await until(made.is_well, "the Cluster to form")
        for primary, replica in zip(nodes[:SHARDS], nodes[SHARDS:], strict=True):
            ask(replica, "CLUSTER", "REPLICATE", id_of(primary))
        await until(made.is_replicated, "the replicas")
        yield made
