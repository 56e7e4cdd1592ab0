"""The fields by which a fact points at a placement on the board."""

from collections.abc import Sequence
from typing import Any

from parlour.qwirkle.notation import Place
from parlour.qwirkle.preview import ScoredLine
from parlour.review.qwirkle.outcome import Outcome


def marks(outcome: Outcome, lines: Sequence[ScoredLine] = ()) -> dict[str, Any]:
    """Return the fields for a move, marking `lines` or else all it scores."""
    assert isinstance(outcome.move, Place)
    return placement_marks(outcome.move, outcome.points, lines or outcome.lines)


def placement_marks(
    move: Place, points: int, lines: Sequence[ScoredLine]
) -> dict[str, Any]:
    """Return the fields for any player's placement."""
    return {
        "move": str(move),
        "points": points,
        "tiles": [str(tile) for _, tile in move.tiles],
        "cells": [str(cell) for cell, _ in move.tiles],
        "lines": [[str(cell) for cell in line.cells] for line in lines],
    }
