"""Listing the legal moves from a board and a hand."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple, TypeVar

from parlour.qwirkle.board import ACROSS, DOWN, Board, Cell, Direction
from parlour.qwirkle.edges import Edge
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
    return any(
        not edge.fits.isdisjoint(kinds) and rules.has_cell(cell)
        for cell, edge in board.edges().items()
    )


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
    edges = board.edges()
    families = FAMILIES if rules.tiles_a_turn > 1 else ()
    sets = [tiles for family in families if len(tiles := held & family) > 1]
    found = []
    for cell, edge in edges.items():
        fits = held & edge.fits
        if not fits or not rules.has_cell(cell):
            continue
        found.append(Span((cell,), (fits,), edge.lines))
        for tiles in sets:
            if fits.isdisjoint(tiles):
                continue
            for axis, gap in (ACROSS, edge.row), (DOWN, edge.column):
                if len(spare := tiles & gap.suits) > 1:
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


def _longer(
    rules: Rules,
    board: Board,
    edges: Mapping[Cell, Edge],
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
    line, cell = edges[anchor].along(axis).before, anchor
    while rules.has_cell(cell):
        edge = edges.get(cell)
        beyond = edge.along(axis).after if edge else ()
        cells += (cell,)
        choices += (spare & edge.fits if edge else spare,)
        if not choices[-1]:
            return
        if edge:
            if length := edge.along(crossing).length:
                crossed += (length + 1,)
            if beyond:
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
