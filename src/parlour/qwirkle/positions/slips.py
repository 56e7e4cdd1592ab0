"""Finding a slip in a typed board, and blaming no tile that may be right."""

from collections import Counter

from parlour.core.errors import IllegalMove
from parlour.core.words import Listed
from parlour.qwirkle.board import AXES, Board, Cell
from parlour.qwirkle.judge import check_lines
from parlour.qwirkle.positions.draft import BadPosition, Draft
from parlour.qwirkle.tiles import Tile, is_line, joiners


def checked_board(draft: Draft) -> Board:
    """Return a draft's board, or raise BadPosition with the cells to mark."""
    board = Board(draft.board.items())
    for cell, tile in board.items():
        if not draft.rules.has_cell(cell):
            raise BadPosition(
                "{tile_code} at {place} is off the board.",
                cell,
                tile_code=tile,
                place=draft.where(cell),
            )
    copies = Counter([*board.values(), *draft.hand])
    if broken := _broken_lines(board):
        raise _broken(draft, board, broken, copies)
    for tile in board.values():
        if copies[tile] > draft.rules.copies:
            raise _too_many(draft, tile)
    groups = sorted(board.groups(), key=len, reverse=True)
    if astray := sorted(cell for group in groups[1:] for cell in group):
        raise _apart(draft, astray)
    return board


def _broken_lines(board: Board) -> list[list[Cell]]:
    lines = (
        board.line(cell, axis)
        for cell in sorted(board)
        for axis in AXES
        if cell.step(axis, -1) not in board
    )
    return [line for line in lines if not is_line([board[c] for c in line])]


def _broken(
    draft: Draft, board: Board, lines: list[list[Cell]], copies: Counter[Tile]
) -> BadPosition:
    """Blame a tile only if no other one could be changed to mend the board."""
    most = draft.rules.copies
    surplus = {tile for tile, count in copies.items() if count > most}

    def could_be_the_slip(cell: Cell) -> bool:
        across, down = (joiners(board.beside(cell, axis)) for axis in AXES)
        return (
            all(cell in line for line in lines)
            and surplus <= {board[cell]}
            and any(copies[tile] < most for tile in across & down)
        )

    suspects = [*filter(could_be_the_slip, lines[0])]
    if len(suspects) == 1:
        (cell,) = suspects
        try:
            check_lines(board, cell)
        except IllegalMove as error:
            return BadPosition(
                "{tile_code} at {place} breaks a line. {cause}",
                cell,
                marked=lines,
                tile_code=board[cell],
                place=draft.where(cell),
                cause=error.message,
            )
    first, last = draft.where(lines[0][0]), draft.where(lines[0][-1])
    ((tile, count),) = Counter(board[c] for c in lines[0]).most_common(1)
    if count > 1:
        return BadPosition(
            "The tiles from {first} to {last} include {tile_code} twice.",
            marked=lines,
            first=first,
            last=last,
            tile_code=tile,
        )
    return BadPosition(
        "The tiles from {first} to {last} are neither all one colour nor all "
        "one shape.",
        marked=lines,
        first=first,
        last=last,
    )


def _too_many(draft: Draft, tile: Tile) -> BadPosition:
    cells = sorted(cell for cell, lying in draft.board.items() if lying == tile)
    return BadPosition(
        "There are too many of {tile_code}: {held} in the hand and {placed} on "
        "the board, at {places}. The game has {copies} of each tile.",
        marked=[[cell] for cell in cells],
        tile_code=tile,
        held=draft.hand.count(tile),
        placed=len(cells),
        places=Listed([*map(draft.where, cells[: draft.rules.copies + 1])]),
        copies=draft.rules.copies,
    )


def _apart(draft: Draft, cells: list[Cell]) -> BadPosition:
    tile, place = draft.board[cells[0]], draft.where(cells[0])
    if len(cells) == 1:
        return BadPosition(
            "{tile_code} at {place} does not touch the other tiles.",
            cells[0],
            tile_code=tile,
            place=place,
        )
    return BadPosition(
        "Some tiles, from {place} on, do not touch the others.",
        marked=[[cell] for cell in cells],
        place=place,
    )
