import pytest
import pytest_asyncio

from tests.browser.visitor import CHROMIUM, a_browser


@pytest_asyncio.fixture(scope="package", loop_scope="package")
async def browser():
    """One Chromium for all these tests, which must therefore share its event loop."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    async with a_browser() as started:
        yield started
