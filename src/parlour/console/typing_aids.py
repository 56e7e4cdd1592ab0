"""Guessing what a player meant, and completing what they began."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from parlour.core.text import is_printable

_LONGEST_WORD = 20


def split(line: str) -> tuple[str, str]:
    """Return a line's first word in lower case, and the rest as typed."""
    first, rest, *_ = *line.split(maxsplit=1), "", ""
    return first.lower(), rest


def nearest(word: str, words: Iterable[str]) -> str | None:
    """Return the one of `words` that `word` is a slip for, if there is one."""
    # Imported late, as is `glob` below: a piped game starts sooner without.
    from difflib import get_close_matches

    word, known = word.lower()[:_LONGEST_WORD], list(words)
    begun = [each for each in known if word and each.startswith(word)]
    return next(iter(begun or get_close_matches(word, known, n=1)), None)


def completions(before: str, begun: str, words: Iterable[str]) -> list[str]:
    """Return `before` and then each of `words` that starts like `begun`."""
    start = begun.lower()
    return [before + word for word in words if word.lower().startswith(start)]


def command(name: str) -> str:
    """Return what to type for Parlour's command `name`, even off the path."""
    # Imported late, since a piped game starts sooner without it.
    import shlex

    own = shutil.which(name, path=Path(sys.argv[0]).parent)
    found = shutil.which(name)
    if own is None or (found and Path(found).samefile(own)):
        return name
    # The folder that the command was typed in may have been removed since.
    with contextlib.suppress(OSError):
        # A service starts in the root folder, but its log is read elsewhere.
        if Path.cwd() in Path(own).parents[1:-1]:
            own = str(Path(own).relative_to(Path.cwd()))
    return own if os.name == "nt" else shlex.quote(own)


def expand_home(name: str) -> str:
    """Return a file name with the folder `~` spelt out, as a shell would."""
    if name != "~" and not name.startswith(("~/", f"~{os.sep}")):
        return name
    return os.path.expanduser("~") + name[1:]  # noqa: PTH111


def file_names(begun: str) -> list[str]:
    """Return the names that start with `begun`; a folder's ends in a slash."""
    import glob

    if not is_printable(begun):
        return []
    if begun == "~":
        return ["~/"]
    start = expand_home(begun)
    # Path.glob would tidy the part that is already typed.
    found = glob.glob(glob.escape(start) + "*")  # noqa: PTH207
    # Path.is_dir would raise for a name that may not be looked at.
    return [
        begun + name[len(start) :] + "/" * os.path.isdir(name)  # noqa: PTH112
        for name in sorted(found)
        if is_printable(name)
    ]


def complete_file(typed: str) -> list[str]:
    """Return the lines that end a command with the name of a file."""
    begun = split(typed)[1]
    before = typed[: len(typed) - len(begun)]
    return [before + name for name in file_names(begun)]
