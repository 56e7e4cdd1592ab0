"""How a review at the terminal shows the moves of Pairs."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from parlour.console.pairs.coordinates import locate
from parlour.console.reviews.presenter import Presenter
from parlour.core.words import Listed
from parlour.pairs.cards import HIDDEN, REMOVED
from parlour.pairs.game import Game
from parlour.pairs.notation import parse_move


def _cards(moves: Sequence[str]) -> list[int]:
    """List the cards that some moves turn.

    :param moves: their notation.
    :return: the cards' numbers, from 0.
    """
    return [card for move in moves for card in parse_move(move).cards]


def _name_moves(game: Game, moves: Sequence[str]) -> str:
    """Name cards as the coach numbers them, and as a player would type them.

    :param game: the game before the moves.
    :param moves: their notation.
    :return: text such as '5 (1, 2) and 4 (4, 1)'.
    """
    count = len(game.cards)
    return str(Listed(f"{c + 1} {locate(c, count)}" for c in _cards(moves)))


def _draw(
    game: Game, moves: Sequence[str], later: Sequence[str]
) -> Iterator[Text]:
    """Draw each card's number, and its face if it had been shown.

    :param game: the game before the moves.
    :param moves: those whose cards go in brackets.
    :param later: not used, since no fact of Pairs has moves to follow.
    :return: the lines.
    """
    view, turned = game.view(None), _cards(moves)
    shown = {card for seen in view.history for card in seen.move.cards}
    digits = len(str(len(view.cards)))
    letters = max(len(card.face) for card in game.cards)
    for row in range(view.rows):
        line = Text("  ")
        for card in range(row * view.columns, (row + 1) * view.columns):
            face = game.cards[card].face if card in shown else HIDDEN
            text = f"{card + 1:>{digits}}:{face:<{letters}}"
            if view.cards[card] == REMOVED:
                text = REMOVED.center(len(text))
            if card in turned:
                line.append(f"[{text}]", "bold green")
            else:
                line.append(f" {text} ", "" if card in shown else "dim")
        yield line
    if game.dealt:
        lying = (c for c in shown if view.cards[c] != REMOVED)
        looks = (
            f"{c + 1}: {game.look_of(c)}" for c in sorted({*lying, *turned})
        )
        yield Text(f"  {'; '.join(looks)}")


def _aside(game: Game, moves: Sequence[str]) -> str:
    """Say what a turn showed.

    :param game: the game before the moves.
    :param moves: those that were played.
    :return: text such as 'Turned up: 5:K and 4:D'.
    """
    faces = (f"{c + 1}:{game.cards[c].face}" for c in _cards(moves))
    return f"Turned up: {Listed(faces)}"


PRESENTER = Presenter(
    name_moves=_name_moves,
    draw=_draw,
    aside=_aside,
    legend="7:C means that card 7 was known to be C. A # is a card never seen.",
)
