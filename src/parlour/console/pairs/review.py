"""How a review at the terminal shows the moves of Pairs."""

from parlour.console.pairs.coordinates import locate
from parlour.console.review import Presenter
from parlour.pairs.game import Game
from parlour.pairs.notation import parse_move


def _name_move(game: Game, notation: str) -> str:
    """Name a move by the coordinates that a player would type.

    :param game: the game before the move.
    :param notation: the move.
    :return: `x,y` for each of its cards.
    """
    cards = parse_move(notation).cards
    places = (locate(card, len(game.cards)) for card in cards)
    return " ".join(f"{x},{y}" for x, y in places)


PRESENTER = Presenter(name_move=_name_move)
