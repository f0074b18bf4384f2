from tests.server.fuzz import fuzz


async def test_mangled_messages_neither_crash_nor_hang_nor_corrupt(server):
    replies = await fuzz(server, seed=1, count=1200)
    assert min(replies[kind] for kind in ("ACK", "ANSWER", "BYE", "invalid", "forbidden")) > 10
