"""A visit to the site: three people at one tablet, whose tabs come and go."""

import tempfile
from contextlib import closing, suppress
from pathlib import Path

from playwright.sync_api import Error as BrowserError

from tests.support.screens import Screen, new_tab
from tests.support.site import StaticHost, wait_until_kept
from tests.support.site_store import StoreCopy
from tests.support.walk import entry_errands, table_errands
from tests.support.walk.checks import Finding, Kind
from tests.support.walk.device import Device
from tests.support.walk.people import ANN
from tests.support.walk.truth import Truth
from tests.support.walk.visit import ERRANDS, Visit

_CALLS = Path(__file__).with_name("calls.js")
_BETWEEN_DEVICES = (
    table_errands.play_apart,
    table_errands.type_a_name_to_join,
    table_errands.move_a_seat,
    table_errands.leave_from_the_home_page,
    entry_errands.set_a_deck_for_a_pupil,
)


class _NoNetwork:
    """The site's calls cross no network, so there is nothing to restore."""

    is_cut = False

    def restore(self):
        pass

    close = restore


class SiteTablet(Device):
    """Its mishaps are a host that stops, and tabs that open and close."""

    def _connect(self, context):
        self.network, self._host = _NoNetwork(), self.visit.host
        self._earlier_tabs = []
        context.add_init_script(path=_CALLS)
        return Screen(context.new_page(), self._host.url, phone=True)

    def _is_awaiting(self):
        with suppress(BrowserError):
            return self.page.evaluate("calls.size") or super()._is_awaiting()
        return True

    def reload(self):
        self.random.choice([super().reload, self._add_tab, self._reopen])()

    def cut(self, seconds=None):
        """Stop the host, or start it again."""
        if self._host.is_running:
            wait_until_kept(self.page)
            self._host.stop()
            self.visit.step(self, "loses the host")
        else:
            self._host.start()
            self.visit.step(self, "finds the host again")

    def lose_answer(self):
        """Close the oldest tab, which is likely the one that runs the app."""
        if self._earlier_tabs:
            self._earlier_tabs.pop(0).close()
            self.visit.step(self, "closes an earlier tab")

    def _add_tab(self):
        self.look()
        self._earlier_tabs.append(self.page)
        self._go_on_in_a_new_tab("goes on in another tab")

    def _reopen(self):
        self.look()
        self.page.close()
        self._go_on_in_a_new_tab("closes the tab, and opens it again")

    def _go_on_in_a_new_tab(self, words):
        old = self.page
        self._watch(Screen(old.context.new_page(), self._host.url, phone=True))
        self.page.set_viewport_size(old.viewport_size)
        self.holder.reloads()
        self._requests.clear()
        self.page.goto(old.url)
        self.visit.step(self, words)


class SiteVisit(Visit):
    """Its truth is what the browser has stored, and not what the app says."""

    has_server = False
    errands = (
        *(errand for errand in ERRANDS if errand not in _BETWEEN_DEVICES),
        entry_errands.play_one_s_own_deck,
    )

    def _equip(self, browser, site_folder):
        self.host = self.enter_context(StaticHost(site_folder))
        folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        copy = self.enter_context(closing(StoreCopy(folder)))
        options = {"service_workers": "allow", "proxy": self.host.proxy}
        reader = new_tab(browser, phone=True, **options)
        copy.follow(reader, self.host)
        self.truth = self.enter_context(closing(Truth(folder, copy.pull)))
        tablet = SiteTablet(self, reader.context, "tablet", ANN)
        self.tablet = self.phone = self.enter_context(closing(tablet))

    def _begin(self):
        """The tablet is new, and its people name themselves as they come."""

    def check(self):
        super().check()
        if self.host.strays:
            raise Finding(Kind.STRAY, self.host.strays[0])
