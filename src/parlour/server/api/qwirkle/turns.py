"""The models that sheets and positions share: part of a turn, and advice."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from pydantic import Field, StrictStr

from parlour.core.errors import IllegalMove
from parlour.core.schema import Model
from parlour.core.words import Language
from parlour.qwirkle.board import Cell
from parlour.qwirkle.notation import Place, parse_placed
from parlour.qwirkle.preview import Preview, ScoredLine
from parlour.qwirkle.rules import HAND_SIZE
from parlour.qwirkle.tiles import Tile

# One more than a turn can have, so that the rules can say what is wrong.
Placed = Annotated[list[StrictStr], Field(max_length=HAND_SIZE + 1)]


class Problem(Model):
    """Why something breaks the rules."""

    error: str
    code: str
    cell: str | None
    """The cell at fault, as `row:column`."""


class CountedLine(Model):
    """A line that a turn scores."""

    cells: list[str]
    points: int


class TurnPreview(Model):
    """How a turn stands, as far as it has been entered."""

    points: int | None
    """With any bonus. Null unless the turn could end here."""
    lines: list[CountedLine]
    problem: Problem | None
    spots: dict[str, list[str]]
    """Each cell where the next tile can go, with the tiles that fit it."""
    left: list[str]
    """The kinds of tile that are still to be had, whether they fit or not."""


class AnalysedMove(Model):
    """A move, and what its player can expect from it."""

    move: str
    points: int
    lead: float
    """The final lead to expect over the mean of the other players."""
    chance: float
    """Of winning, from 0 to 1."""


class Analysis(Model):
    """The expert's opinion."""

    choices: list[AnalysedMove]
    """Best first."""


def placement(tiles: Iterable[str]) -> Place:
    """Return the move that places tiles such as `Y4@-2:5`."""
    return Place(tuple(map(parse_placed, tiles)))


def newest(tiles: Sequence[str]) -> Cell | None:
    """Return the cell of the tile that was entered last."""
    return parse_placed(tiles[-1])[0] if tiles else None


def codes(things: Iterable[object]) -> list[str]:
    """Return tiles or cells as their notation."""
    return [str(each) for each in things]


def spots_json(spots: Mapping[Cell, Sequence[Tile]]) -> dict[str, list[str]]:
    """Return spots as the API has them."""
    return {str(cell): codes(tiles) for cell, tiles in spots.items()}


def problem_json(
    error: IllegalMove | None, language: Language
) -> Problem | None:
    """Return a refusal as the API has it."""
    if error is None:
        return None
    cell = None if error.cell is None else str(error.cell)
    return Problem(error=error.say(language), code=error.code, cell=cell)


def lines_json(lines: Iterable[ScoredLine]) -> list[CountedLine]:
    """Return scored lines as the API has them."""
    return [CountedLine(cells=codes(c), points=points) for c, points in lines]


def preview_json(found: Preview, language: Language) -> TurnPreview:
    """Return a preview as the API has it."""
    return TurnPreview(
        points=found.points,
        lines=lines_json(found.lines),
        problem=problem_json(found.problem, language),
        spots=spots_json(found.spots),
        left=codes(found.left),
    )
