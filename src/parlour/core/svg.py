"""The frame of a picture of a game, for notebooks."""

from collections.abc import Iterable, Sequence

CELL = 40
PAPER = "#f6f1e7"
_MARGIN = 8
_LINE_HEIGHT = 20
_LETTER_WIDTH = 9


def picture(
    captions: Sequence[str], shapes: Iterable[str], rows: int, columns: int
) -> str:
    """Return an SVG of `captions` above `shapes`, which fill a grid."""
    top = _LINE_HEIGHT * len(captions) + 2 * _MARGIN
    text_width = _LETTER_WIDTH * max(map(len, captions))
    width = max(columns * CELL, text_width) + 2 * _MARGIN
    height = top + rows * CELL + _MARGIN
    head = "".join(
        text(words, x=_MARGIN, y=_LINE_HEIGHT * line)
        for line, words in enumerate(captions, 1)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}" role="img" '
        'font-family="sans-serif" font-size="14">'
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>{head}'
        f'<g transform="translate({_MARGIN} {top})">{"".join(shapes)}</g></svg>'
    )


def text(words: str, **attributes: object) -> str:
    """Return `words`, escaped, as an element with `attributes`."""
    # Imported late, since its table of entities slows a console's start.
    from html import escape

    settings = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<text{settings}>{escape(words)}</text>"


def square(row: int, column: int, fill: str, inside: str = "") -> str:
    """Return a rounded square; `inside` is drawn round its centre, 0,0."""
    x, y = column * CELL + CELL // 2, row * CELL + CELL // 2
    return (
        f'<g transform="translate({x} {y})" text-anchor="middle">'
        f'<rect x="-19" y="-19" width="38" height="38" rx="5" fill="{fill}"/>'
        f"{inside}</g>"
    )
