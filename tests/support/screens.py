"""A person at a browser: by touch on a phone, or by keys at a desk."""

import re
import time
from functools import cached_property
from importlib.resources import files

from playwright.sync_api import expect

from tests.support.server import PATIENCE

PHONE = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
}
DESK = {"viewport": {"width": 1100, "height": 700}}
UPRIGHT = PHONE["viewport"]
SIDEWAYS = {"width": 640, "height": 360}
TV = {"width": 1920, "height": 1080}
CLOSE_IN = "Tap near a spot to close in."
_MOST_TABS = 200
PRESS_MS = 120
BETWEEN_TAPS_MS = 100
DOUBLE_TAP_MS = 500
# Stores players and their links, the first being active, and tells the page.
_HOLD_SEATS = """([code, holders]) => {
    const key = name => `parlour.1.${name}${location.pathname}`;
    const read = name => JSON.parse(localStorage[key(name)] ?? '[]');
    const add = (name, ...first) =>
        localStorage[key(name)] = JSON.stringify([...first, ...read(name)]);
    add('players', ...holders.map(({ player }) => player));
    for (const { player, token } of holders) {
        add(`links.${player.token}`, { code, token, at: Date.now() / 1000 });
        if (holders.length > 1) add(`shared.${player.token}`, code);
    }
    dispatchEvent(new StorageEvent('storage'));
}"""
expect.set_options(timeout=60_000)


def new_tab(browser, phone, **options):
    """Return the one tab of a new browser context.

    A service worker would fetch every file of the page, so a test that wants
    one passes `service_workers="allow"`, and opens the page at 127.0.0.1.
    """
    usual = {"reduced_motion": "reduce", "service_workers": "block"}
    usual |= PHONE if phone else DESK
    return browser.new_context(**usual | options).new_page()


