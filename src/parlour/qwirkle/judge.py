"""Judging and scoring a move, from what its player can see."""

from collections.abc import Collection, Sequence

from parlour.core.errors import IllegalMove
from parlour.core.words import Message, Plural
from parlour.qwirkle.board import ACROSS, AXES, DOWN, Board, Cell, Direction
from parlour.qwirkle.moves import fits_somewhere, replace_limit
from parlour.qwirkle.notation import Move, Pass, Place, Replace, tiles_of
from parlour.qwirkle.rules import OPENING_REACH, Rules
from parlour.qwirkle.tiles import Tile, is_line, largest_sets


def judge(
    rules: Rules,
    board: Board,
    hand: Collection[Tile],
    bag_size: int,
    move: Move,
) -> tuple[int, ...]:
    """Return the length of each line that `move` scores, or refuse it."""
    if isinstance(move, Pass):
        _check_pass(rules, board, hand, bag_size)
        return ()
    if isinstance(move, Replace):
        _check_held(rules, hand, move.tiles)
        if not board:
            _check_opening_size(rules, hand, 0)
        _check_bag(rules, bag_size, len(move.tiles))
        return ()
    _check_held(rules, hand, tiles_of(move))
    lines = _check_place(rules, board, move)
    if not board:
        _check_opening_size(rules, hand, len(move.tiles))
    return lines


def check_lines(board: Board, cell: Cell) -> None:
    """Refuse the tile on `cell` if its row or its column is no legal line."""
    for axis in AXES:
        line = [board[cell], *board.beside(cell, axis)]
        if is_line(line):
            continue
        if twice := next((t for t in line if line.count(t) > 1), None):
            raise IllegalMove("duplicate", _duplicate(axis, twice), cell)
        raise IllegalMove("mismatch", _mismatch(axis, board[cell]), cell)


def _duplicate(axis: Direction, tile: Tile) -> Message:
    if axis == ACROSS:
        return Message("That row would hold {tile_code} twice.", tile_code=tile)
    return Message("That column would hold {tile_code} twice.", tile_code=tile)


def _mismatch(axis: Direction, tile: Tile) -> Message:
    if axis == ACROSS:
        return Message(
            "With {tile_code}, that row would be neither all one colour nor "
            "all one shape.",
            tile_code=tile,
        )
    return Message(
        "With {tile_code}, that column would be neither all one colour nor "
        "all one shape.",
        tile_code=tile,
    )


def _check_held(
    rules: Rules, hand: Collection[Tile], tiles: Sequence[Tile]
) -> None:
    if len(tiles) > rules.tiles_a_turn:
        why: Message = Plural(
            "Under {rules} rules a turn uses at most {count} tile.",
            "Under {rules} rules a turn uses at most {count} tiles.",
            count=rules.tiles_a_turn,
            rules=rules.name,
        )
        raise IllegalMove("too_many_tiles", why)
    held = list(hand)
    for tile in tiles:
        if tiles.count(tile) > (copies := held.count(tile)):
            why = (
                Plural(
                    "You have only {count} of {tile_code}.",
                    "You have only {count} of {tile_code}.",
                    count=copies,
                    tile_code=tile,
                )
                if copies
                else Message("You have no {tile_code}.", tile_code=tile)
            )
            raise IllegalMove("not_in_hand", why)


def _check_opening_size(
    rules: Rules, hand: Collection[Tile], size: int
) -> None:
    if not rules.opens_with_set:
        return
    largest = largest_sets(hand)[0]
    if size < len(largest):
        raise IllegalMove(
            "short_opening",
            "The game opens with your largest set of one colour or shape, "
            "such as {tile_codes}.",
            tile_codes=" ".join(map(str, largest)),
        )


def _check_bag(rules: Rules, bag_size: int, wanted: int) -> None:
    if wanted <= replace_limit(rules, bag_size):
        return
    if bag_size:
        why = Plural(
            "You cannot replace {count} tile: the bag holds only {left}.",
            "You cannot replace {count} tiles: the bag holds only {left}.",
            count=wanted,
            left=bag_size,
        )
    else:
        why = Plural(
            "You cannot replace {count} tile: the bag is empty.",
            "You cannot replace {count} tiles: the bag is empty.",
            count=wanted,
        )
    raise IllegalMove("bag_too_small", why)


def _check_pass(
    rules: Rules, board: Board, hand: Collection[Tile], bag_size: int
) -> None:
    if not rules.shuffles_back:
        why = Message(
            "Under {rules} rules you pass by replacing a tile.",
            rules=rules.name,
        )
    elif bag_size:
        why = Message(
            "You cannot pass while the bag has tiles; replace some instead."
        )
    elif fits_somewhere(rules, board, hand):
        why = Message("You cannot pass while one of your tiles fits.")
    else:
        return
    raise IllegalMove("cannot_pass", why)


def _check_place(rules: Rules, board: Board, move: Place) -> tuple[int, ...]:
    cells = [cell for cell, _ in move.tiles]
    _check_cells(rules, board, cells)
    first, after = cells[0], board.adding(move.tiles)
    along = ACROSS if cells[-1].row == first.row else DOWN
    across = DOWN if along == ACROSS else ACROSS
    for cell in cells:
        if cell.row != first.row if along == ACROSS else cell[1] != first[1]:
            raise IllegalMove(
                "not_one_line",
                "A turn's tiles must all go in one row or one column.",
                cell,
            )
    before, beyond = after.run(first, along, -1), after.run(first, along, 1)
    if (end := first.step(along, len(beyond) + 1)) < cells[-1]:
        raise IllegalMove(
            "gap", "A turn's tiles must leave no gap in their line.", end
        )
    lines = [[*before, after[first], *beyond]]
    lines += ([tile, *after.beside(cell, across)] for cell, tile in move.tiles)
    lengths = [*map(len, lines)]
    if board and lengths == [len(cells)] + [1] * len(cells):
        raise IllegalMove(
            "not_touching", "A tile must touch one that is already down.", first
        )
    if not all(map(is_line, lines)):
        for cell in cells:
            check_lines(after, cell)
    # Only a lone first tile is in no line, and it scores 1.
    return tuple(length for length in lengths if length > 1) or (1,)


def _check_cells(rules: Rules, board: Board, cells: Sequence[Cell]) -> None:
    for cell in cells:
        if not rules.has_cell(cell):
            raise IllegalMove("off_board", "That cell is off the board.", cell)
        if not board and not rules.size and max(map(abs, cell)) > OPENING_REACH:
            raise IllegalMove(
                "off_board",
                Plural(
                    "The opening must be within {count} cell of the middle.",
                    "The opening must be within {count} cells of the middle.",
                    count=OPENING_REACH,
                ),
                cell,
            )
        if cell in board or cells.count(cell) > 1:
            raise IllegalMove("occupied", "That cell already has a tile.", cell)
