"""Reading the files in packaging/."""

import re

from tests.support.docs import ROOT

PACKAGING = ROOT / "packaging"


def unit_values(unit, key):
    """Return each value that a systemd unit gives to `key`."""
    text = (PACKAGING / unit).read_text()
    return re.findall(rf"^{key}=(.*)", text, re.MULTILINE)


def without_comments(name):
    """Return a file's text, with each continued line made whole."""
    text = (PACKAGING / name).read_text().replace("\\\n", " ")
    return re.sub(r"^\s*#.*\n", "", text, flags=re.MULTILINE)
