"""A Qwirkle bot that tries its best-scoring moves on many guessed deals."""

from parlour import qwirkle
from parlour.arena import play_match

CANDIDATES = 8
DEALS = 100


class MonteCarlo:
    """Picks the move that leads by most after two more greedy rounds."""

    def choose(self, view):
        """Return a move, given all that this seat may know."""
        sim = qwirkle.Simulator(view, seed=len(view.history))
        leads = dict.fromkeys(sim.moves()[:CANDIDATES].tolist(), 0)
        for _ in range(DEALS):
            # Every candidate meets the same deal, so that luck cancels out.
            sim.redeal()
            for move in leads:
                leads[move] += lead_after(sim, move)
        return sim.notation(max(leads, key=leads.get))


def lead_after(sim, move):
    """Return the mover's lead two rounds after `move`, and undo it all."""
    me, seats, played = sim.turn, len(sim.scores), 1
    sim.play(move)
    while played <= 2 * seats and not sim.is_over:
        sim.play(sim.choose("medium"))
        played += 1
    scores = sim.scores
    for _ in range(played):
        sim.undo()
    return scores[me] - (sum(scores) - scores[me]) / (seats - 1)


if __name__ == "__main__":
    result = play_match("qwirkle", [MonteCarlo, "greedy"], games=20, seed=1)
    for player in result.players:
        print(f"{player.name}: {player.win_rate:.0%}, {player.mean_score:.0f}")
