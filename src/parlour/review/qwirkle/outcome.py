"""What follows from one move of Qwirkle, as far as its player can tell."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from parlour.qwirkle.board import Board
from parlour.qwirkle.bots.top_spans import top_spans
from parlour.qwirkle.ending import goes_out
from parlour.qwirkle.game import View
from parlour.qwirkle.moves import fillings
from parlour.qwirkle.notation import Move, Place, tiles_of
from parlour.qwirkle.preview import ScoredLine, scored_lines
from parlour.qwirkle.tiles import FULL_LINE, Tile
from parlour.review.findings import Shown


@dataclass(frozen=True)
class Outcome:
    """A legal move of the seat whose view this is."""

    view: View
    move: Move

    @cached_property
    def points(self) -> int:
        """What it scores, with any bonus."""
        return self.view.points(self.move)

    @property
    def shown(self) -> Shown:
        """The move, as a fact shows it."""
        return Shown(str(self.move), True, self.points)

    @cached_property
    def board(self) -> Board:
        """The board after it."""
        placed = self.move.tiles if isinstance(self.move, Place) else ()
        return self.view.board.adding(placed)

    @cached_property
    def lines(self) -> list[ScoredLine]:
        """The lines that it scores."""
        if not isinstance(self.move, Place):
            return []
        return scored_lines(self.board, [cell for cell, _ in self.move.tiles])

    @property
    def qwirkles(self) -> list[ScoredLine]:
        """The Qwirkles that it makes."""
        return [line for line in self.lines if len(line.cells) == FULL_LINE]

    @cached_property
    def kept(self) -> list[Tile]:
        """The tiles that stay in the hand."""
        used = Counter(tiles_of(self.move))
        return sorted((Counter(self.view.hand) - used).elements())

    @property
    def goes_out(self) -> bool:
        """Whether it ends the game by emptying the hand."""
        placed = len(self.move.tiles) if isinstance(self.move, Place) else 0
        return goes_out(len(self.view.hand), placed, self.view.bag_size)

    @cached_property
    def next_turn(self) -> "Outcome | None":
        """The highest score of the kept tiles, if nobody plays in between."""
        view = replace(self.view, board=self.board, hand=tuple(self.kept))
        if not (self.kept and self.board):
            return None
        moves = [
            Place(tuple(zip(span.cells, tiles, strict=True)))
            for span in top_spans(view)
            for tiles in fillings(map(sorted, span.choices))[:1]
        ]
        return Outcome(view, min(moves, key=str)) if moves else None


def marks(outcome: Outcome, lines: Sequence[ScoredLine] = ()) -> dict[str, Any]:
    """Return a fact's fields for a move, with `lines` or all that it scores."""
    assert isinstance(outcome.move, Place)
    return placement_marks(outcome.move, outcome.points, lines or outcome.lines)


def placement_marks(
    move: Place, points: int, lines: Sequence[ScoredLine]
) -> dict[str, Any]:
    """Return a fact's fields for any player's placement."""
    return {
        "move": str(move),
        "points": points,
        "tiles": [str(tile) for _, tile in move.tiles],
        "cells": [str(cell) for cell, _ in move.tiles],
        "lines": [[str(cell) for cell in line.cells] for line in lines],
    }
