import logging

import pytest

from tests.server.tables import seated
from tests.support.servers import serve


@pytest.fixture
async def table(server):
    async with seated(server) as made:
        yield made


@pytest.fixture
async def other(redis_url):
    """A second node on the same Redis. It never polls, so all that it learns comes by a wake-up."""
    async with serve(redis_url, poll_s=3600) as running:
        yield running


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """The server survives its own bugs by closing a room, which clients mend unnoticed. Tests must notice."""
    yield
    if "errors_expected" not in request.fixturenames:
        errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
        assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture
def errors_expected(caplog):
    return caplog
