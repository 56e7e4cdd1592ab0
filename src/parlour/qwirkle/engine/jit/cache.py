"""The folder of compiled code, which is checked before it is trusted.

Nothing here imports Numba, so asking what the folder holds is quick.
"""

import contextlib
import functools
import hashlib
import os
import shutil
import sys
import time
from importlib import metadata
from pathlib import Path

import platformdirs
from llvmlite import binding as llvm

from parlour.qwirkle.engine.jit.uses import Use

_ENGINE = Path(__file__).parents[1]
# The engine compiles constants from these modules beside it into its code.
_OTHER_SOURCES = ("rules.py", "tiles.py")
# Each of these changes the code that Numba makes.
_SETTINGS = (
    "NUMBA_BOUNDSCHECK",
    "NUMBA_CPU_FEATURES",
    "NUMBA_CPU_NAME",
    "NUMBA_ENABLE_AVX",
)
_NAME_DIGITS = 16
_FOLDER_PATTERN = "engine-" + "[0-9a-f]" * _NAME_DIGITS
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEPT_SECONDS = 30 * 24 * 60 * 60


class Cache:
    """A file for each compiled function, and an index of them for each use.

    Each file begins with a checksum of the rest, and counts as missing if
    that is wrong. Failing to write is no error: it only costs a compile.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # A process compiles a function only once, so it keeps the result in
        # case the file is lost while it runs.
        self._loaded: dict[str, bytes] = {}

    def load(self, name: str) -> bytes | None:
        """Return a function's code, unless it is missing or damaged."""
        code = self._read(name)
        if code is not None:
            self._loaded[name] = code
        return code

    def save(self, name: str, code: bytes) -> None:
        """Store a function's code."""
        self._loaded[name] = code
        self._write(name, code)

    def holds(self, use: Use) -> bool:
        """Say whether all the code of `use` is there, and intact."""
        index = self._read(_index_name(use))
        if index is None:
            return False
        names = index.decode().split()
        return all(self._read(name) is not None for name in names)

    def write_index(self, use: Use) -> None:
        """Record that the code which this process has is enough for `use`."""
        loaded = self._loaded.copy()
        for name, code in loaded.items():
            if self._read(name) is None:
                self._write(name, code)
        self._write(_index_name(use), "\n".join(loaded).encode())

    def make_folder(self) -> bool:
        """Create the folder if need be; say whether it can be written."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            return False
        return os.access(self.folder, os.W_OK)

    def mark_used(self) -> None:
        """Keep other versions of the engine from removing this folder."""
        with contextlib.suppress(OSError):
            os.utime(self.folder)

    def remove_unused_folders(self) -> None:
        """Remove the folders of other versions, once a month has passed."""
        for other in self.folder.parent.glob(_FOLDER_PATTERN):
            with contextlib.suppress(OSError):
                idle = time.time() - other.stat().st_mtime
                if other != self.folder and idle > _KEPT_SECONDS:
                    shutil.rmtree(other)

    def _read(self, name: str) -> bytes | None:
        try:
            data = (self.folder / name).read_bytes()
        except OSError:
            return None
        checksum, content = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        return content if checksum == _checksum(name, content) else None

    def _write(self, name: str, content: bytes) -> None:
        # A write that is cut short, or read too early, fails its checksum.
        if self.make_folder():
            with contextlib.suppress(OSError):
                path = self.folder / name
                path.unlink(missing_ok=True)
                path.write_bytes(_checksum(name, content) + content)


@functools.cache
def engine_cache() -> Cache:
    """Return the cache for this version of the engine, on this processor."""
    digest = hashlib.sha256()
    others = [_ENGINE.with_name(name) for name in _OTHER_SOURCES]
    for source in [*sorted(_ENGINE.rglob("*.py")), *others]:
        digest.update(source.read_bytes())
    versions = (sys.version, metadata.version("numba"))
    settings = [os.environ.get(name) for name in _SETTINGS]
    digest.update(ascii((_ENGINE, versions, settings, _processor())).encode())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir(
        "parlour", appauthor=False
    )
    return Cache(Path(root) / f"engine-{digest.hexdigest()[:_NAME_DIGITS]}")


def _processor() -> tuple[str, str, str]:
    """Return what Numba compiles for, unless a setting says otherwise."""
    features = ""
    # LLVM cannot list the features of every processor.
    with contextlib.suppress(RuntimeError):
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _index_name(use: Use) -> str:
    return f"{use}.nbi"


def _checksum(name: str, content: bytes) -> bytes:
    # With the name included, one file cannot pass for another.
    return hashlib.sha256(name.encode() + content).digest()
