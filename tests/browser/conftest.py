import pytest

from tests.browser.visitor import CHROMIUM


@pytest.fixture(autouse=True)
def chromium():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
