"""An ending of two players, in which both hands can be deduced, as facts."""

from collections.abc import Sequence
from dataclasses import replace

from parlour.qwirkle.bots.budget import DEFAULT_ROLLOUTS
from parlour.qwirkle.bots.levels import coach
from parlour.qwirkle.bots.option import Option
from parlour.qwirkle.game import View
from parlour.review.findings import Fact
from parlour.review.qwirkle import words
from parlour.review.qwirkle.lines import shown_line, totals
from parlour.review.qwirkle.outcome import Outcome


def ending_facts(
    view: View, played: Option, better: Option, others: Sequence[Fact]
) -> list[Fact]:
    """Return how each move ends the game, after a fact that those bear out."""
    lines = [
        _fact(view, "this move", played),
        _fact(view, "the better move", better),
    ]
    # A reply that best play would decline is no reason.
    borne_out = [f for f in others if any(_opens(f, line) for line in lines)]
    return [*borne_out[:1], *lines]


def own_ending(played: Outcome) -> list[Fact]:
    """Return how one move ends the game."""
    option = coach(DEFAULT_ROLLOUTS).play_out(played.view, played.move)
    return [_fact(played.view, "this move", option)]


def _opens(fact: Fact, line: Fact) -> bool:
    moves = [shown.move for shown in fact.shows]
    return moves == [shown.move for shown in line.shows[: len(moves)]]


def _fact(view: View, which: str, option: Option) -> Fact:
    *shows, last = shown_line(view, option.line)
    own, others = totals(view, option.line)
    ours = view.scores[view.turn] + own
    theirs = view.scores[1 - view.turn] + others
    score = f"{last.text} You finish on {ours}, and they on {theirs}."
    return Fact(
        kind="ending",
        text=f"With {which}, and the expert playing on for both sides, you "
        f"finish {words.standing(ours - theirs)}.",
        move=str(option.move),
        points=ours - theirs,
        shows=[*shows, replace(last, text=score)],
    )
