"""Kills the browser in a game, a review and a sheet, with the host stopped.

After each kill, all that the site showed as played must be there again.
"""

import random
import re
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Playwright, expect, sync_playwright

from parlour import catalog
from parlour.core.protocols import Game
from soak.options import count_and_seed
from tests.support import chromium
from tests.support.people import link
from tests.support.screens import PHONE, Screen
from tests.support.server import PATIENCE, Table, good_move, until
from tests.support.sheets import enter_turn, scores
from tests.support.site import StaticHost, built_site, wait_until_kept
from tests.support.site_store import StoreCopy

_KILLS_IN_EACH = 4
# A game for two has more turns than this for each player.
_EARLY_TURNS = 15
_LONGEST_MOMENT_SECONDS = 0.2
_STATE = """async code => (await import("./static/net/client.js"))
    .get("tables/{code}", { code })"""


class Phone:
    """A browser whose profile outlasts it. `folder` has its stored tables."""

    def __init__(self, playwright: Playwright, host: StaticHost, work: Path):
        self._playwright, self._host = playwright, host
        self._profile = work / "profile"
        self._copy = StoreCopy(work)
        self.kills = 0
        self._start()

    @property
    def folder(self) -> Path:
        """A copy of what the browser has stored by now."""
        return self._copy.pull()

    def _start(self) -> None:
        context = self._playwright.chromium.launch_persistent_context(
            self._profile,
            executable_path=chromium.ensure(self._playwright),
            args=chromium.FLAGS,
            reduced_motion="reduce",
            **PHONE,
        )
        self._copy.follow(context.pages[0], self._host)
        self.screen = Screen(context.new_page(), self._host.url, phone=True)
        self.screen.open()

    def kill(self) -> None:
        """End all of the browser as `kill -9` does, and open the home page."""
        flag = f"--user-data-dir={self._profile}"
        doomed = set()
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if flag in child.cmdline():
                    doomed |= {child, *child.children(recursive=True)}
        assert doomed
        # Stopped first, no process can save anything on seeing another die.
        for act in (psutil.Process.suspend, psutil.Process.kill):
            for process in doomed:
                with suppress(psutil.NoSuchProcess):
                    act(process)
        assert not self.screen.faults, self.screen.faults
        self.kills += 1
        self._start()

    def close(self) -> None:
        """End the browser in the usual way."""
        self.screen.page.context.close()
        self._copy.close()


def _version(screen: Screen) -> int:
    return int(str(screen("main[data-version]").get_attribute("data-version")))


def _play_level_12(phone: Phone, chance: random.Random, kills: int) -> Game:
    screen = phone.screen.open("new/qwirkle")
    screen.page.get_by_label("Your name").fill("Ann")
    screen.page.get_by_label("Seat 2", exact=True).select_option("12")
    screen.use(screen.button("Start the game"))
    table = Table(phone, screen.code())
    doomed, turn = chance.sample(range(_EARLY_TURNS), kills), 0
    while not (game := until(lambda: _awaiting_ann(table))).is_over:
        version = len(game.history) + 1
        phone.screen.at_version(version)
        move = good_move(game)
        phone.screen.play_qwirkle(game, move)
        if turn in doomed:
            # The kill comes as the move is stored, or as the expert thinks.
            time.sleep(chance.uniform(0, _LONGEST_MOMENT_SECONDS))
            _kill_at_the_table(phone, table)
        else:
            expect(phone.screen(f"[data-version='{version}']")).to_be_hidden()
        turn += 1
    expect(phone.screen("dialog")).to_contain_text(re.compile("wins|draw"))
    expect(phone.screen(".score")).to_have_text([*map(str, game.scores)])
    state = phone.screen.run(_STATE, table.code)
    assert state["stand_ins"] == [], "The expert did not make all its moves."
    return game


def _awaiting_ann(table: Table) -> Game | None:
    game = table.truth()
    return game if game and (game.is_over or game.turn == 0) else None


def _kill_at_the_table(phone: Phone, table: Table) -> None:
    before = table.truth().history
    shown = _version(phone.screen)
    phone.kill()
    after = table.truth().history
    assert after[: len(before)] == before
    assert len(after) + 1 >= shown, "A move was shown and is not stored."
    # The player must have outlasted the kill too, to find the game and play.
    phone.screen.use(phone.screen(f"a[href='#{table.code}']").first)
    until(lambda: _version(phone.screen) >= shown)


def _review(phone: Phone) -> None:
    phone.screen.use(phone.screen.button("Review the game"))
    under_way = phone.screen.page.get_by_text(re.compile("Going over.* [1-9]"))
    expect(under_way).to_be_visible(timeout=PATIENCE * 1000)
    address = phone.screen.page.url.partition("#")[2]
    summaries = []
    # The second kill shows that the finished review is stored as well.
    for _ in range(2):
        phone.kill()
        summary = phone.screen.open(address)(".summary")
        summary.first.wait_for()
        summaries.append(summary.all_text_contents())
    assert "Good turns" in summaries[0][0]
    assert summaries[0] == summaries[1]
    phone.screen.use(phone.screen.button("Next turn"))
    expect(phone.screen("h1")).to_contain_text("Turn 1 of")


def _keep_a_sheet(
    phone: Phone, game: Game, chance: random.Random, kills: int
) -> None:
    screen = phone.screen.open()
    screen.use(link(screen, "Keep score"))
    screen.page.get_by_label("Tiles").check()
    screen.use(screen.button("Start the sheet"))
    screen.at_version(0)
    address = screen.page.url.partition("#")[2]
    positions = list(catalog.replay(game))
    first = positions[0].turn
    doomed = chance.sample(range(len(game.history) - 1), kills)
    for number, step in enumerate(game.history):
        enter_turn(phone.screen, positions[number].position.board, step.move)
        after = positions[number + 1].scores
        totals = *after[first:], *after[:first]
        scores(phone.screen, *totals)
        if number in doomed:
            phone.kill()
            phone.screen.use(phone.screen(f"a[href='#{address}']").first)
            scores(phone.screen, *totals)
        phone.screen.at_version(number + 1)


def main() -> None:
    """Visit the site once, stop its host, and do all three."""
    kills, seed = count_and_seed(__doc__, _KILLS_IN_EACH)
    chance = random.Random(seed)
    with (
        StaticHost(built_site()) as host,
        tempfile.TemporaryDirectory() as work,
        sync_playwright() as playwright,
        closing(Phone(playwright, host, Path(work))) as phone,
    ):
        wait_until_kept(phone.screen.page)
        host.stop()
        game = _play_level_12(phone, chance, kills)
        print(f"Level 12: {len(game.history)} moves, {phone.kills} kills.")
        _review(phone)
        print(f"Its review: whole, after {phone.kills} kills in all.")
        _keep_a_sheet(phone, game, chance, kills)
        print(f"Its sheet in tiles: whole, after {phone.kills} kills in all.")
        assert not phone.screen.faults, phone.screen.faults


if __name__ == "__main__":
    main()
