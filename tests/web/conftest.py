"""A browser for the page's tests, and screens in it."""

from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.devices import Devices
from tests.support.network import Network
from tests.support.server import HOME_NAME
from tests.support.site import StaticHost
from tests.support.site_device import NoNetwork, SiteDevice


# Playwright holds this thread's event loop, which other folders' tests need.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="package")
def site_device(browser, site_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    with (
        StaticHost(site_folder) as host,
        SiteDevice(browser, host, folder) as device,
    ):
        yield device


@pytest.fixture(scope="package")
def server(request, pytestconfig):
    """Return the shared server, or with `--site` the site's own app."""
    is_site = pytestconfig.getoption("site")
    return request.getfixturevalue("site_device" if is_site else "server")


@pytest.fixture(scope="package")
def devices(browser, server, pytestconfig):
    if pytestconfig.getoption("site"):
        yield server
        return
    url = f"http://{HOME_NAME}:{server.port}/"
    if round_trip_ms := pytestconfig.getoption("round_trip"):
        with closing(Network(round_trip_ms)) as shared:
            yield Devices(browser, url, shared)
    else:
        yield Devices(browser, url)


@pytest.fixture
def network(pytestconfig):
    """Return a network for one screen: `screen(network=network)`."""
    if pytestconfig.getoption("site"):
        yield NoNetwork()
        return
    with closing(Network(pytestconfig.getoption("round_trip"))) as own:
        yield own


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
