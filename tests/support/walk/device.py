"""A touch screen on a bad network, and the steps that people take on it."""

import re
import time
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Error as BrowserError

from tests.support.network import Loss, Network
from tests.support.screens import SIDEWAYS, UPRIGHT
from tests.support.walk.checks import Finding, Kind, check_sight
from tests.support.walk.people import TABLE_ADDRESS, Holder, person_called

_EYES = Path(__file__).with_name("eyes.js")
_PRESS_MS = (80, 140)
_BETWEEN_TAPS_MS = (40, 160)
_CUT_SECONDS = (0.5, 3)
_DOUBLE_TAP_SHARE = 0.3
# The page sends a failed write again within this time.
_RESEND_SECONDS = 2
_GLANCE_MS = 60
# How long a person looks for something that may rightly not be there.
_SEARCH_SECONDS = 4
# Chromium's own words for a cut, and for a refusal that the page expects.
_EXPECTED_ERROR = re.compile(
    r"Failed to load resource: (net::|.* status of 4)|WebSocket connection to"
)


class Astray(Exception):
    """An errand cannot go on, though the page has done nothing wrong."""


@dataclass
class Sight:
    address: str = ""
    heading: str = ""
    curtain: str = ""
    rack: list = field(default_factory=list)
    player: str = ""

    @property
    def playing(self):
        """Whom the page says is playing, if it says so."""
        return person_called(self.player.partition("Playing as ")[2])


@dataclass
class Control:
    label: str
    kind: str
    value: str
    marks: list
    tile: str
    is_ready: bool
    is_on: bool
    section: str
    curtain: str
    dialog: str
    index: int = 0
    # The labels and values in its form, at the moment of a press.
    fields: dict = field(default_factory=dict)


