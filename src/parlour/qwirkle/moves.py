"""Listing the legal moves from a board and a hand."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, permutations

from parlour.qwirkle.board import ACROSS, AXES, DOWN, Board, Cell, Direction
from parlour.qwirkle.notation import Move, Pass, Place, Replace
from parlour.qwirkle.rules import Rules
from parlour.qwirkle.tiles import MATES, Tile, joiners, largest_sets

_Placed = frozenset[tuple[Cell, Tile]]


def legal_moves(
    rules: Rules, board: Board, hand: Collection[Tile], bag_size: int
) -> list[Move]:
    """Return every legal move once: placements first, in a fixed order."""
    moves: list[Move] = [*placements(rules, board, hand)]
    if board or not rules.opens_with_set:
        most = replace_limit(rules, bag_size)
        trades = {
            tiles
            for count in range(1, most + 1)
            for tiles in combinations(sorted(hand), count)
        }
        moves += map(Replace, sorted(trades))
    return moves or [Pass()]


def replace_limit(rules: Rules, bag_size: int) -> int:
    """Return the most tiles that one turn can replace."""
    if rules.shuffles_back:
        return min(rules.tiles_a_turn, bag_size)
    return rules.tiles_a_turn


def fits_somewhere(rules: Rules, board: Board, tiles: Iterable[Tile]) -> bool:
    """Say whether any of `tiles` could be placed."""
    kinds = frozenset(tiles)
    return any(_single_fits(rules, board, kinds)) if board else bool(kinds)


def placements(
    rules: Rules, board: Board, hand: Collection[Tile]
) -> list[Place]:
    """Return every legal placement once, with openings at one spot only."""
    if not board:
        return _openings(rules, hand)
    held = frozenset(hand)
    found: set[_Placed] = set()
    for cell, tile in _single_fits(rules, board, held):
        placed = frozenset({(cell, tile)})
        found.add(placed)
        if rules.tiles_a_turn > 1 and (mates := held & MATES[tile]):
            for axis in AXES:
                _grow(rules, board, placed, axis, mates, found)
    return [Place(tiles) for tiles in sorted(tuple(sorted(p)) for p in found)]


def _openings(rules: Rules, hand: Collection[Tile]) -> list[Place]:
    singles: list[tuple[Tile, ...]] = [(tile,) for tile in sorted(set(hand))]
    return [
        Place(
            tuple(
                (rules.opening_cell.step(ACROSS, n), tile)
                for n, tile in enumerate(order)
            )
        )
        for tiles in (largest_sets(hand) if rules.opens_with_set else singles)
        for order in permutations(tiles)
    ]


def _single_fits(
    rules: Rules, board: Board, tiles: frozenset[Tile]
) -> Iterator[tuple[Cell, Tile]]:
    for cell in filter(rules.has_cell, board.frontier()):
        if in_row := joiners(board.beside(cell, ACROSS), tiles):
            for tile in joiners(board.beside(cell, DOWN), in_row):
                yield cell, tile


def _grow(
    rules: Rules,
    board: Board,
    placed: _Placed,
    axis: Direction,
    spare: frozenset[Tile],
    found: set[_Placed],
) -> None:
    """Add to `found` each way to lengthen the line of `placed` at its ends."""
    so_far = board.adding(placed)
    anchor, _ = min(placed)
    crossing = DOWN if axis == ACROSS else ACROSS
    for sign in (-1, 1):
        end = anchor.step(
            axis, sign * (len(so_far.run(anchor, axis, sign)) + 1)
        )
        in_line = joiners(so_far.beside(end, axis), spare)
        if not in_line or not rules.has_cell(end):
            continue
        for tile in joiners(board.beside(end, crossing), in_line):
            longer = placed | {(end, tile)}
            if longer not in found:
                found.add(longer)
                mates = spare & MATES[tile]
                if mates and len(longer) < rules.tiles_a_turn:
                    _grow(rules, board, longer, axis, mates, found)
