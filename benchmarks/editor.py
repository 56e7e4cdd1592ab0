"""How quick the editor of decks is, on a slow phone and a slow line.

Chromium runs four times slower than it can. The deck is the largest there is,
with every card full. A key's time is the CPU time of the page's thread.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import Image
from playwright.sync_api import CDPSession, Locator, expect, sync_playwright

from benchmarks.figures import show, spread
from parlour.pairs.decks.deck import MAX_PAIRS, MAX_TEXT
from tests.support import chromium
from tests.support.editor import card, editing
from tests.support.people import arrive
from tests.support.screens import Screen, new_tab
from tests.support.server import Server

SLOWDOWN = 4
TARGET_MS = 100
KEYS = "the quick brown fox jumps over the lazy dog"
BETWEEN_KEYS_MS = 200
LINE = {
    "offline": False,
    "latency": 150,
    "uploadThroughput": 50_000,
    "downloadThroughput": 200_000,
}
PHOTO_PIXELS = (4000, 3000)
GRAIN = 12
PATIENCE_MS = 3_600_000


def busy_ms(devtools: CDPSession) -> float:
    """Return the CPU time that the page's tasks have taken so far."""
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    seconds = {metric["name"]: metric["value"] for metric in metrics}
    return 1000 * float(seconds["TaskDuration"])


def show_typing(devtools: CDPSession, field: Locator, name: str) -> bool:
    """Print the time of a key in a field; say whether it met the target."""
    field.fill("")
    times = []
    for key in KEYS:
        before = busy_ms(devtools)
        field.page.keyboard.type(key)
        field.page.wait_for_timeout(BETWEEN_KEYS_MS)
        times.append(busy_ms(devtools) - before)
    return show(
        f"A key in {name}, ms",
        f"{spread(times, 0)}, worst {max(times):.0f}",
        f"median under {TARGET_MS}",
        median(times) < TARGET_MS,
    )


def write_photos(folder: Path, count: int) -> list[Path]:
    """Write grainy JPEGs as large as a camera's, each a little different."""
    image = Image.effect_noise(PHOTO_PIXELS, GRAIN).convert("RGB")
    paths = []
    for number in range(count):
        image.paste((255, 99, 0), (0, 0, 10 * number + 10, 500))
        # A name with three digits in a row would give no description.
        paths.append(folder / f"photo {number // 10} {number % 10}.jpg")
        image.save(paths[-1], quality=90)
    return paths


def show_photos(phone: Screen, paths: list[Path]) -> None:
    """Print how long photos that are chosen at once take to arrive."""
    start = time.monotonic()
    phone("input[name=photos]").set_input_files(paths)
    expect(phone.button("Save the deck")).to_be_enabled(timeout=PATIENCE_MS)
    expect(phone("h2")).to_have_text(f"{len(paths)} pairs")
    megabytes = paths[0].stat().st_size / 1e6
    seconds = time.monotonic() - start
    print(f"{len(paths)} photos of {megabytes:.1f} MB: {seconds:.0f} s")


def main() -> None:
    """Measure, and exit with 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=30)
    count = parser.parse_args().photos
    pairs = [
        [f"{n} ".ljust(MAX_TEXT, letter) for letter in "aя"]
        for n in range(MAX_PAIRS)
    ]
    with (
        tempfile.TemporaryDirectory() as name,
        Server(Path(name)) as server,
        sync_playwright() as playwright,
    ):
        tab = new_tab(chromium.launch(playwright), phone=True)
        phone = Screen(tab, f"{server.url}/", phone=True)
        devtools = tab.context.new_cdp_session(tab)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        editing(server, phone, server.player("Teacher"), pairs)
        met = show_typing(devtools, card(phone, 2), "a card")
        search = tab.get_by_label("Find a word")
        met &= show_typing(devtools, search, "the search")
        paths = write_photos(Path(name), count)
        arrive(phone, server.player("Photographer")).open("decks/new")
        expect(phone("h2")).to_have_text("0 pairs")
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", LINE)
        show_photos(phone, paths)
    sys.exit(not met)


if __name__ == "__main__":
    main()
