"""Walks at random over the whole page, and lists the faults that it finds."""

import itertools
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support import chromium
from tests.support.devices import Devices
from tests.support.fixtures import named_server
from tests.support.server import HOME_NAME
from tests.support.site import built_site
from tests.support.walk.checks import Finding
from tests.support.walk.site_visit import SiteVisit
from tests.support.walk.visit import Visit

# Then the people come back as strangers, on new devices.
_STEPS_A_VISIT = 200


def _flags() -> Namespace:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--screenshots", type=Path, default=Path("build"))
    parser.add_argument(
        "--site", action="store_true", help="walk the site that needs no server"
    )
    parser.add_argument(
        "--verbose", action="store_true", help="print every step"
    )
    return parser.parse_args()


def _walk(new_visit: Callable[[str], Visit], flags: Namespace) -> int:
    """Make visits until the time is up, and return how many found a fault."""
    deadline = time.monotonic() + flags.minutes * 60
    steps, screens, findings = 0, set(), Counter()
    for number in itertools.count(1):
        with new_visit(f"{flags.seed}.{number}") as visit:
            try:
                visit.walk(_STEPS_A_VISIT, flags.screenshots, deadline)
            except Finding as finding:
                findings[finding.kind.value] += 1
                print(f"FOUND {finding}", *finding.__notes__, sep="\n")
        if flags.verbose:
            print(f"Visit {visit.seed}:", *visit.trail, sep="\n")
        sys.stdout.flush()
        steps, screens = steps + visit.steps, screens | visit.screens
        # A page that does not load at all would fail so on every visit.
        if time.monotonic() > deadline or not visit.steps:
            break
    print(f"Seed {flags.seed}: {steps} steps in {number} visits.")
    print(f"Screens: {', '.join(sorted(screens))}.")
    print(f"Findings: {findings.total()}.")
    for kind, count in findings.most_common():
        print(f"{count:4} times {kind}")
    return findings.total()


def _walk_a_server(browser: Browser, flags: Namespace) -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        named_server(Path(folder)) as server,
    ):
        devices = Devices(browser, f"http://{HOME_NAME}:{server.port}/")
        return _walk(partial(Visit, devices, server), flags)


def main() -> None:
    """Walk against a new server, or the site; any finding is a failure."""
    flags = _flags()
    flags.screenshots.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        if flags.site:
            found = _walk(partial(SiteVisit, browser, built_site()), flags)
        else:
            found = _walk_a_server(browser, flags)
    sys.exit(1 if found else 0)


if __name__ == "__main__":
    main()
