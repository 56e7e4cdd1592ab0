"""An empty cell that touches a tile, and what can be put on it."""

from dataclasses import dataclass
from functools import lru_cache

from parlour.qwirkle.tiles import Tile, joiners

_Run = tuple[Tile, ...]


# Neither class is ever changed. Freezing them, or making them named tuples,
# would slow every move of every game.
@dataclass(slots=True)
class Gap:
    """An empty cell, as its row or its column sees it."""

    # The unbroken tiles on either side.
    before: _Run
    after: _Run
    # How many those are, and which tiles would make them a legal line.
    length: int
    suits: frozenset[Tile]


@dataclass(slots=True)
class Edge:
    """An empty cell that touches a tile."""

    row: Gap
    column: Gap
    fits: frozenset[Tile]
    # The length of each line that one tile here would score.
    lines: tuple[int, ...]

    def along(self, axis: tuple[int, int]) -> Gap:
        """Return its column for an axis that goes down, and else its row."""
        return self.column if axis[0] else self.row

    def with_gap(self, axis: tuple[int, int], gap: Gap) -> "Edge":
        """Return this edge with `gap` in place of the one along `axis`."""
        return edge_of(self.row, gap) if axis[0] else edge_of(gap, self.column)


def edge_of(row: Gap, column: Gap) -> Edge:
    """Return the edge where these two cross."""
    if not column.length:
        return Edge(row, column, row.suits, (row.length + 1,))
    if not row.length:
        return Edge(row, column, column.suits, (column.length + 1,))
    lines = (row.length + 1, column.length + 1)
    return Edge(row, column, row.suits & column.suits, lines)


# Most runs are short and recur, so boards share them and save memory too.
@lru_cache(maxsize=4096)
def gap_between(before: _Run, after: _Run) -> Gap:
    """Return the gap between two runs of tiles, which may be empty."""
    line = before + after
    return Gap(before, after, len(line), joiners(line))


# What a cell is before any tile touches it.
UNTOUCHED = edge_of(gap_between((), ()), gap_between((), ()))
