"""Listing the legal moves from a board and a hand."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple, TypeVar

from parlour.qwirkle.board import ACROSS, DOWN, Board, Cell, Direction
from parlour.qwirkle.edges import UNTOUCHED, Edge, Gap
from parlour.qwirkle.notation import Move, Pass, Place, Replace
from parlour.qwirkle.rules import Rules
from parlour.qwirkle.tiles import FAMILIES, Tile, joiners, largest_sets

T = TypeVar("T")
_Kinds = frozenset[Tile]
Anchor = tuple[Cell, Edge]
# The first cell of a long placement that touches the layout, the way that its
# line runs, the tiles in hand that suit that line, and the cell's gaps along
# the line and across it. Plain tuples are much quicker to make than named ones.
Start = tuple[Cell, Direction, _Kinds, Gap, Gap]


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
        rules.has_cell(cell)
        for cell, edge in board.edges().items()
        if not edge.fits.isdisjoint(kinds)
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
    anchors = anchors_for(rules, board, held)
    found = [single_span(anchor, held) for anchor in anchors]
    for start in starts_at(rules, anchors, held):
        found += longer_spans(rules, board, start)
    return found


def anchors_for(rules: Rules, board: Board, held: _Kinds) -> list[Anchor]:
    """Return the cells beside the layout where a held tile fits."""
    found = [a for a in board.edges().items() if not held.isdisjoint(a[1].fits)]
    return [a for a in found if rules.has_cell(a[0])] if rules.size else found


def single_span(anchor: Anchor, held: _Kinds) -> Span:
    """Return the span of one tile on `anchor`."""
    cell, edge = anchor
    return Span((cell,), (held & edge.fits,), edge.lines)


def starts_at(rules: Rules, anchors: list[Anchor], held: _Kinds) -> list[Start]:
    """Return each way that two or more tiles might grow from `anchors`."""
    found: list[Start] = []
    for family in FAMILIES if rules.tiles_a_turn > 1 else ():
        if len(tiles := held & family) < 2:
            continue
        for cell, edge in anchors:
            if tiles.isdisjoint(edge.fits):
                continue
            row, column = edge.row, edge.column
            if len(spare := tiles & row.suits) > 1:
                found.append((cell, ACROSS, spare, row, column))
            if len(spare := tiles & column.suits) > 1:
                found.append((cell, DOWN, spare, column, row))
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


def longer_spans(rules: Rules, board: Board, start: Start) -> Iterator[Span]:
    """Yield the spans of two or more tiles that grow from `start`."""
    (anchor, axis, spare, gap, _), edges = start, board.edges()
    # Before the anchor come only cells that touch nothing.
    lead: tuple[Cell, ...] = ()
    leads = [lead]
    for distance in range(1, len(spare)):
        cell = anchor.step(axis, -distance)
        if gap.before or cell in edges or not rules.has_cell(cell):
            break
        leads.append(lead := (cell, *lead))
    cells: tuple[Cell, ...] = ()
    choices: tuple[_Kinds, ...] = ()
    crossed: tuple[int, ...] = ()
    line, cell = gap.before, anchor
    while rules.has_cell(cell):
        edge = edges.get(cell, UNTOUCHED)
        row, column = edge.row, edge.column
        along, crossing = (column, row) if axis[0] else (row, column)
        if not (fitting := spare & edge.fits):
            return
        cells += (cell,)
        choices += (fitting,)
        if crossing.length:
            crossed += (crossing.length + 1,)
        if along.after:
            line += along.after
            spare = joiners(line, spare)
            choices = tuple([spare & each for each in choices])
        room = min(len(spare), rules.tiles_a_turn) - len(cells)
        if room < 0 or not all(choices):
            return
        for lead in leads[max(0, 2 - len(cells)) : room + 1]:
            size = len(lead) + len(cells)
            yield Span(
                lead + cells,
                (spare,) * len(lead) + choices,
                (size + len(line), *crossed),
            )
        if not room:
            return
        cell = cell.step(axis, len(along.after) + 1)
