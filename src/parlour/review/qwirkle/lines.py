"""A line of play in words, a move at a time."""

from collections.abc import Sequence

from parlour.qwirkle.bots.option import Step
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Place
from parlour.qwirkle.preview import scored_lines
from parlour.review.findings import Shown
from parlour.review.qwirkle import words


def shown_line(view: View, line: Sequence[Step]) -> list[Shown]:
    """Word each move of a line that starts from `view`."""
    shows, board = [], view.board
    for index, (move, points) in enumerate(line):
        own, bonus = index % len(view.scores) == 0, 0
        if isinstance(move, Place):
            board = board.adding(move.tiles)
            scored = scored_lines(board, [cell for cell, _ in move.tiles])
            bonus = points - sum(each.points for each in scored)
        text = f"{'You' if own else 'They'} {words.deed(move, points - bonus)}"
        if bonus:
            text += f", and go out for a bonus of {bonus}"
        shows.append(Shown(str(move), own, f"{text}."))
    return shows


def totals(view: View, line: Sequence[Step]) -> tuple[int, int]:
    """Return what the mover scores in a line, and all the others together."""
    own = sum(step.points for step in line[:: len(view.scores)])
    return own, sum(step.points for step in line) - own
