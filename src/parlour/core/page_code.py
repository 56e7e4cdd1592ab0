"""The page's scripts and styles, less the comments that no browser needs."""

import re

# A comment that begins a line. One further on could be part of a string.
_COMMENT = re.compile(r"^ *(//.*|/\*(?s:.*?)\*/)", re.MULTILINE)


def without_comments(code: str) -> str:
    """Return code with most comments gone, and each line at its number."""
    return _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), code)
