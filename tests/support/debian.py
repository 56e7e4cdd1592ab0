"""Installs the Debian packages that a check needs, where that is allowed.

Run as a program, it installs Chromium. It needs only the standard library, so
that it can do so while pip is still at work.
"""

import os
import shutil
import subprocess

# Chromium's engine with no windows, on which the tests take far less work.
SHELL = "chromium-headless-shell"


def install(*packages):
    """Try to install them. Only root can, so the caller looks afterwards."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    adding = ["install", "-y", "--no-install-recommends", *packages]
    for arguments in (["update"], adding):
        subprocess.run(["apt-get", *arguments], env=quiet, check=False)


if __name__ == "__main__" and not (
    os.environ.get("PARLOUR_CHROMIUM") or shutil.which(SHELL)
):
    install(SHELL, "fonts-liberation")
