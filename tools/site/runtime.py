"""Python for the site: Pyodide, the libraries and Parlour, as bytecode."""

import hashlib
import io
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from parlour.server.page_files import read_sources
from tools.site.engine import build_engine
from tools.site.packs import Pack, pack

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
_LEFT_OUT = (
    "/__pycache__/",
    "/tests/",
    "babel/locale-data/",
    "parlour/arena/",
    "parlour/cli/",
    "parlour/console/",
    "parlour/envs/",
    "parlour/web/icons/",
)
# This reads its own source to import late what Pyodide lacks.
_KEPT_AS_SOURCE = ("anyio/__init__.py",)
_UNUSED_KINDS = (".pyi", ".d.ts", ".h", ".a", ".pxd")


def build_packs(cache: Path) -> dict[str, list[Pack]]:
    """Return the packs that every Python needs, and those of each worker."""
    own = read_sources(ROOT / "src" / "parlour")
    parlour = {f"parlour/{path}": content for path, content in own.items()}
    libraries = _installed([*_APP_LIBRARIES, f"-c{_CONSTRAINTS}"], cache)
    numpy = _installed([_NUMPY], cache)
    return {
        "python": [
            pack("python", _pyodide(cache)),
            pack("libraries", _compiled(libraries, cache)),
            pack("parlour", _compiled(parlour, cache)),
        ],
        "app": [],
        "engine": [
            pack("numpy", _compiled(numpy, cache)),
            pack("engine", build_engine(cache)),
        ],
    }


def _pyodide(cache: Path) -> dict[str, bytes]:
    files = {name: (_PYODIDE / name).read_bytes() for name in _PYODIDE_FILES}
    with zipfile.ZipFile(_PYODIDE / _STANDARD_LIBRARY) as archive:
        sources = {
            entry.filename: archive.read(entry)
            for entry in archive.infolist()
            if not entry.is_dir()
        }
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        for path, content in sorted(_compiled(sources, cache).items()):
            archive.writestr(zipfile.ZipInfo(path), content)
    files[_STANDARD_LIBRARY] = stored.getvalue()
    return {f"pyodide/{name}": content for name, content in files.items()}


def _installed(wanted: Sequence[str], cache: Path) -> dict[str, bytes]:
    folder = cache / _digest(_CONSTRAINTS.read_bytes(), f"{wanted}".encode())
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=cache) as work:
            target = Path(work, "wheels")
            pip = [sys.executable, "-m", "pip", "install", "--quiet"]
            options = ["--disable-pip-version-check", "--no-compile"]
            command = [*pip, *options, *_FOR_PYODIDE, f"-t{target}", *wanted]
            subprocess.run(command, check=True)
            shutil.rmtree(target / "bin", ignore_errors=True)
            target.rename(folder)
    return read_sources(folder)


def _compiled(files: dict[str, bytes], cache: Path) -> dict[str, bytes]:
    """Return the files that the site needs, with bytecode for each source."""
    wanted = {
        path: content
        for path, content in sorted(files.items())
        if not path.endswith(_UNUSED_KINDS)
        and not any(part in path for part in _LEFT_OUT)
    }
    sources = {
        p: c
        for p, c in wanted.items()
        if p.endswith(".py") and p not in _KEPT_AS_SOURCE
    }
    version = (_PYODIDE / "package.json").read_bytes()
    folder = cache / _digest(
        version, f"{[*sources]}".encode(), *sources.values()
    )
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=cache) as work:
            target = Path(work, "code")
            for path, content in sources.items():
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                (target / path).write_bytes(content)
            script = Path(__file__).with_name("compile.mjs")
            subprocess.run(["node", script, target], check=True)
            for path in sources:
                (target / path).unlink()
            target.rename(folder)
    others = {p: c for p, c in wanted.items() if p not in sources}
    return others | read_sources(folder)


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()
