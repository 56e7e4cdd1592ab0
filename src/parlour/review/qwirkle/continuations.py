"""The reason for an error that shows only in the turns that follow it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parlour.core.text import counted, listed
from parlour.qwirkle.game import View
from parlour.review.findings import Fact
from parlour.review.qwirkle.lines import shown_line, totals
from parlour.review.qwirkle.outcome import Outcome

if TYPE_CHECKING:
    from parlour.qwirkle.bots.sequels import Sequel

# A smaller difference between two means could be luck.
_CLEAR_POINTS = 1.0


def later_facts(played: Outcome, better: Outcome, lost: float) -> list[Fact]:
    """Say where `lost` points go, and play both moves on to show it."""
    # Imported late, since listing puzzles or reading a report needs no engine.
    from parlour.qwirkle.bots.sequels import sequels

    view = played.view
    ours, theirs = sequels(view, played.move, better.move, lost)
    opening = f"{_cause(view, ours, theirs)} In one example, from this move on,"
    return [
        _fact("costs_later", opening, view, ours),
        _fact("pays_later", "With the better move instead,", view, theirs),
    ]


def _cause(view: View, ours: Sequel, theirs: Sequel) -> str:
    given, forgone = ours.others - theirs.others, theirs.own - ours.own
    losses = []
    if forgone >= _CLEAR_POINTS:
        losses.append(f"you score about {_points(forgone)} less")
    if given >= _CLEAR_POINTS:
        who = "your" if len(view.scores) == 2 else "each"
        losses.append(f"{who} opponent scores about {_points(given)} more")
    if not losses:
        return "The cost comes later."
    span = "turns that are left" if ours.is_to_the_end else "next two rounds"
    later = f"the {span} {listed(losses)} than after the better move."
    if (more := ours.line[0].points - theirs.line[0].points) > 0:
        return f"This scores {more} more now, but in {later}"
    return f"In {later}"


def _points(mean: float) -> str:
    return counted(round(mean), "point")


def _fact(kind: str, opening: str, view: View, sequel: Sequel) -> Fact:
    own, others = totals(view, sequel.line)
    between = " between them" if len(view.scores) > 2 else ""
    return Fact(
        kind=kind,
        text=f"{opening} you score {own} and they score {others}{between}.",
        move=str(sequel.line[0].move),
        points=own,
        shows=shown_line(view, sequel.line),
    )
