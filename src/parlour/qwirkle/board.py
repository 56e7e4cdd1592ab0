"""The tiles on the table, and the lines that they form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from types import MappingProxyType
from typing import Any, NamedTuple

from parlour.qwirkle.edges import UNTOUCHED, Edge, Gap, edge_of, gap_between
from parlour.qwirkle.tiles import CODES, Tile

Direction = tuple[int, int]
ACROSS: Direction = (0, 1)
DOWN: Direction = (1, 0)
AXES = (ACROSS, DOWN)
_NEIGHBOURS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Cell(NamedTuple):
    """A place for a tile; `str` gives `row:column`."""

    row: int
    column: int

    def __repr__(self) -> str:
        return f"{self.row}:{self.column}"

    def step(self, axis: Direction, count: int) -> Cell:
        """Return the cell `count` places along `axis`."""
        place = self[0] + count * axis[0], self[1] + count * axis[1]
        # Twice as quick as calling the class, and every move takes many steps.
        return tuple.__new__(Cell, place)

    def neighbours(self) -> list[Cell]:
        """Return the four cells that touch this one."""
        return [Cell(self.row + r, self.column + c) for r, c in _NEIGHBOURS]


class _Known(NamedTuple):
    """The edges that a board had when it held only its first tiles."""

    tiles: int
    edges: MappingProxyType[Cell, Edge]


class Board(Mapping[Cell, Tile]):
    """An immutable map from cells to tiles. It checks no rule."""

    # The edges last worked out, kept only to save time. They are replaced whole
    # and never changed, so boards and threads can share them.
    _known: _Known | None = None

    def __init__(self, tiles: Iterable[tuple[Cell, Tile]] = ()) -> None:
        self._tiles: dict[tuple[int, int], Tile] = dict(tiles)

    def __getitem__(self, cell: tuple[int, int]) -> Tile:
        return self._tiles[cell]

    def __contains__(self, cell: object) -> bool:
        return cell in self._tiles

    def __iter__(self) -> Iterator[Cell]:
        return map(Cell._make, self._tiles)

    def __len__(self) -> int:
        return len(self._tiles)

    def __hash__(self) -> int:
        return hash(frozenset(self._tiles.items()))

    def __repr__(self) -> str:
        return f"Board({' '.join(self.codes())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (list(self._tiles.items()),)

    def codes(self) -> list[str]:
        """Return each tile as `Y4@-2:5`, in row order."""
        return [
            f"{CODES[tile]}@{row}:{column}"
            for (row, column), tile in sorted(self._tiles.items())
        ]

    def adding(self, tiles: Iterable[tuple[Cell, Tile]]) -> Board:
        """Return a board that holds `tiles` as well."""
        board, added = Board(), dict(tiles)
        board._tiles = self._tiles | added
        if len(board._tiles) == len(self._tiles) + len(added):
            board._known = self._known
        return board

    def run(self, cell: Cell, axis: Direction, sign: int) -> list[Tile]:
        """Return the unbroken tiles after (1) or before (-1) `cell`."""
        row, column, tiles = cell[0], cell[1], []
        down, across = sign * axis[0], sign * axis[1]
        while tile := self._tiles.get(
            (row := row + down, column := column + across)
        ):
            tiles.append(tile)
        return tiles

    def beside(self, cell: Cell, axis: Direction) -> list[Tile]:
        """Return the tiles that share a line with `cell` along `axis`."""
        return self.run(cell, axis, -1) + self.run(cell, axis, 1)

    def line(self, cell: Cell, axis: Direction) -> list[Cell]:
        """Return, in order, the cells of the line through `cell`."""
        before, after = self.run(cell, axis, -1), self.run(cell, axis, 1)
        return [cell.step(axis, n) for n in range(-len(before), len(after) + 1)]

    def edges(self) -> Mapping[Cell, Edge]:
        """Return the empty cells that touch a tile, with what fits on each."""
        known = self._known
        if known and known.tiles == len(self._tiles):
            return known.edges
        if known is None:
            edges = {cell: self._edge(cell) for cell in self.frontier()}
        else:
            edges = known.edges.copy()
            new = [*map(Cell._make, islice(self._tiles, known.tiles, None))]
            for axis in AXES:
                self._renew_ends(edges, new, axis)
            for cell in new:
                edges.pop(cell, None)
        self._known = known = _Known(len(self), MappingProxyType(edges))
        return known.edges

    def _renew_ends(
        self, edges: dict[Cell, Edge], new: list[Cell], axis: Direction
    ) -> None:
        """Renew the two cells at the ends of each new tile's line."""
        renewed = None
        for cell in new:
            before = self.run(cell, axis, -1)
            first = cell.step(axis, -len(before) - 1)
            # The tiles of one turn share a line.
            if first == renewed:
                continue
            renewed, after = first, self.run(cell, axis, 1)
            line = (*before[::-1], self._tiles[cell], *after)
            # Each of a gap's runs is listed outwards from its cell.
            old = edges.get(first, UNTOUCHED)
            gap = gap_between(old.along(axis).before, line)
            edges[first] = old.with_gap(axis, gap)
            last = cell.step(axis, len(after) + 1)
            old = edges.get(last, UNTOUCHED)
            gap = gap_between(line[::-1], old.along(axis).after)
            edges[last] = old.with_gap(axis, gap)

    def _edge(self, cell: Cell) -> Edge:
        return edge_of(self._gap(cell, ACROSS), self._gap(cell, DOWN))

    def _gap(self, cell: Cell, axis: Direction) -> Gap:
        before, after = self.run(cell, axis, -1), self.run(cell, axis, 1)
        return gap_between(tuple(before), tuple(after))

    def frontier(self) -> Iterator[Cell]:
        """Yield, once each, the empty cells that touch a tile."""
        met = set()
        # Newest first, since a search for any free fit then ends soonest.
        for row, column in reversed(self._tiles):
            for down, across in _NEIGHBOURS:
                cell = (row + down, column + across)
                if cell not in self._tiles and cell not in met:
                    met.add(cell)
                    yield Cell(*cell)

    def groups(self) -> Iterator[list[Cell]]:
        """Yield each set of tiles that touch, directly or through others."""
        unreached = set(self)
        for first in self:
            if first in unreached:
                unreached.remove(first)
                group = [first]
                for cell in group:
                    touching = unreached.intersection(cell.neighbours())
                    unreached -= touching
                    group += touching
                yield group

    def is_connected(self) -> bool:
        """Say whether all the tiles touch."""
        return len(list(self.groups())) <= 1

    def bounds(self) -> tuple[range, range]:
        """Return the rows and columns that hold tiles."""
        if not self:
            return range(0), range(0)
        rows, columns = zip(*self._tiles, strict=True)
        return (
            range(min(rows), max(rows) + 1),
            range(min(columns), max(columns) + 1),
        )
