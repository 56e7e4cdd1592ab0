"""A Qwirkle bot of your own, entered in the arena."""

from parlour.arena import play_match


class Thrifty:
    """Scores well, but counts each tile that it spends as half a point."""

    def choose(self, view):
        """Return a move, given all that this seat may know."""
        return max(
            view.legal_moves(),
            key=lambda move: view.points(move) - str(move).count("@") / 2,
        )


if __name__ == "__main__":
    result = play_match("qwirkle", [Thrifty, "easy"], games=10, seed=1)
    for player in result.players:
        print(f"{player.name} won {player.win_rate:.0%}")
