"""Copies of the engine's cache, and the ways in which a file gets damaged."""

import os
import shutil
from types import MappingProxyType

from parlour.qwirkle.bots import preparation
from parlour.qwirkle.engine.jit.cache import Cache, engine_cache


def _cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def _scramble(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


DAMAGE = MappingProxyType(
    {
        "cut": _cut,
        "emptied": lambda path: path.write_bytes(b""),
        "scrambled": _scramble,
        "deleted": os.remove,
    }
)


def full_copy(root):
    """Return a ready cache for programs whose NUMBA_CACHE_DIR is `root`."""
    preparation.prepare()
    original = engine_cache().folder
    return Cache(shutil.copytree(original, root / original.name))


def small_file(cache):
    """Return the code that hard and expert need which is quickest to make."""
    return next(cache.folder.glob("leave_ending-*"))
