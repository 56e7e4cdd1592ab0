"""Listing the legal moves from a board and a hand."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple, TypeVar

from parlour.qwirkle.board import ACROSS, DOWN, Board, Cell, Direction
from parlour.qwirkle.notation import Move, Pass, Place, Replace
from parlour.qwirkle.rules import Rules
from parlour.qwirkle.tiles import FAMILIES, Tile, joiners, largest_sets

T = TypeVar("T")
_Kinds = frozenset[Tile]


class Span(NamedTuple):
    """Cells that one turn can fill, each with a different one of its choices.

    Six matching tiles have tens of thousands of placements, but few spans.
    """

    # In row order.
    cells: tuple[Cell, ...]
    choices: tuple[_Kinds, ...]
    # The length of each line that it scores, whichever tiles are chosen.
    lines: tuple[int, ...]


class _Edge(NamedTuple):
    """An empty cell that touches a tile."""

    fits: _Kinds
    # For its row and its column: how many tiles are there, and which would
    # suit them. It may be empty if nothing fits.
    lines: Mapping[Direction, tuple[int, _Kinds]]


def legal_moves(
    rules: Rules, board: Board, hand: Collection[Tile], bag_size: int
) -> list[Move]:
    """Return every legal move once: placements first, in a fixed order."""
    trades = {
        tiles
        for count in range(1, most_replaced(rules, board, hand, bag_size) + 1)
        for tiles in combinations(sorted(hand), count)
    }
    moves: list[Move] = [*placements(rules, board, hand)]
    moves += map(Replace, sorted(trades))
    return moves or [Pass()]


def most_replaced(
    rules: Rules, board: Board, hand: Collection[Tile], bag_size: int
) -> int:
    """Return the most tiles that can be replaced from `hand` now."""
    if rules.opens_with_set and not board:
        return 0
    return min(len(hand), replace_limit(rules, bag_size))


def replace_limit(rules: Rules, bag_size: int) -> int:
    """Return the most tiles that one turn can replace."""
    if rules.shuffles_back:
        return min(rules.tiles_a_turn, bag_size)
    return rules.tiles_a_turn


def fits_somewhere(rules: Rules, board: Board, tiles: Iterable[Tile]) -> bool:
    """Say whether any of `tiles` could be placed."""
    kinds = frozenset(tiles)
    if not board:
        return bool(kinds)
    return any(edge.fits for _, edge in _edges(rules, board, kinds))


def placements(
    rules: Rules, board: Board, hand: Collection[Tile]
) -> list[Place]:
    """Return every legal placement once, with openings at one spot only."""
    found = [
        tuple(zip(span.cells, tiles, strict=True))
        for span in spans(rules, board, hand)
        for tiles in fillings(map(sorted, span.choices))
    ]
    # Openings stay set by set.
    return [Place(tiles) for tiles in (sorted(found) if board else found)]


def spans(rules: Rules, board: Board, hand: Collection[Tile]) -> list[Span]:
    """Return spans that hold each legal placement once; some hold none."""
    held = frozenset(hand)
    if not board:
        return _openings(rules, held)
    edges = dict(_edges(rules, board, held))
    families = FAMILIES if rules.tiles_a_turn > 1 else ()
    sets = [tiles for family in families if len(tiles := held & family) > 1]
    found = []
    for cell, (fits, lines) in edges.items():
        if not fits:
            continue
        lengths = tuple(length + 1 for length, _ in lines.values() if length)
        found.append(Span((cell,), (fits,), lengths))
        for tiles in sets:
            if fits.isdisjoint(tiles):
                continue
            for axis, (_, suited) in lines.items():
                if len(spare := tiles & suited) > 1:
                    found += _longer(rules, board, edges, cell, axis, spare)
    return found


def fillings(choices: Iterable[Collection[T]]) -> list[tuple[T, ...]]:
    """Return each way to take one of each of `choices`, and none twice."""
    ways: list[tuple[T, ...]] = [()]
    for some in choices:
        ways = [(*way, one) for way in ways for one in some if one not in way]
    return ways


def _openings(rules: Rules, held: _Kinds) -> list[Span]:
    if not rules.opens_with_set:
        return [Span((rules.opening_cell,), (held,), (1,))]
    return [
        Span(
            tuple(rules.opening_cell.step(ACROSS, n) for n in range(len(each))),
            (frozenset(each),) * len(each),
            (len(each),),
        )
        for each in largest_sets(held)
    ]


def _edges(
    rules: Rules, board: Board, tiles: _Kinds
) -> Iterator[tuple[Cell, _Edge]]:
    for cell in filter(rules.has_cell, board.frontier()):
        row = board.beside(cell, ACROSS)
        if in_row := (joiners(row, tiles) if row else tiles):
            column = board.beside(cell, DOWN)
            in_column = joiners(column, tiles) if column else tiles
            lines = {ACROSS: (len(row), in_row), DOWN: (len(column), in_column)}
            yield cell, _Edge(in_row & in_column, lines)
        else:
            yield cell, _Edge(in_row, {})


def _longer(
    rules: Rules,
    board: Board,
    edges: Mapping[Cell, _Edge],
    anchor: Cell,
    axis: Direction,
    spare: _Kinds,
) -> Iterator[Span]:
    """Yield the spans of two or more tiles whose first edge is `anchor`."""
    # Before the anchor come only cells that touch nothing.
    lead: tuple[Cell, ...] = ()
    leads = [lead]
    while len(leads) < len(spare):
        cell = anchor.step(axis, -len(leads))
        if cell in edges or cell in board or not rules.has_cell(cell):
            break
        leads.append(lead := (cell, *lead))
    crossing = DOWN if axis == ACROSS else ACROSS
    cells: tuple[Cell, ...] = ()
    choices: tuple[_Kinds, ...] = ()
    crossed: tuple[int, ...] = ()
    line, cell = board.run(anchor, axis, -1), anchor
    while rules.has_cell(cell):
        edge, beyond = edges.get(cell), []
        cells += (cell,)
        choices += (spare & edge.fits if edge else spare,)
        if edge and edge.fits:
            if length := edge.lines[crossing][0]:
                crossed += (length + 1,)
            if beyond := board.run(cell, axis, 1):
                line += beyond
                spare = joiners(line, spare)
                choices = tuple(spare & each for each in choices)
        room = min(len(spare), rules.tiles_a_turn) - len(cells)
        if room < 0 or not all(choices):
            return
        for lead in leads[: room + 1]:
            if (size := len(lead) + len(cells)) > 1:
                yield Span(
                    lead + cells,
                    (spare,) * len(lead) + choices,
                    (size + len(line), *crossed),
                )
        if not room:
            return
        cell = cell.step(axis, len(beyond) + 1)
