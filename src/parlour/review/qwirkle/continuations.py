"""Facts that play a move on: for two rounds, or through a two-player ending."""

from collections.abc import Sequence

from parlour.qwirkle.bots.budget import DEFAULT_ROLLOUTS
from parlour.qwirkle.bots.levels import coach
from parlour.qwirkle.bots.option import Option, Step
from parlour.qwirkle.game import View
from parlour.review.findings import Average, Fact, Shown
from parlour.review.qwirkle.outcome import Outcome

# A smaller difference between two means could be luck.
_CLEAR_POINTS = 1.0


def later_facts(played: Outcome, better: Outcome, lost: float) -> list[Fact]:
    """Say where `lost` points go, and play both moves on to show it."""
    # Imported late, since listing puzzles or reading a report needs no engine.
    from parlour.qwirkle.bots.sequels import sequels

    view = played.view
    ours, theirs = sequels(view, played.move, better.move, lost)
    average = Average(
        gained_now=played.points - better.points,
        forgone=_if_clear(theirs.own - ours.own),
        given=_if_clear(ours.others - theirs.others),
        is_to_the_end=ours.is_to_the_end,
    )
    return [
        _example("costs_later", view, ours.line, average),
        _example("pays_later", view, theirs.line, None),
    ]


def ending_facts(
    view: View, played: Option, better: Option, others: Sequence[Fact]
) -> list[Fact]:
    """Return how each move ends the game, after one of `others` that fits."""
    endings = [_ending(view, played), _ending(view, better)]
    # A reply that best play would decline is no reason.
    fitting = [f for f in others if any(_opens(f, end) for end in endings)]
    return [*fitting[:1], *endings]


def own_ending(played: Outcome) -> list[Fact]:
    """Return how one move ends the game."""
    option = coach(DEFAULT_ROLLOUTS).play_out(played.view, played.move)
    return [_ending(played.view, option)]


def _if_clear(points: float) -> int:
    return round(points) if points >= _CLEAR_POINTS else 0


def _example(
    kind: str, view: View, line: Sequence[Step], average: Average | None
) -> Fact:
    shows = _shows(view, line)
    own = sum(shown.points for shown in shows if shown.own)
    move = shows[0].move
    return Fact(kind=kind, move=move, points=own, shows=shows, average=average)


def _ending(view: View, option: Option) -> Fact:
    shows = _shows(view, option.line)
    lead = view.scores[view.turn] - view.scores[1 - view.turn]
    lead += sum(each.points if each.own else -each.points for each in shows)
    return Fact(kind="ending", move=str(option.move), points=lead, shows=shows)


def _shows(view: View, line: Sequence[Step]) -> list[Shown]:
    return [
        Shown(str(move), index % len(view.scores) == 0, points)
        for index, (move, points) in enumerate(line)
    ]


def _opens(fact: Fact, ending: Fact) -> bool:
    moves = [shown.move for shown in fact.shows]
    return moves == [shown.move for shown in ending.shows[: len(moves)]]
