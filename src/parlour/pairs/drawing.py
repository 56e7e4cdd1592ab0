"""A Pairs board as text and as SVG."""

from collections.abc import Sequence

from parlour.core import svg
from parlour.pairs.cards import HIDDEN, REMOVED, layout

# A card's colour, and that of the writing on it.
_BACK = "#2f5d8c", "#cfe0f2"
_FACE = "#ffffff", "#1d1d22"
_GAP_COLOUR = "#e6dfd0"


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


def look(number: int, card: str) -> tuple[str, str, str]:
    """Say how a picture shows a card that is on the board.

    :param number: the card's number.
    :param card: HIDDEN or a face.
    :return: its colour, the colour of its writing, and the writing.
    """
    return (*_BACK, str(number)) if card == HIDDEN else (*_FACE, card)


def as_svg(captions: Sequence[str], cards: Sequence[str]) -> str:
    """Draw a board as a picture; a hidden card shows its number.

    :param captions: lines of text for the top.
    :param cards: the board as it lies.
    :return: an SVG document.
    """
    rows, columns = layout(len(cards))
    shapes = []
    for number, card in enumerate(cards):
        fill, inside = _GAP_COLOUR, ""
        if card != REMOVED:
            fill, ink, writing = look(number, card)
            inside = svg.text(writing, y=5, fill=ink)
        shapes.append(svg.square(*divmod(number, columns), fill, inside))
    return svg.picture(captions, shapes, rows, columns)
