"""A Pairs board as text and as SVG."""

from collections.abc import Sequence
from html import escape

from parlour.core import svg
from parlour.pairs.cards import HIDDEN, REMOVED, layout

_BACK_COLOUR = "#2f5d8c"
_GAP_COLOUR = "#e6dfd0"
_FACE_COLOUR = "#ffffff"


def as_text(cards: Sequence[str]) -> list[str]:
    """Draw a board as text, with each row's first card number.

    :param cards: the board as it lies.
    :return: one line for each row.
    """
    _, columns = layout(len(cards))
    width, margin = max(map(len, cards)), len(str(len(cards)))
    return [
        f"{start:>{margin}} | "
        + " ".join(card.rjust(width) for card in cards[start : start + columns])
        for start in range(0, len(cards), columns)
    ]


def as_svg(captions: Sequence[str], cards: Sequence[str]) -> str:
    """Draw a board as a picture; a hidden card shows its number.

    :param captions: lines of text for the top.
    :param cards: the board as it lies.
    :return: an SVG document.
    """
    rows, columns = layout(len(cards))
    shapes = []
    for number, card in enumerate(cards):
        if card == HIDDEN:
            look = _BACK_COLOUR, f'<text y="5" fill="#cfe0f2">{number}</text>'
        elif card == REMOVED:
            look = _GAP_COLOUR, ""
        else:
            look = _FACE_COLOUR, f'<text y="5">{escape(card)}</text>'
        shapes.append(svg.square(*divmod(number, columns), *look))
    return svg.picture(captions, shapes, rows, columns)