class Device:
    """Each step is told to `visit`, which checks what came of it."""

    def __init__(self, visit, devices, name, person):
        self.visit, self.name, self.holder = visit, name, Holder(person)
        self.random = visit.random
        self.sight, self.controls, self.dialog = Sight(), [], ""
        # The controls that have taken a press, the latest last.
        self.pressed = []
        self._errors, self._requests, self._cut_ends = [], set(), 0
        self._resent_by = 0
        self._watch(self._connect(devices))
        self.screen.open()

    def _connect(self, devices):
        self.network = Network()
        return devices.lend(phone=True, network=self.network)

    def _watch(self, screen):
        self.screen, self.page = screen, screen.page
        self.page.add_init_script(path=_EYES)
        self.page.on("pageerror", lambda error: self._errors.append(error))
        self.page.on("console", self._note_message)
        self.page.on("filechooser", lambda _: None)
        self.page.on("request", lambda request: self._requests.add(request))
        for end in ("requestfinished", "requestfailed"):
            self.page.on(end, lambda request: self._requests.discard(request))
        self.page.on("requestfailed", self._note_failure)

    def close(self):
        self.page.context.close()
        self.network.close()

    def _note_message(self, message):
        if message.type == "error" and not _EXPECTED_ERROR.match(message.text):
            self._errors.append(message.text)

    def _note_failure(self, request):
        if request.method == "POST":
            self._resent_by = time.monotonic() + _RESEND_SECONDS

    @property
    def table(self):
        """The truth of the table that is open, or None."""
        address = self.sight.address
        tables = self.visit.truth.tables
        return TABLE_ADDRESS.match(address) and tables.get(address)

    def look(self):
        """Read the screen, and check all that it has shown since last time."""
        if self.network.is_cut and time.monotonic() > self._cut_ends:
            self.network.restore()
        try:
            seen = self.page.evaluate("eyes.look()")
        except BrowserError:
            # The page is loading itself anew.
            self.controls = []
            return
        self.sight, self.dialog = Sight(**seen["sight"]), seen["dialog"]
        self.controls = [
            Control(**control, index=index)
            for index, control in enumerate(seen["controls"])
        ]
        self.visit.truth.read()
        for event in seen["events"]:
            if "press" in event:
                self.pressed.append(Control(**event["press"]))
                self.holder.presses(self.pressed[-1])
            else:
                self._see(Sight(**event["sight"]))
        if self._errors:
            raise Finding(Kind.CONSOLE, self._errors[0])
        # On a home screen, there is no Back button to return by.
        for label in seen["ways_out"]:
            raise Finding(Kind.STUCK, f"{label!r} leads out of the page")

    def _see(self, sight):
        self.holder.sees(sight)
        self.visit.note_screen(self, sight)
        check_sight(sight, self.holder, self.visit.truth)

    def showing(self, label):
        """Return the controls whose labels begin with a pattern."""
        return [each for each in self.controls if re.match(label, each.label)]

    def ready(self, label="", mark=None):
        """Return those of them that would take a press just now."""
        return [
            control
            for control in self.showing(label)
            if control.is_ready and (mark is None or mark in control.marks)
        ]

    def wait(self, condition, seconds=_SEARCH_SECONDS):
        """Return the first true value of `condition()`, or None in the end.

        Only time in which the network is whole and idle is counted in full.
        """
        started = idle_since = time.monotonic()
        while True:
            self.look()
            if found := condition():
                return found
            now = time.monotonic()
            if self._is_awaiting():
                idle_since = min(now, started + self.visit.patience)
            if now - idle_since >= seconds:
                return None
            self.page.wait_for_timeout(_GLANCE_MS)

    def _is_awaiting(self):
        return self.network.is_cut or self._requests

    def insist(self, condition, kind, words):
        """Wait long for what must come, and else report a finding."""
        if found := self.wait(condition, self.visit.patience):
            return found
        raise Finding(kind, words)

    def rest(self):
        """Wait until the network is whole, and the page has its answers."""
        self.network.restore()
        self.wait(lambda: time.monotonic() > self._resent_by, _RESEND_SECONDS)
        self.wait(lambda: False, seconds=0.3)

    def touch(self, control, twice=None):
        """Press a control of the last look; say whether it took the press."""
        point = self.page.evaluate("index => eyes.aim(index)", control.index)
        if not point:
            self.page.wait_for_timeout(_GLANCE_MS)
            return False
        if twice is None:
            twice = self.random.random() < _DOUBLE_TAP_SHARE
        before = len(self.pressed)
        self.screen.press_at(point, self.random.randint(*_PRESS_MS))
        if twice:
            time.sleep(self.random.randint(*_BETWEEN_TAPS_MS) / 1000)
            self.screen.press_at(point, self.random.randint(*_PRESS_MS))
        verb = "double-taps" if twice else "presses"
        self.visit.step(self, f"{verb} {control.label!r}")
        return len(self.pressed) > before

    def enter(self, control, text):
        """Type into a field of the last look, or choose from its list."""
        field = self.page.evaluate_handle(
            "index => eyes.control(index)", control.index
        ).as_element()
        try:
            if control.kind == "select-one":
                options = field.query_selector_all("option")
                text = text or self.random.choice(options).get_attribute(
                    "value"
                )
                field.select_option(text, timeout=_SEARCH_SECONDS * 1000)
            else:
                field.fill(text, timeout=_SEARCH_SECONDS * 1000)
        except BrowserError as error:
            raise Astray(f"{control.label!r} went away") from error
        self.visit.step(self, f"enters {text!r} as {control.label!r}")

    def open(self, address):
        """Follow a link, or a bookmark."""
        self.page.evaluate("address => location.hash = address", address)
        self.visit.step(self, f"opens #{address}")

    def go_back(self):
        # One step further would leave Parlour.
        if self.page.evaluate("history.length") > 2:
            self.look()
            self.rest()
            self.page.go_back()
            if not self.page.url.startswith(self.screen.url):
                self.page.go_forward()
            self.visit.step(self, "goes Back")

    def reload(self):
        # With no network, a reload shows the browser's page and not Parlour.
        self.network.restore()
        self.look()
        self.holder.reloads()
        self.page.reload()
        self._requests.clear()
        self.visit.step(self, "reloads")

    def turn(self):
        is_upright = self.page.viewport_size == UPRIGHT
        self.page.set_viewport_size(SIDEWAYS if is_upright else UPRIGHT)
        self.visit.step(self, "turns the screen")

    def cut(self, seconds=None):
        seconds = seconds or self.random.uniform(*_CUT_SECONDS)
        self._cut_ends = time.monotonic() + seconds
        self.network.cut()
        self.visit.step(self, f"loses the network for {seconds:.1f} s")

    def lose_answer(self):
        # Silence costs the walk the page's whole timeout, so it is rare.
        (loss,) = self.random.choices(list(Loss), weights=(6, 3, 1))
        self.network.lose_answer(by=loss)
        self.visit.step(self, f"will lose an answer by {loss.name.lower()}")
