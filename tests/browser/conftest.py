"""One Chromium and one `fraylog serve` for all browser tests. The page is the one last built."""

from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.pages import WAIT_MS, Visitors, chromium
from tests.support.servers import ServerProcess

expect.set_options(timeout=WAIT_MS)


def pytest_collection_modifyitems(items):
    # The browser outlives a test, so the tests share its event loop.
    for item in items:
        if pytest_asyncio.is_async_test(item) and item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A server that the tests share. One that kills it starts a `ServerProcess` of its own."""
    with ServerProcess(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser):
    """Opens links, each in a browser context of its own. A script error on any page fails the test."""
    visitors = Visitors(browser)
    yield visitors
    await visitors.leave()
    assert visitors.errors == []
