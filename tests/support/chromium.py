"""Finds Chromium, or installs it: `python -m tests.support.chromium`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import debian
from tests.support.server import HOME_NAME

_UNWANTED_FEATURES = (
    # Playwright turns these off, but only the last such flag counts.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "ThirdPartyStoragePartitioning",
    # These make a new frame for each load, and pass each of the page's
    # modules between threads. A page cannot tell, and it is a tenth more work.
    "BackgroundResourceFetch",
    "ConsumeCodeCacheOffThread",
    "RenderDocument",
    "ScriptStreaming",
)
FLAGS = [
    # Every other name fails to resolve, so nothing can leave this machine.
    f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    # Fewer processes pass fewer messages, which is a tenth less work.
    "--in-process-gpu",
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
]
_NAMES = ("chromium", "chromium-browser", "google-chrome")


def find(playwright):
    """Return the path of a Chromium, or None."""
    paths = [
        os.environ.get("PARLOUR_CHROMIUM"),
        shutil.which(debian.SHELL),
        playwright.chromium.executable_path,
        *map(shutil.which, _NAMES),
    ]
    return next((path for path in paths if path and Path(path).exists()), None)


def ensure(playwright):
    """Return the path of a Chromium, installing one if there is none."""
    if find(playwright) is None:
        debian.install("chromium", "fonts-liberation")
    if find(playwright) is None:
        download = [sys.executable, "-m", "playwright", "install", "chromium"]
        subprocess.run(download, check=False)
    if path := find(playwright):
        return path
    raise RuntimeError(
        "The page's tests need Chromium, and it could not be installed. "
        "Install it, or set PARLOUR_CHROMIUM to its path."
    )


def launch(playwright):
    """Start a headless Chromium that can reach loopback alone."""
    path = ensure(playwright)
    return playwright.chromium.launch(executable_path=path, args=FLAGS)


if __name__ == "__main__":
    with sync_playwright() as driver:
        print(f"Chromium: {ensure(driver)}")
