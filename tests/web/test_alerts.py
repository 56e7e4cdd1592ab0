"""Alerts on the page: asking for them, looking, and arriving by one."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.support.people import arrive
from tests.support.push import Browser, PushService
from tests.support.server import UNLIMITED, Server, until
from tests.support.slow_games import between, miss

# The Chromium that has no window cannot show notifications.
ALLOWED = """
    Object.defineProperty(Notification, "permission", {value: "granted"});
    Notification.requestPermission = async () => "granted";
"""
RECORDING = """() => {
    self.shown = [];
    registration.showNotification = async (title, options) =>
        shown.push({title, ...options});
}"""
HIDING = """hidden => {
    Object.defineProperty(
        document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def setting(tmp_path, screen):
    """Yield a game, its second player's phone, and that one's subscription."""
    with (
        PushService() as push,
        Server(tmp_path, *UNLIMITED, "--push-service", push.origin) as server,
    ):
        table = between(server, server.player("Ann"), server.player("Ben"))
        person = screen(True, f"{server.url}/", service_workers="allow")
        context = person.page.context
        context.add_init_script(ALLOWED)
        # A service that is down keeps each alert in the store, to be counted.
        browser = Browser(push, *[503] * 99).stand_in_for(context)
        arrive(person, table.tokens[1]).open(table.code)
        person.use(person.button("Alert me"))
        expect(person.button("Alert me")).to_have_count(0)
        yield table, person, browser


def test_only_a_tab_that_someone_watches_holds_an_alert_back(setting):
    table, person, browser = setting
    server, page = table.server, person.page

    def is_put_off():
        return browser.waiting(server, "due")[0] > time.time() + 60

    def play_round():
        miss(table)
        miss(table)
        person.at_version(table.look()["version"])

    miss(table)
    until(is_put_off)
    page.keyboard.press("Shift")
    until(lambda: not browser.waiting(server))

    said = []
    page.on("request", lambda r: r.url.endswith("/seen") and said.append(r))
    page.evaluate(HIDING, True)
    play_round()
    assert (browser.waiting(server), said) == (["turn"], [])
    page.evaluate(HIDING, False)
    until(lambda: not browser.waiting(server))

    page.evaluate("const now = Date.now; Date.now = () => now() + 600_000")
    play_round()
    assert (browser.waiting(server), len(said)) == (["turn"], 1)


def test_a_tapped_alert_opens_its_table_as_its_player(setting):
    table, person, browser = setting
    server, page = table.server, person.page
    arrive(person, server.player("Cy"))
    miss(table)
    alert = browser.next_alert(server)
    (worker,) = page.context.service_workers
    worker.evaluate(RECORDING)
    worker.evaluate(f"showAlert({json.dumps(alert)})")
    (shown,) = worker.evaluate("shown")
    assert (shown["title"], shown["tag"]) == ("Your turn at Pairs", table.code)
    # Only a real tap may bring a tab to the front.
    worker.evaluate("to => openAddress(to).catch(() => {})", shown["data"])
    person.has_turn()
    assert person.code() == table.code

    person.open("players").use(person.button("Remove from this device"))
    person.use(page.get_by_role("button", name="Remove", exact=True))
    until(lambda: not browser.devices(server))
