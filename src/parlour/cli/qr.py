"""A QR code drawn in a terminal."""

import sys
from itertools import groupby, zip_longest

import segno

from parlour.cli.ansi import enable_ansi
from parlour.console.screen import styled

# Themes recolour the first 16 of the 256 colours, but not these two.
_BLACK = 16
_WHITE = 231


def print_qr(text: str) -> None:
    """Print `text` as a QR code, if standard output can show one."""
    is_unicode = sys.stdout.encoding.lower() == "utf-8"
    if sys.stdout.isatty() and is_unicode and enable_ansi():
        print(draw_qr(text))


def draw_qr(text: str) -> str:
    """Return `text` as a QR code, black on white whatever the theme."""
    rows = [
        [_BLACK if dark else _WHITE for dark in row]
        for row in segno.make_qr(text).matrix_iter()
    ]
    # A character is twice as high as it is wide, so it shows two rows.
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[-1])
    return "\n".join(_line(upper, lower) for upper, lower in pairs)


def _line(upper: list[int], lower: list[int]) -> str:
    runs = []
    for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
        # In some fonts a block leaves gaps, but a background never does.
        character = " " if top == bottom else "\N{LOWER HALF BLOCK}"
        colours = f"48;5;{top};38;5;{bottom}"
        runs.append(styled(character * len(list(run)), colours))
    return "".join(runs)
