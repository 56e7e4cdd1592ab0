"""A browser for the page's tests, and screens in it."""

import pytest
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.devices import Devices
from tests.support.server import HOME_NAME


# Playwright holds this thread's event loop, which other folders' tests need.
@pytest.fixture(scope="package")
def devices(server):
    with sync_playwright() as playwright:
        url = f"http://{HOME_NAME}:{server.port}/"
        yield Devices(chromium.launch(playwright), url)


@pytest.fixture
def screen(devices):
    """Return a maker of screens, each with a browser context of its own."""
    made = []

    def make(phone=False, url=None, **options):
        made.append(devices.lend(phone, url, **options))
        return made[-1]

    yield make
    for each in made:
        devices.take_back(each)
    assert [fault for each in made for fault in each.faults] == []
