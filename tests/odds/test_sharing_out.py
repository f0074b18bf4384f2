"""A forecast played by several processes."""

from fraylog.compute.forecasts import share_out
from fraylog.compute.workers import Workers
from tests.support.fights import Fray


async def test_the_seed_alone_decides_a_forecast():
    fray = Fray("tnt")
    for number in range(20):
        fray.add(f"Orc {number}", "north" if number % 2 else "south")

    async def forecast(count, seed):
        workers = Workers(count, niceness=0)
        try:
            return await share_out(workers, "tnt", fray.fight, 35, lambda _: None, seed)
        finally:
            await workers.finish()

    alone = await forecast(1, seed=0)
    assert alone.fights == 35
    assert alone == await forecast(3, seed=0)
    assert alone != await forecast(1, seed=1)
