"""Reading a view's history back, for as far as it agrees with the board."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from parlour.core.errors import IllegalMove
from parlour.qwirkle.board import ACROSS, DOWN, Cell
from parlour.qwirkle.notation import Pass, Place, parse_move
from parlour.qwirkle.rules import HAND_SIZE
from parlour.qwirkle.sight import Seen, Sight
from parlour.qwirkle.tiles import FULL_LINE, Tile

LONGEST_HISTORY = 300
_LONGEST_MOVE = 200
_TRADES = (str(Pass()), *(f"replace {n + 1}" for n in range(HAND_SIZE)))


class Past(NamedTuple):
    """A move that was seen: a placement, or else a trade of `size` tiles."""

    seen: Seen
    place: Place | None
    size: int


def unwind(view: Sight, board: dict[Cell, Tile]) -> Iterator[Past]:
    """Yield moves, latest first, taking their tiles off `board`.

    A view from outside may carry any history, so this stops at the first move
    that cannot have happened.
    """
    for seen in view.history[: -LONGEST_HISTORY - 1 : -1]:
        is_seat = 0 <= seen.seat < len(view.scores)
        if not is_seat or seen.points < 0 or len(seen.move) > _LONGEST_MOVE:
            return
        if seen.move in _TRADES:
            yield Past(seen, None, _TRADES.index(seen.move))
            continue
        place, span = _read_place(seen.move)
        if not (
            place
            and all(board.get(cell) == tile for cell, tile in place.tiles)
            and all(cell in board for cell in span)
        ):
            return
        for cell, _ in place.tiles:
            del board[cell]
        yield Past(seen, place, len(place.tiles))


# Each turn of a game reads the same history again, with one more move.
@lru_cache(maxsize=1024)
def _read_place(text: str) -> tuple[Place | None, tuple[Cell, ...]]:
    """Return a placement in one line, and every cell from its end to end."""
    try:
        move = parse_move(text)
    except IllegalMove:
        return None, ()
    if not isinstance(move, Place):
        return None, ()
    cells = [cell for cell, _ in move.tiles]
    axis = ACROSS if cells[0].row == cells[-1].row else DOWN
    line = [cells[0].step(axis, n) for n in range(FULL_LINE)]
    if len(set(cells).intersection(line)) < len(cells):
        return None, ()
    return move, tuple(line[: line.index(cells[-1])])
