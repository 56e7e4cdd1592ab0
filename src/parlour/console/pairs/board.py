"""Drawing the Pairs board in its frame."""

from collections.abc import Collection, Iterable

from parlour.console.screen import styled
from parlour.core.text import letters
from parlour.pairs import Game
from parlour.pairs.cards import HIDDEN, REMOVED, layout

_FACE_STYLE = "1;38;5;16;48;5;229"
_HIDDEN_STYLE = "38;5;33"
_REMOVED_STYLE = "2"


def draw(game: Game, shown: Collection[int], colour: bool) -> list[str]:
    """Draw the board, with every cell as wide as the widest needs to be.

    :param game: the game.
    :param shown: cards to show face up, besides one that already lies so.
    :param colour: whether to use colour.
    :return: the lines.
    """
    rows, columns = layout(len(game.cards))
    width = max(len(str(columns)), *(len(card.face) for card in game.cards))
    cards = list(game.view(None).cards)
    turned = shown if game.up is None else dict.fromkeys([game.up, *shown])
    legend = []
    for index, number in enumerate(turned):
        cards[number] = game.cards[number].face
        # A deck's texts would not fit, and the faces would tell the pairs.
        if game.dealt:
            cards[number] = letters(index)
            legend.append(f"{letters(index)}: {game.look_of(number)}")
    cells = [_cell(card, width, colour) for card in cards]
    heading = _row("", (f"{x + 1:>{width}}" for x in range(columns)), width)
    body = [
        _row(str(y + 1), cells[y * columns : (y + 1) * columns], width)
        for y in range(rows)
    ]
    frame, rule = "=" * len(heading), "-" * len(heading)
    return [frame, heading, rule, *body, frame, *legend]


def _row(label: str, cells: Iterable[str], width: int) -> str:
    """Frame one row.

    :param label: its number, or nothing.
    :param cells: its cells, already padded.
    :param width: the width of a cell.
    :return: the line.
    """
    return f"| {label:>{width}} | {' '.join(cells)} |"


def _cell(card: str, width: int, colour: bool) -> str:
    """Draw one card.

    :param card: HIDDEN, REMOVED or a face.
    :param width: the width of a cell.
    :param colour: whether to use colour.
    :return: the padded cell.
    """
    styles = {HIDDEN: _HIDDEN_STYLE, REMOVED: _REMOVED_STYLE}
    text = card.rjust(width)
    return styled(text, styles.get(card, _FACE_STYLE)) if colour else text
