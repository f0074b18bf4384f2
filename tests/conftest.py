"""Fixtures for a real Redis and real servers."""

import os
import sys
from pathlib import Path

import pytest

from tests.support.servers import RedisProcess, ServerProcess, serve

# The ruleset Duel and its entry point, which the Makefile installs apart. The programs that tests run see it too.
ROOT = Path(__file__).parents[1]
DUEL = [str(ROOT / "tests/sixth_ruleset"), str(ROOT / ".venv/test-rulesets")]
sys.path += DUEL
os.environ["PYTHONPATH"] = os.pathsep.join(DUEL)


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisProcess(tmp_path_factory.mktemp("redis")) as process:
        yield process


@pytest.fixture
def redis_url(shared_redis):
    """An empty Redis. A test that kills or reconfigures one starts its own `RedisProcess`."""
    with shared_redis.client() as redis:
        redis.flushall()
    return shared_redis.url


@pytest.fixture
async def server(redis_url):
    """A server on the test's own event loop, with its `node` in reach."""
    async with serve(redis_url) as running:
        yield running


@pytest.fixture
def server_process(tmp_path):
    """`fraylog serve` with its embedded Redis, for tests that kill it or have no event loop."""
    with ServerProcess(tmp_path / "server") as running:
        yield running
