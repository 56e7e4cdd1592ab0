"""Plays in Firefox and in WebKit, on a server and on the site.

On a server it is a move of each game, and a review. On the site it is a whole
game against level 12 and its review, with the host stopped.
"""

import itertools
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from parlour.core.record import Record
from parlour.core.words import ENGLISH
from parlour.review.library import report_on
from parlour.services.reviews.standalone_page import standalone_page
from tests.support import webdrivers
from tests.support.reviews import missed_pair
from tests.support.server import (
    UNLIMITED,
    Server,
    Table,
    good_move,
    next_pair,
    until,
)
from tests.support.site import StaticHost, built_site

_BROWSERS = {"Firefox": webdrivers.firefox, "WebKit": webdrivers.webkit}
_WINDOW = (500, 800)
_PATIENCE_SECONDS = 240
_POLL_SECONDS = 0.05
_CARD = ".place:nth-child({})[aria-disabled=false]"
_TURNS_BEFORE_A_RELOAD = 5
_TURN_OR_RESULT = (
    "main:has(.banner.called) .rack[aria-busy='false'], dialog:has(.trophy) h2"
)
# A control that has just appeared takes no press yet.
_IS_READY = "return !document.querySelector('[data-early]')"
_IS_STILL = f"{_IS_READY} && document.getAnimations().length === 0"


class Visitor:
    """A person at one browser, who may keep a picture of each screen."""

    def __init__(self, driver: WebDriver, name: str, pictures: Path | None):
        self.driver, self._name, self._pictures = driver, name, pictures

    def find(self, selector: str, text: str = "") -> WebElement:
        """Wait for an element that can be seen and used, and holds `text`."""

        def usable(driver: WebDriver) -> WebElement | None:
            for found in driver.find_elements(By.CSS_SELECTOR, selector):
                ready = found.is_displayed() and found.is_enabled()
                # WebKit's driver gives no `text` for some visible elements.
                if ready and text in str(found.get_property("textContent")):
                    return found if driver.execute_script(_IS_READY) else None
            return None

        return WebDriverWait(
            self.driver,
            _PATIENCE_SECONDS,
            _POLL_SECONDS,
            [StaleElementReferenceException],
        ).until(usable, f"{self._name} never showed {selector} {text}")

    def sit(self, table: Table, seat: int) -> None:
        """Open a seat's link, and wait for its turn."""
        link = f"{table.server.url}/#{table.code}/{table.tokens[seat]}"
        self.driver.get(link)
        self.find("button", "Take the seat").click()
        self.find(".banner.called", "Your turn")

    def reopen(self) -> None:
        """Load the page again. Firefox's `refresh` skips a service worker."""
        address = self.driver.current_url
        self.driver.get("about:blank")
        self.driver.get(address)

    def settle(self) -> None:
        """Wait until nothing moves."""
        WebDriverWait(self.driver, _PATIENCE_SECONDS, _POLL_SECONDS).until(
            lambda driver: driver.execute_script(_IS_STILL)
        )

    def picture(self, screen: str) -> None:
        """Save a screenshot, if they are wanted."""
        if self._pictures:
            self.settle()
            name = f"{self._name.lower()}-{screen}.png"
            self.driver.save_screenshot(self._pictures / name)


def _play_pairs(visitor: Visitor, server: Server) -> None:
    table = server.table(options={"cards": 12})
    visitor.sit(table, 0)
    first, second = next_pair(table.truth())
    visitor.find(_CARD.format(first + 1)).click()
    visitor.find(".place.up")
    visitor.picture("pairs")
    visitor.find(_CARD.format(second + 1)).click()
    visitor.find(".score", "1")
    assert table.truth().scores[0] == 1

    table.play()
    visitor.find("dialog h2", "A wins")
    visitor.picture("result")
    visitor.find("dialog button", "Review the game").click()
    visitor.find(".summary", "Good turns")
    visitor.picture("review")


def _play_qwirkle(visitor: Visitor, server: Server) -> None:
    table = server.table("qwirkle")
    game = table.truth()
    visitor.sit(table, game.turn)
    visitor.find(".rack[aria-busy='false']")
    move = good_move(game)
    for placed in move.split()[1:]:
        tile, cell = placed.split("@")
        visitor.find(f".slot[data-tile='{tile}']:not(.away)").click()
        visitor.settle()
        visitor.find(f".target[data-cell='{cell}']").click()
        visitor.find(f".staged[data-cell='{cell}']")
    visitor.picture("qwirkle")
    visitor.find(".actions .primary", "Play for").click()
    visitor.find(".cell.marked")
    assert table.truth().history == game.play(move).history


def _open_standalone_review(visitor: Visitor, folder: Path) -> None:
    game, file = missed_pair(), folder / "review.html"
    file.write_text(
        standalone_page(Record(game), report_on(game), ENGLISH),
        encoding="utf-8",
    )
    visitor.driver.get(file.as_uri())
    visitor.find("button", "First mistake").click()
    visitor.find("[data-notes~=played]")
    visitor.picture("standalone")


def _play_on_the_site(visitor: Visitor) -> None:
    driver = visitor.driver
    with StaticHost(built_site()) as host:
        driver.get(f"{host.url}#new/qwirkle")
        visitor.find(".site-status", "works with no network")
    assert not host.strays, host.strays
    visitor.reopen()
    visitor.find("input").send_keys("Ann")
    Select(visitor.find("select")).select_by_value("12")
    visitor.find("button", "Start the game").click()
    for turn in itertools.count():
        if turn == _TURNS_BEFORE_A_RELOAD:
            visitor.picture("site-qwirkle")
            visitor.reopen()
        if visitor.find(_TURN_OR_RESULT).tag_name == "h2":
            break
        _play_a_hint(visitor, is_first=turn == 0)
    assert turn > _TURNS_BEFORE_A_RELOAD
    visitor.find("dialog button", "Review the game").click()
    visitor.find(".summary", "Good turns")
    visitor.picture("site-review")


def _play_a_hint(visitor: Visitor, is_first: bool) -> None:
    def version() -> str | None:
        return visitor.find("main").get_attribute("data-version")

    visitor.find("button", "Hint").click()
    if is_first:
        visitor.find("dialog button", "Yes, show me").click()
    visitor.find(".toasts", "Hint:")
    before = version()
    visitor.find(".actions .primary").click()
    until(lambda: version() != before)


def main() -> None:
    """Run both browsers against one server; a missing one is a failure."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    pictures = parser.parse_args().screenshots
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), *UNLIMITED) as server,
    ):
        for name, browser in _BROWSERS.items():
            with browser() as driver:
                driver.set_window_size(*_WINDOW)
                visitor = Visitor(driver, name, pictures)
                driver.get(server.url)
                visitor.find("button", "Play the computer")
                visitor.picture("home")
                _play_pairs(visitor, server)
                _play_qwirkle(visitor, server)
                _open_standalone_review(visitor, Path(folder))
                _play_on_the_site(visitor)
                version = driver.capabilities["browserVersion"]
            print(f"{name} {version} played on a server and on the site.")


if __name__ == "__main__":
    main()
