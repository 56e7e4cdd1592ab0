"""The licences of everything that the site carries, for the page to show."""

import json
import re
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from parlour.core.files import PAGE_FOLDER
from parlour.server.page_files import read_sources
from tools.site.runtime import ROOT

# npm's Pyodide comes with no licence for itself or for what is built into it.
_NOTICES = Path(__file__).with_name("notices")
_LICENCE = re.compile(r"(^|/)(licenses/|LICEN[CS]E|COPYING|NOTICE)")


def licences(wheels: Mapping[str, bytes]) -> bytes:
    """Return JSON of each text by its name, given the files of the wheels."""
    texts = {"Parlour": (ROOT / "LICENSE").read_bytes()}
    texts |= sorted(read_sources(_NOTICES).items())
    # Numba compiles parts of its own code into the engine.
    numba = {
        str(file): file.read_binary()
        for file in metadata.files("numba") or ()
        if file.name == "LICENSE"
    }
    files = {**read_sources(PAGE_FOLDER), **wheels, **numba}
    texts |= {p: files[p] for p in sorted(files) if _LICENCE.search(p)}
    return json.dumps({n: text.decode() for n, text in texts.items()}).encode()
