"""Loading a Python bot from someone's file or module."""

import importlib.util
import pkgutil
import sys
import traceback
from pathlib import Path
from typing import Any

from parlour.core.errors import BadInput
from parlour.core.text import printable, quote

_LONGEST_ERROR = 200


def describe(error: BaseException) -> str:
    """Return an error from someone else's code as one short line."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    return printable(text[:_LONGEST_ERROR])


def load(place: str) -> Any:
    """Return what FILE:NAME or MODULE:NAME names, or raise BadInput."""
    source, _, name = place.rpartition(":")
    try:
        if source.endswith(".py"):
            path = Path(source).expanduser().resolve()
            return getattr(_import_file(path), name)
        return pkgutil.resolve_name(place)
    except (Exception, SystemExit) as error:
        raise BadInput(
            f"The bot {quote(place)} cannot be loaded: {describe(error)}"
            f"{_whereabouts(error, source)}"
        ) from None


def _whereabouts(error: BaseException, source: str) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name == source:
        return f". For a file in this folder, write {printable(source)}.py."
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.name == "<module>":
            return f" ({printable(frame.filename)}, line {frame.lineno})"
    return ""


def _import_file(path: Path) -> Any:
    # Named by its path, so that old/bot.py can meet new/bot.py.
    spec: Any = importlib.util.spec_from_file_location(str(path), path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    spec.loader.exec_module(module)
    return module
