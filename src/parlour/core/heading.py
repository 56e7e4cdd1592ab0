"""The lines that head any game when it is printed or drawn."""

from parlour.core.protocols import Game
from parlour.core.words import Listed


def heading(game: Game) -> list[str]:
    """Return the state of `game` and its scores, a line each."""
    winners = [game.names[seat] for seat in game.winners]
    if not winners:
        state = f"{game.names[game.turn]} to move"
    else:
        state = f"{Listed(winners)} {'won' if len(winners) == 1 else 'drew'}"
    scores = zip(game.names, game.scores, strict=True)
    return [
        f"{game.name.title()}, {game.rules} rules: {state}",
        ", ".join(f"{name} {score}" for name, score in scores),
    ]
