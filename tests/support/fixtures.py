"""One server for the tests that leave it unharmed, and a browser."""

import pytest
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.screens import Screen
from tests.support.server import UNLIMITED, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    # Only the name counts here; the port is not known until it starts.
    name = ["--public-url", f"http://{chromium.HOME_NAME}"]
    with Server(
        tmp_path_factory.mktemp("tables"), *UNLIMITED, *name
    ) as running:
        yield running


# Playwright holds this thread's event loop, which other modules need.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def screen(browser, server):
    """Return a maker of devices, each with a browser context of its own."""
    made = []

    def make(phone=False, url=None, **options):
        url = url or f"http://{chromium.HOME_NAME}:{server.port}/"
        made.append(Screen(browser, url, phone, **options))
        return made[-1]

    yield make
    for device in made:
        device.page.context.close()
    assert [fault for device in made for fault in device.faults] == []
