"""Playing out an ending of two players, in which both hands can be deduced."""

from typing import NamedTuple

from parlour.qwirkle.bots.levels import coach
from parlour.review.findings import Fact, Shown
from parlour.review.qwirkle import words
from parlour.review.qwirkle.outcome import Outcome

_ROLLOUTS = 2_000
# Two hands, and a pass before each tile, take fewer.
_MOST_MOVES = 26


class _Line(NamedTuple):
    shows: list[Shown]
    lead: int


def ending_facts(played: Outcome, better: Outcome) -> list[Fact]:
    """Return how each move ends the game, if `played` ends it worse."""
    view = played.view
    if len(view.scores) != 2 or view.bag_size:
        return []
    ours, theirs = _play_out(played), _play_out(better)
    if ours is None or theirs is None or theirs.lead <= ours.lead:
        return []
    return [_fact("this move", ours), _fact("the better move", theirs)]


def own_ending(played: Outcome) -> list[Fact]:
    """Return how one move ends the game, if that can be played out."""
    line = _play_out(played)
    return [_fact("this move", line)] if line else []


def _fact(which: str, line: _Line) -> Fact:
    return Fact(
        kind="ending",
        text=f"With {which}, and the expert playing on for both sides, you "
        f"finish {words.standing(line.lead)}.",
        move=line.shows[0].move,
        points=line.lead,
        shows=line.shows,
    )


def _play_out(outcome: Outcome) -> _Line | None:
    game, move, shows = outcome.view.sample(0), outcome.move, []
    me = game.turn
    for _ in range(_MOST_MOVES):
        own, points = game.turn == me, game.view(game.turn).points(move)
        text = f"{'You' if own else 'They'} {words.deed(move, points)}."
        shows.append(Shown(str(move), own, text))
        game = game.play(move)
        if game.is_over:
            return _Line(shows, game.scores[me] - game.scores[1 - me])
        move = coach(_ROLLOUTS).solve(game.view(game.turn))
    return None
