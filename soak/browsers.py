"""Plays a move of each game, and opens a review, in Firefox and in WebKit."""

import tempfile
from argparse import ArgumentParser
from pathlib import Path

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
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
)

_BROWSERS = {"Firefox": webdrivers.firefox, "WebKit": webdrivers.webkit}
_WINDOW = (500, 800)
_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.05
_CARD = ".place:nth-child({})[aria-disabled=false]"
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
                version = driver.capabilities["browserVersion"]
            print(f"{name} {version} played both games and showed a review.")


if __name__ == "__main__":
    main()
