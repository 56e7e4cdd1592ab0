"""Two invited people play a whole game of Qwirkle by alerts, behind https.

The server is private, and starts on a store of the last release. Each person
closes the page after every move, and comes back by the address in a real
notification. The server is killed on the way, just after a move.

It needs `caddy` and a full `chromium` on PATH. The push service is a mock on
loopback, and Chromium's DevTools protocol stands in for its last hop.
"""

import json
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Playwright, expect, sync_playwright

from parlour.storage.database import FILE_NAME
from tests.support import chromium
from tests.support.caddy import Caddy, free_port
from tests.support.people import link, take_seat
from tests.support.push import Browser, PushService
from tests.support.screens import PHONE, Screen
from tests.support.server import (
    FROZEN,
    HOME_NAME,
    Server,
    Table,
    good_move,
    parlour,
    until,
)

MOST_SECONDS = 15
KILLED_AFTER_MOVES = 5
APPEARING_MS = 1_500
_SHOWN = """async () => (await registration.getNotifications())
    .map(({title, data}) => ({title, data}))"""


class Person:
    """Someone with a phone of their own, whose browser keeps running."""

    def __init__(
        self, playwright: Playwright, folder: Path, url: str, push: PushService
    ):
        self.name, self._url = folder.name, url
        # A context that is not persistent is private, and has no notifications.
        self.context = playwright.chromium.launch_persistent_context(
            folder,
            executable_path=shutil.which("chromium"),
            args=[*chromium.FLAGS, "--ignore-certificate-errors"],
            permissions=["notifications"],
            reduced_motion="reduce",
            **PHONE,
        )
        self.subscription = Browser(push).stand_in_for(self.context)
        self._devtools = self.context.new_cdp_session(self.context.pages[0])
        self._workers: list[dict] = []
        self._devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda news: self._workers.extend(news["registrations"]),
        )
        self._devtools.send("ServiceWorker.enable")

    def open(self, address: str) -> Screen:
        """Open an address in a new tab."""
        self.screen = Screen(self.context.new_page(), self._url, phone=True)
        self.screen.page.goto(address)
        return self.screen

    def close(self) -> None:
        """Close the tab, which must have met no fault."""
        assert self.screen.faults == []
        self.screen.page.close()

    def join(self, invitation: str) -> Screen:
        """Accept an invitation, and turn alerts on."""
        screen = self.open(invitation)
        screen.page.get_by_label("Your name").fill(self.name)
        screen.use(screen.button("Accept the invitation"))
        screen.use(link(screen, f"Playing as {self.name}"))
        screen.page.get_by_role("switch", name="Turn alerts").tap()
        screen.shows("This device tells you")
        expect(screen("[aria-busy='true']")).to_have_count(0)
        return screen.open()

    def come_back(self, title: str) -> Screen:
        """Wait for the next alert, show it, and open what it leads to."""
        alert = json.dumps(self.subscription.next_alert())
        delivery = {
            "origin": self._url,
            "registrationId": self._workers[-1]["registrationId"],
            "data": alert,
        }
        self._devtools.send("ServiceWorker.deliverPushMessage", delivery)
        # Chromium forgets a notification that is listed while it is appearing.
        self.context.pages[0].wait_for_timeout(APPEARING_MS)
        (shown,) = until(self._notifications)
        assert shown["title"] == title, shown
        screen = self.open(shown["data"])
        # Looking at the table takes its alert away.
        until(lambda: not self._notifications())
        return screen

    def _notifications(self) -> list[dict]:
        return self.context.service_workers[-1].evaluate(_SHOWN)


def seat_both(server: Server, ann: Person, ben: Person) -> Table:
    """Have the owner invite one, who invites the other to a table."""
    printed = parlour("invite", "--data-dir", server.folder).stdout
    host = ann.join(printed.split()[0])
    host.use(link(host, "Invite someone"))
    host.use(host.button("Make an invitation"))
    guest = ben.join(host("input[readonly]").input_value())
    host.open("new/qwirkle").use(host.button("Open the table"))
    table = Table(server, host.code())
    ann.close()
    take_seat(guest.open(table.code), ben.name)
    guest.at_version(table.look()["version"])
    if table.truth().turn == 0:
        ben.close()
        ann.come_back("Your turn at Qwirkle")
    return table


def play(server: Server, table: Table, people: list[Person]) -> list[float]:
    """Play to the end, and return how long each alert took to be sent."""
    delays = []
    while not (game := table.truth()).is_over:
        mover, other = people[game.turn], people[1 - game.turn]
        version = table.look()["version"]
        mover.screen.play_qwirkle(game, good_move(game))
        played_at = time.time()
        mover.screen.at_version(version + 1)
        mover.close()
        if len(game.history) == KILLED_AFTER_MOVES:
            server.kill()
            server.start()
        if table.truth().is_over:
            other.come_back("Your game of Qwirkle is over").shows("Rematch")
        else:
            other.come_back("Your turn at Qwirkle")
        print(".", end="", flush=True)
        delays.append(other.subscription.posts[-1].at - played_at)
    return delays


def check_released_game(server: Server, push: PushService) -> None:
    """A game from before the upgrade plays on, with alerts."""
    known = json.loads((FROZEN / "table-11.json").read_bytes())
    table = Table(server, known["playing"], [known["ann"], known["ben"]])
    game = table.truth()
    device = Browser(push).subscribe(server, table.tokens[1 - game.turn])
    assert table.move(game.turn, good_move(game), request_id="new").is_success
    assert device.next_alert()["code"] == table.code


def main() -> None:
    """Play the game, and fail if an alert is missing, extra or late."""
    if not (shutil.which("caddy") and shutil.which("chromium")):
        print("Skipped: this needs caddy and chromium on PATH.")
        return
    url = f"https://{HOME_NAME}:{free_port()}"
    with ExitStack() as stack:
        use = stack.enter_context
        folder = Path(use(tempfile.TemporaryDirectory()))
        (folder / "data").mkdir()
        shutil.copy(FROZEN / "table-11.db", folder / "data" / FILE_NAME)
        push, playwright = use(PushService()), use(sync_playwright())
        flags = "--private", "--public-url", url, "--push-service", push.origin
        server = use(Server(folder / "data", *flags))
        use(Caddy(folder / "caddy", url, server.port))
        people = [
            Person(playwright, folder / name, f"{url}/", push)
            for name in ("Cora", "Dev")
        ]
        for person in people:
            stack.callback(person.context.close)
        delays = play(server, seat_both(server, *people), people)
        check_released_game(server, push)
        sent = sum(len(person.subscription.posts) for person in people)
    print(
        f"\n{len(delays)} moves and {sent} alerts. From a move to its alert: "
        f"median {statistics.median(delays):.1f} s, "
        f"{min(delays):.1f} to {max(delays):.1f} s (target {MOST_SECONDS})"
    )
    # Whoever starts may have had one alert more.
    sys.exit(max(delays) >= MOST_SECONDS or sent > len(delays) + 1)


if __name__ == "__main__":
    main()
