"""Many files as one download, which the page's `browser/python.js` unpacks."""

import gzip
import hashlib
import json
from collections.abc import Mapping
from typing import NamedTuple

_HASH_DIGITS = 12


class Pack(NamedTuple):
    """A download, and its path from the site's address."""

    path: str
    content: bytes


def pack(name: str, files: Mapping[str, bytes]) -> Pack:
    """Pack files under a path that changes only when they do.

    A static host may compress nothing, so the pack is compressed already. Its
    name does not end in .gz, which some hosts would expand on the way.
    """
    paths = sorted(files)
    sizes = json.dumps([[path, len(files[path])] for path in paths])
    whole = b"".join([f"{sizes}\n".encode(), *(files[p] for p in paths)])
    digest = hashlib.sha256(whole).hexdigest()[:_HASH_DIGITS]
    return Pack(f"static/{digest}/{name}.pack", gzip.compress(whole, mtime=0))
