"""Firefox and WebKit, headless and quiet, driven by Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.support import debian

# Debian has no geckodriver, so conda-forge's is put here.
_CONDA_PREFIX = Path(__file__).parents[2] / "build" / "geckodriver"
# geckodriver itself turns off updates, telemetry and the other background
# calls. With no name resolved, whatever it misses cannot leave the machine.
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "toolkit.telemetry.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}


class MissingProgram(Exception):
    """A browser or its driver is not there, and could not be installed."""


def _from_debian(package, *names):
    """Return the path of the first of `names`, installing it if need be."""

    def find():
        return next(filter(None, map(shutil.which, names)), None)

    if not find():
        debian.install(package, "fonts-liberation")
    if path := find():
        return path
    raise MissingProgram(
        f"{names[0]} is not on the PATH. On Debian, install {package}."
    )


def _geckodriver():
    def find():
        ours = shutil.which("geckodriver", path=_CONDA_PREFIX / "bin")
        return shutil.which("geckodriver") or ours

    if not find() and shutil.which("micromamba"):
        create = ["micromamba", "create", "--yes", "--prefix", _CONDA_PREFIX]
        wanted = ["--channel", "conda-forge", "geckodriver"]
        subprocess.run([*create, *wanted], check=False)
    if path := find():
        return path
    raise MissingProgram(
        "geckodriver is not on the PATH. Mozilla and conda-forge have it."
    )


@contextmanager
def firefox():
    """Run a headless Firefox."""
    options = webdriver.FirefoxOptions()
    options.binary_location = _from_debian(
        "firefox-esr", "firefox-esr", "firefox"
    )
    options.add_argument("-headless")
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    # Given a driver's path, Selenium fetches nothing and reports nothing.
    service = webdriver.FirefoxService(_geckodriver())
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """Run WebKitGTK's MiniBrowser, which makes no background calls."""
    path = _from_debian("webkit2gtk-driver", "WebKitWebDriver")
    with _virtual_display() as display:
        service = webdriver.WebKitGTKService(
            path, env=os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        )
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


@contextmanager
def _virtual_display():
    """Run an X server with no screen, since MiniBrowser is never headless."""
    command = [_from_debian("xvfb", "Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
