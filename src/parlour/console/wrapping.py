"""Measuring and wrapping text that may hold colours and wide characters."""

import re
from collections.abc import Iterable, Iterator

_STYLE = re.compile(r"\x1b\[[0-9;]*m")
# A phrase ends at a comma, a full stop or a gap between columns.
_PHRASE_END = re.compile(r"(?<=[,.])(?= )|(?<=\S)(?=  )")
_WORD = re.compile(r" *[^ ]+")
_INDENT = "  "


def width(text: str) -> int:
    """Return how many of a terminal's columns `text` takes."""
    # Only a terminal gets here, so a piped game is spared the import.
    from rich.cells import cell_len

    return cell_len(_STYLE.sub("", text))


def wrap(lines: Iterable[str], room: int) -> list[str]:
    """Break the lines that are wider than `room`; no word is ever split."""
    wrapped = []
    for line in lines:
        wrapped.append("")
        for piece in _pieces(line, room - len(_INDENT)):
            if wrapped[-1] and width(wrapped[-1] + piece) > room:
                wrapped.append(_INDENT + piece.lstrip())
            else:
                wrapped[-1] += piece
    return wrapped


def _pieces(line: str, room: int) -> Iterator[str]:
    """Yield each phrase whole if it fits, and else word by word."""
    for phrase in _PHRASE_END.split(line):
        if width(phrase.lstrip()) <= room:
            yield phrase
        else:
            yield from _WORD.findall(phrase)
