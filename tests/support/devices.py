"""Browser tabs that pass from one test to the next, wiped in between.

A new tab loads a hundred modules, which is more work than most tests do. One
that has had the page open still holds them, compiled.
"""

from unittest.mock import Mock

from tests.support.screens import DESK, PHONE, Screen, new_tab

# What these do to a tab cannot be undone, so the tab is then thrown away.
_LASTING_CALLS = (
    "add_init_script",
    "expose_binding",
    "expose_function",
    "on",
    "once",
    "route_web_socket",
    "set_extra_http_headers",
)
_CLOCK_CALLS = ("install", "pause_at", "set_fixed_time", "set_system_time")
_CONTEXT_CALLS = ("grant_permissions", "route")
_MEDIA = {"color_scheme": "light", "reduced_motion": "reduce"}
_CLEAR_STORAGE = "localStorage.clear(); sessionStorage.clear()"


class Devices:
    """Lends screens, each with storage and cookies that start empty.

    They reach the server through `network`, if there is one.
    """

    def __init__(self, browser, url, network=None):
        self._browser, self._url = browser, url
        self._usual = {"proxy": network.proxy} if network else {}
        self._idle = {True: [], False: []}
        self._spies = {}

    def lend(
        self, phone=False, url=None, unused=False, network=None, **options
    ):
        """Return a screen. `options` are those of a browser context.

        An `unused` one has none of the page's files yet. One that is
        given a `network` goes through that alone.
        """
        if network:
            options["proxy"] = network.proxy
        if unused or url or not options.keys() <= {"viewport", *_MEDIA}:
            tab = new_tab(self._browser, phone, **self._usual | options)
            return Screen(tab, url or self._url, phone)
        idle = self._idle[phone]
        if not idle:
            idle.append(new_tab(self._browser, phone, **self._usual))
        tab = idle.pop()
        usual = (PHONE if phone else DESK)["viewport"]
        tab.set_viewport_size(options.pop("viewport", usual))
        tab.emulate_media(**_MEDIA | options)
        screen = Screen(tab, self._url, phone)
        self._spies[screen] = _spy(tab, _LASTING_CALLS) + spy_on_context(tab)
        return screen

    def take_back(self, screen):
        """Wipe a screen's tab for the next test, or else close it."""
        tab, spies = screen.page, self._spies.pop(screen, None)
        is_sound = spies and not any(spy.called for spy in spies)
        if is_sound and tab.context.pages == [tab]:
            screen.stop_watching()
            self._wipe(tab)
            self._idle[screen.phone].append(tab)
        else:
            tab.context.close()

    def _wipe(self, tab):
        tab.context.set_offline(False)
        # Leaving the page first keeps it from storing anything afterwards.
        tab.goto(f"{self._url}static/icon.svg")
        tab.unroute_all(behavior="ignoreErrors")
        tab.evaluate(_CLEAR_STORAGE)
        tab.context.clear_cookies()
        session = tab.context.new_cdp_session(tab)
        session.send("Page.resetNavigationHistory")
        session.detach()


def spy_on_context(tab):
    """Return a spy on each call that changes a tab's context for good."""
    return [
        *_spy(tab.context, _LASTING_CALLS + _CONTEXT_CALLS),
        *_spy(tab.clock, _CLOCK_CALLS),
    ]


def _spy(target, names):
    """Return a new spy on each of an object's methods of these names."""
    for name in names:
        method = getattr(type(target), name).__get__(target)
        setattr(target, name, Mock(wraps=method))
    return [getattr(target, name) for name in names]
