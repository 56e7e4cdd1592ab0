"""The site in place of a server and its devices, for `pytest --site`.

Python takes seconds to start, so one tab runs the app from test to test. A
test's calls to the API go through that tab, and its screen is a second tab.
"""

import re
from base64 import b64decode, b64encode
from functools import partial
from pathlib import Path

import httpx
import pytest

from tests.support.devices import spy_on_context
from tests.support.screens import DESK, PHONE, Screen, new_tab
from tests.support.server import Server, until
from tests.support.site import PATH
from tests.support.site_store import StoreCopy

_ROUTES = Path(__file__).with_name("site_routes.js")
_CONNECT = """async home => {
    const connection = new URL("../browser/connection.js", location.href);
    history.replaceState(null, "", home);
    const index = await (await fetch(home)).text();
    const page = new DOMParser().parseFromString(index, "text/html");
    document.head.append(page.querySelector("meta[name=parlour-site]"));
    window.app = await import(connection);
}"""
_CALL = """async ([method, address, headers, sent]) => {
    const body = new Blob([Uint8Array.fromBase64(sent)]);
    const answer = await app.fetchApi(address, { method, headers, body });
    const content = (await answer.bytes()).toBase64();
    return [answer.status, [...answer.headers], content];
}"""
_IS_RUNNING = """() => app.fetchApi("api/levels", { method: "GET" })
    .then(() => true, () => false)"""
_WIPE = """async () => {
    localStorage.clear();
    const spare = indexedDB.deleteDatabase(`parlour-spare${location.pathname}`);
    await new Promise(resolve => spare.onsuccess = resolve);
}"""
_FOR_OTHER_DEVICES = re.compile(r"^api/classes|/(share|allow-copying|link)$")
_MEDIA = ("color_scheme", "reduced_motion")


def _needs(what):
    pytest.skip(f"It needs {what}.")


class NoNetwork:
    """Stands for the `network` fixture, and skips a test that uses it."""

    def __getattr__(self, name):
        _needs("a network")


class SiteDevice(Server, httpx.BaseTransport):
    """One device with the site. It is both the `server` and the `devices`.

    A test that asks for more than that is skipped when it does.
    """

    is_site = True

    def __init__(self, browser, host, folder):
        self._browser, self._host = browser, host
        self._copy = StoreCopy(folder)
        self.http = httpx.Client(base_url="http://site", transport=self)
        self._keeper = self._options = self._screen = None
        self._spies = []

    def __exit__(self, *_):
        self._copy.close()

    @property
    def url(self):
        _needs("a server's own address")

    port = url

    @property
    def folder(self):
        """The store. What a test writes there reaches the app by a restart."""
        self._catch_up()
        return self._copy.pull()

    def handle_request(self, request):
        address = request.url.raw_path.decode().removeprefix("/")
        if _FOR_OTHER_DEVICES.search(address):
            _needs("a link for other devices")
        self._catch_up()
        sent = b64encode(request.read()).decode()
        status, headers, body = self._keeper.evaluate(
            _CALL, [request.method, address, dict(request.headers), sent]
        )
        return httpx.Response(status, headers=headers, content=b64decode(body))

    def lend(self, phone=False, url=None, network=None, **options):
        """Return the device's screen."""
        if self._screen:
            _needs("a second device")
        if url or options.pop("unused", False):
            _needs("a server's own page")
        viewport = options.pop(
            "viewport", (PHONE if phone else DESK)["viewport"]
        )
        media = {name: options.pop(name) for name in _MEDIA if name in options}
        if options | {"phone": phone} != self._options:
            self._become(options | {"phone": phone})
        self._catch_up()
        tab = self._keeper.context.new_page()
        tab.set_viewport_size(viewport)
        tab.emulate_media(**media)
        self._screen = _Screen(tab, self._host.url, phone, self._catch_up)
        return self._screen

    def take_back(self, screen):
        """Close a test's tabs, and wipe all but the store."""
        self._screen = None
        for tab in self._keeper.context.pages:
            if tab is not self._keeper:
                tab.close()
        self._keeper.evaluate(_WIPE)
        for stray in self._host.strays:
            if not (screen.is_routed and stray.startswith(f"{PATH}api/")):
                screen.faults.append(f"The site asked for {stray}")
        self._host.strays.clear()
        if any(spy.called for spy in self._spies):
            self._become(self._options)
        # A tab that has just closed may have taken the app over.
        until(lambda: self._keeper.evaluate(_IS_RUNNING))

    def _catch_up(self):
        if not self._keeper:
            self._become({"phone": True})
        elif self._copy.is_changed():
            self._start()

    def _become(self, options):
        """Move the store to a new browser context, which has these options."""
        if self._keeper:
            if not self._copy.is_changed():
                self._copy.pull()
            self._keeper.context.close()
        self._options = options
        self._keeper = new_tab(self._browser, proxy=self._host.proxy, **options)
        self._spies = spy_on_context(self._keeper)
        self._keeper.context.set_offline = lambda _: _needs("a network")
        self._copy.follow(self._keeper, self._host)
        self._start()

    def _start(self):
        self._copy.push()
        self._copy.follow(self._keeper, self._host)
        self._keeper.evaluate(_CONNECT, self._host.url)
        until(lambda: self._keeper.evaluate(_IS_RUNNING))


class _Screen(Screen):
    def __init__(self, page, url, phone, before_opening):
        super().__init__(page, url, phone)
        self._before_opening, self.is_routed = before_opening, False
        for name in ("expect_request", "expect_response", "route"):
            setattr(page, name, partial(self._routed, getattr(page, name)))
        page.route_web_socket = lambda *_: _needs("a network")

    def _routed(self, call, *arguments, **options):
        """Show the tab's calls to Playwright from now on, and make `call`."""
        self.is_routed = True
        self.page.add_init_script(path=_ROUTES)
        self.page.evaluate(_ROUTES.read_text("utf-8"))
        return call(*arguments, **options)

    def open(self, fragment=""):
        self._before_opening()
        return super().open(fragment)
