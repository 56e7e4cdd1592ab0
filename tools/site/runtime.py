"""Python for the site: Pyodide, the libraries and Parlour, as bytecode."""

import hashlib
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from parlour.server.page_files import read_sources
from tools.site.engine import build_engine
from tools.site.packs import Pack, pack
from tools.site.pruning import pruned

ROOT = Path(__file__).parents[2]
_PYODIDE = ROOT / "node_modules" / "pyodide"
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
)
_STANDARD_LIBRARY = "python_stdlib.zip"
_FOR_PYODIDE = (
    "--only-binary=:all:",
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    # pip would compare the wheels with the Python that runs it.
    "--ignore-requires-python",
    "--no-warn-conflicts",
)
_APP_LIBRARIES = (
    "babel",
    "chardet",
    "confusable-homoglyphs",
    "fastapi",
    "openskill",
    "xlfmt",
)
# The NumPy of constraints.txt has no wheel for Pyodide.
_NUMPY = "numpy==2.6.0"
_CONSTRAINTS = ROOT / "constraints.txt"
# This reads its own source to import late what Pyodide lacks.
_KEPT_AS_SOURCE = ("anyio/__init__.py",)
# An engine's worker answers no request, so it does without these.
_ONLY_FOR_THE_APP = (
    "anyio/",
    "fastapi/",
    "opentelemetry/",
    "parlour/server/",
    "pydantic/v1/",
    "starlette/",
)
# Python's levels of optimising. Parlour's own code runs as it was tested.
_AS_WRITTEN, _WITHOUT_DOCSTRINGS = 0, 2


def build_packs(cache: Path) -> dict[str, list[Pack]]:
    """Return the packs that every Python needs, and those of each worker.

    Other people's code is packed apart, so a new Parlour is a small download.
    """
    own = read_sources(ROOT / "src" / "parlour")
    sources = {f"parlour/{path}": content for path, content in own.items()}
    parlour, server = _split(_compiled(sources, _AS_WRITTEN, cache))
    libraries, http = _split(
        _compiled(_app_wheels(cache), _WITHOUT_DOCSTRINGS, cache)
    )
    numpy = _compiled(_installed([_NUMPY], cache), _WITHOUT_DOCSTRINGS, cache)
    return {
        "python": [
            pack("python", _pyodide(cache)),
            pack("libraries", libraries),
            pack("parlour", parlour),
        ],
        "app": [pack("http", http), pack("server", server)],
        "engine": [pack("numpy", numpy), pack("engine", build_engine(cache))],
    }


def wheels(cache: Path) -> dict[str, bytes]:
    """Return every file of the wheels that the packs are made from."""
    return _app_wheels(cache) | _installed([_NUMPY], cache)


def _app_wheels(cache: Path) -> dict[str, bytes]:
    return _installed([*_APP_LIBRARIES, f"-c{_CONSTRAINTS}"], cache)


def _split(files: dict[str, bytes]) -> tuple[dict[str, bytes], ...]:
    """Return the files for every Python, and those for the app's alone."""
    own = {p: c for p, c in files.items() if p.startswith(_ONLY_FOR_THE_APP)}
    return {p: c for p, c in files.items() if p not in own}, own


def _pyodide(cache: Path) -> dict[str, bytes]:
    files = {name: (_PYODIDE / name).read_bytes() for name in _PYODIDE_FILES}
    with zipfile.ZipFile(_PYODIDE / _STANDARD_LIBRARY) as archive:
        sources = {
            entry.filename: archive.read(entry)
            for entry in archive.infolist()
            if not entry.is_dir()
        }
    # The modules go beside all the others, so Pyodide's own archive is empty.
    files[_STANDARD_LIBRARY] = b""
    runtime = {f"runtime/{name}": content for name, content in files.items()}
    return runtime | _compiled(sources, _WITHOUT_DOCSTRINGS, cache)


def _installed(wanted: Sequence[str], cache: Path) -> dict[str, bytes]:
    folder = cache / _digest(_CONSTRAINTS.read_bytes(), f"{wanted}".encode())
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=cache) as work:
            target = Path(work, "wheels")
            pip = [sys.executable, "-m", "pip", "install", "--quiet"]
            options = ["--disable-pip-version-check", "--no-compile"]
            command = [*pip, *options, *_FOR_PYODIDE, f"-t{target}", *wanted]
            subprocess.run(command, check=True)
            target.rename(folder)
    return read_sources(folder)


def _compiled(
    files: dict[str, bytes], level: int, cache: Path
) -> dict[str, bytes]:
    """Return the files that the site needs, with bytecode for each source."""
    wanted = pruned(files)
    sources = {
        p: c
        for p, c in wanted.items()
        if p.endswith(".py") and p not in _KEPT_AS_SOURCE
    }
    version = (_PYODIDE / "package.json").read_bytes()
    folder = cache / _digest(
        version, f"{level} {[*sources]}".encode(), *sources.values()
    )
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=cache) as work:
            target = Path(work, "code")
            for path, content in sources.items():
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                (target / path).write_bytes(content)
            script = Path(__file__).with_name("compile.mjs")
            subprocess.run(["node", script, target, f"{level}"], check=True)
            for path in sources:
                (target / path).unlink()
            target.rename(folder)
    others = {p: c for p, c in wanted.items() if p not in sources}
    return others | read_sources(folder)


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()
