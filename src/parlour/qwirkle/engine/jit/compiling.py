"""How engine functions are compiled, and where the result is cached."""

import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

F = TypeVar("F", bound=Callable[..., Any])
# Without Numba's runtime, code that allocates does not even compile.
_OPTIONS = (
    ("_nrt", False),
    ("error_model", "numpy"),
    ("no_cfunc_wrapper", True),
)


def _cache_folder() -> Path | None:
    # Numba notices edits only to a function's own file, so the folder is
    # named after everything that can end up in the machine code.
    digest = hashlib.sha256()
    here = Path(__file__).parents[1]
    for source in [*sorted(here.rglob("*.py")), here.with_name("rules.py")]:
        digest.update(source.read_bytes())
    setting = (here, sys.version, numba.__version__, numba.config.BOUNDSCHECK)
    digest.update(ascii(setting).encode())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir(
        "parlour", appauthor=False
    )
    folder = Path(root) / f"engine-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


CACHE_FOLDER = _cache_folder()


def _compiler(function: Callable[..., Any], **options: Any) -> Any:
    compiled = numba.njit(**dict(_OPTIONS), **options)(function)
    lookup = compiled.get_call_template
    # Otherwise each constant argument compiles the function once more.
    compiled.get_call_template = lambda args, keywords: lookup(
        tuple(map(numba.types.unliteral, args)), keywords
    )
    return compiled


def kernel(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(
        F, _compiler(function, no_cpython_wrapper=True, forceinline=False)
    )


def inlined(function: F) -> F:
    """Compile a small, hot kernel into each of its callers."""
    return cast(
        F, _compiler(function, no_cpython_wrapper=True, forceinline=True)
    )


def spliced(function: F) -> F:
    """Paste a kernel into its one caller, which saves compiling time.

    Numba optimises a function's callees again with it, at every level.
    """
    return cast(F, _compiler(function, inline="always"))


def exported(function: F) -> F:
    """Compile a function that Python calls: cached, and free of the GIL."""
    compiled = _compiler(function, nogil=True, forceinline=False)
    if CACHE_FOLDER:
        # The setting is read only now, and the host program may have its own.
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(CACHE_FOLDER)
        try:
            compiled.enable_caching()
        finally:
            numba.config.CACHE_DIR = theirs
    return cast(F, compiled)
