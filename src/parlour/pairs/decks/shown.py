"""What a screen is told of a game's deck."""

from parlour.core.protocols import Json
from parlour.pairs.decks.deck import to_json
from parlour.pairs.game import Game, View


def shown_deck(game: Game, view: View | None) -> Json | None:
    """Describe a game's deck, and give away no more than a view does.

    :param game: the game.
    :param view: what the screen shows; None if nothing is secret any more.
    :return: the deck with `sides` and `won`, or None for a game without one.
    """
    if game.dealt is None:
        return None
    sides: list[int | None] = list(game.dealt.sides)
    if view is not None:
        up = {c for seen in view.history if seen.faces for c in seen.move.cards}
        sides = [side if n in up else None for n, side in enumerate(sides)]
    won: list[list[str]] = [[] for _ in game.players]
    for seen in reversed(game.log):
        if seen.points:
            won[seen.seat].append(seen.faces[0])
    return to_json(game.dealt.deck) | {"sides": sides, "won": won}