class Screen:
    def __init__(self, page, url, phone):
        self.page, self.url, self.phone, self.faults = page, url, phone, []
        self._last_flipped = None
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", self._note_error)
        page.on("console", self._note_policy_breach)

    def stop_watching(self):
        """Note no more faults."""
        self.page.remove_listener("pageerror", self._note_error)
        self.page.remove_listener("console", self._note_policy_breach)

    def _note_error(self, error):
        self.faults.append(str(error))

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, fragment=""):
        self.page.goto(f"{self.url}#{fragment}")
        return self

    @property
    def is_site(self):
        """Whether the page that is open is the site that has no server."""
        return self("meta[name=parlour-site]").count() > 0

    def run(self, script, argument=None):
        """Run a script, whose "./static/" means the version that is open."""
        main = self("script[type=module]").evaluate("script => script.src")
        folder = main.removesuffix("app/main.js")
        return self.page.evaluate(script.replace("./static/", folder), argument)

    def sit(self, table, seat):
        """Open a table as a new player, who holds a link to a seat."""
        return self.share(table, [seat])

    def share(self, table, seats):
        """Open a table as new players who pass this device round.

        Their links stay unclaimed, so that the table keeps its version.
        """
        holders = []
        for seat in seats:
            state = table.look(seat)
            name = state["players"][state["seat"] or 0]["name"] or "Host"
            player = {"token": table.server.player(name), "name": name}
            holders.append({"player": player, "token": table.tokens[seat]})
        if not self.page.url.startswith(f"{self.url}#"):
            self.open("players")
        self.page.evaluate(_HOLD_SEATS, [table.code, holders])
        self.open(table.code)
        expect(self("progress")).to_have_count(0)
        expect(self("[data-version], .columns").first).to_be_visible()
        return self

    def code(self):
        """Return the code of the table that is open, once there is one."""
        expect(self.page).to_have_url(re.compile(r"#[0-9A-Z]{8}$"))
        return self.page.url[-8:]

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def shows(self, text):
        found = self.page.get_by_text(text).locator("visible=true")
        expect(found.first).to_be_visible()

    def at_version(self, version):
        expect(self("main")).to_have_attribute("data-version", str(version))

    def has_turn(self):
        expect(self(".banner.called")).to_be_visible()

    def use(self, control):
        """Tap it on a phone; at a desk, reach it by Tab and press Enter."""
        expect(control).to_be_enabled()
        if self.phone:
            control.tap()
        else:
            self.reach(control)
            self.page.keyboard.press("Enter")

    def reach(self, control, key="Tab"):
        """Press `key` until the focus is on `control`."""
        element = control.element_handle()
        for _ in range(_MOST_TABS):
            if element.evaluate("e => e === document.activeElement"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"The keyboard cannot reach {control}.")

    def middle(self, control):
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def settle(self):
        """Wait until nothing moves, and no tap would be taken for a double."""
        expect(self("[data-early]")).to_have_count(0)
        self.page.wait_for_function("() => !document.getAnimations().length")

    def tap_near(self, control, right=0, down=0):
        """Tap so many pixels from the middle of something."""
        self.settle()
        x, y = self.middle(control)
        self.page.touchscreen.tap(x + right, y + down)

    def press(self, control, ms=PRESS_MS):
        """Hold a finger on a control once it is ready, and return where."""
        control.tap(trial=True)
        point = self.middle(control)
        self.press_at(point, ms)
        return point

    def double_tap(self, control, ms=PRESS_MS, gap_ms=BETWEEN_TAPS_MS):
        """Press a control, and then whatever has come to be in its place."""
        point = self.press(control, ms)
        time.sleep(gap_ms / 1000)
        self.press_at(point, ms)

    def press_twice(self, first, second, ms=PRESS_MS, gap_ms=BETWEEN_TAPS_MS):
        """Double-tap two points, at times that a busy machine cannot move."""
        start = time.time()
        for n, (x, y) in enumerate([first, second]):
            down = start + n * (ms + gap_ms) / 1000
            self._touch("touchStart", [{"x": x, "y": y}], down)
            self._touch("touchEnd", [], down + ms / 1000)

    def press_at(self, point, ms=PRESS_MS):
        """Hold a finger on a point of the screen."""
        lift_at = time.monotonic() + ms / 1000
        self.finger_down(point)
        time.sleep(max(0, lift_at - time.monotonic()))
        self.finger_up()

    def finger_down(self, point):
        self._touch("touchStart", [{"x": point[0], "y": point[1]}])

    def finger_up(self):
        self._touch("touchEnd", [])

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def _touch(self, kind, points, at=None):
        event = {"type": kind, "touchPoints": points}
        if at:
            time.sleep(max(0, at - time.time()))
            event["timestamp"] = at
        self._devtools.send("Input.dispatchTouchEvent", event)

    def swipe(self, *fingers):
        """Move each finger from its first point to its second."""
        self.settle()
        for step in range(6):
            part = step / 5
            points = [
                {"x": a + (c - a) * part, "y": b + (d - b) * part, "id": n}
                for n, ((a, b), (c, d)) in enumerate(fingers)
            ]
            self._touch("touchMove" if step else "touchStart", points)
            self.page.evaluate("new Promise(requestAnimationFrame)")
        self._touch("touchEnd", [])

    def rack(self):
        """Return the Qwirkle tiles on the rack, in order."""
        return self(".slot").evaluate_all("all => all.map(e => e.dataset.tile)")

    def flip(self, card):
        """Turn a card of Pairs."""
        wanted = self(".place").nth(card)
        expect(wanted).to_be_enabled()
        if self.phone:
            expect(self(".area[data-early]")).to_have_count(0)
            # The same card again, so soon, would make a double tap.
            if card == self._last_flipped:
                time.sleep(DOUBLE_TAP_MS / 1000)
            self._last_flipped = card
            return wanted.tap()
        self.reach(self(".place[tabindex='0']"))
        now = self(".place").evaluate_all(
            "all => all.indexOf(document.activeElement)"
        )
        self.reach(wanted, "ArrowRight" if card > now else "ArrowLeft")
        return self.page.keyboard.press("Enter")

    def pick(self, tile):
        """Pick a Qwirkle tile from the rack."""
        free = f".slot[data-tile='{tile}'][aria-pressed='false']:not(.away)"
        slot = self(free).first
        if self.phone:
            return slot.tap()
        place = slot.evaluate("e => [...e.parentNode.children].indexOf(e)")
        return self.page.keyboard.press(str(place + 1))

    def put(self, cell):
        """Put the picked tile on one of the spots that are offered."""
        spot = self(f".target[data-cell='{cell}']")
        if self.phone:
            expect(spot).to_be_attached()
            if self(".advice").text_content() == CLOSE_IN:
                spot.tap()
                expect(self(".advice")).not_to_have_text(CLOSE_IN)
            spot.tap()
        else:
            self.reach(spot, "ArrowRight")
            self.page.keyboard.press("Enter")
        expect(self(f".staged[data-cell='{cell}']")).to_be_attached()

    def guided(self):
        """Wait until the page knows this Qwirkle turn's legal moves."""
        self.has_turn()
        expect(self(".rack[aria-busy='false']")).to_be_visible()

    def play_qwirkle(self, game, move):
        """Play a move that is given in notation."""
        self.guided()
        verb, *parts = move.split()
        if verb == "pass":
            self.use(self.button("Pass"))
            self.use(self.button("Yes, pass"))
        elif verb == "replace":
            self.use(self.button("Swap"))
            for tile in parts:
                self.pick(tile)
            self.use(self.button(f"Swap {len(parts)} tile"))
        else:
            for part in _in_playable_order(game, parts):
                self.pick(part.split("@")[0])
                self.put(part.split("@")[1])
            points = game.view(game.turn).points(move)
            self.use(self.button(f"Play for {points} point"))


def _in_playable_order(game, parts):
    if not game.history or not game.view(None).board:
        return parts
    legal = {frozenset(str(move).split()[1:]) for move in game.legal_moves()}
    order = []
    while rest := [part for part in parts if part not in order]:
        order.append(next(p for p in rest if frozenset([*order, p]) in legal))
    return order


def singles(game):
    moves = [str(move).split() for move in game.legal_moves()]
    return [move[1] for move in moves if len(move) == 2 and "@" in move[1]]


AXE = files("axe_playwright_python") / "axe.min.js"
# The board's own spots take a tap from nearby, which has its own test.
SMALL = """() => [...document.querySelectorAll("a, button, input, select")]
  .filter(control => control.offsetParent && !control.matches(".cell"))
  .map(control => control.closest("label") ?? control)
  .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map(control => control.outerHTML)"""
OVERFLOW = """() => [...document.querySelectorAll("html, .play, .area, dialog")]
  .filter(box => box.scrollWidth > box.clientWidth || (
    box.matches(".play, .area") && box.scrollHeight > box.clientHeight))
  .map(box => box.className || box.tagName)"""
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]}))
  .violations
  .flatMap(found => found.nodes.map(node => `${found.id}: ${node.html}`))"""


def is_accessible(person):
    if not person.page.evaluate("'axe' in window"):
        person.page.evaluate(AXE.read_text(encoding="utf-8"))
    for script in (VIOLATIONS, SMALL, OVERFLOW):
        faults = person.page.evaluate(script)
        assert not faults, faults
