"""Installs the Debian packages that a check needs, where that is allowed."""

import os
import shutil
import subprocess


def install(*packages):
    """Try to install them. Only root can, so the caller looks afterwards."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    adding = ["install", "-y", "--no-install-recommends", *packages]
    for arguments in (["update"], adding):
        subprocess.run(["apt-get", *arguments], env=quiet, check=False)
