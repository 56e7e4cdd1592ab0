"""The page's scripts and styles, as text: their comments and their imports."""

import posixpath
import re
from collections.abc import Callable, Iterable

# A comment that begins a line. One further on could be part of a string.
_COMMENT = re.compile(r"^ *(//.*|/\*(?s:.*?)\*/)", re.MULTILINE)
# A module's path in `from "./a.js"`. What a module fetches only when it is
# wanted, by `import()`, is left out.
_IMPORT = re.compile(r'\b(from ?)"(\.[\w./-]+)"')


def without_comments(code: str) -> str:
    """Return code with most comments gone, and each line at its number."""
    return _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), code)


def modules(
    entries: Iterable[str], read: Callable[[str], str]
) -> dict[str, str]:
    """Return some modules and all that they import, by their paths.

    In the code that comes back, each import is by such a path too.
    """
    found: dict[str, str] = {}
    wanted = set(entries)
    while missing := wanted - found.keys():
        name = min(missing)
        found[name], imported = _with_full_paths(name, read(name))
        wanted |= imported
    return found


def _with_full_paths(name: str, code: str) -> tuple[str, set[str]]:
    imported = set()

    def rename(found: re.Match[str]) -> str:
        path = posixpath.normpath(f"{name}/../{found[2]}")
        imported.add(path)
        return f'{found[1]}"{path}"'

    return _IMPORT.sub(rename, without_comments(code)), imported
