"""Turning a draft into a view, or saying which tile is at fault and where."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from parlour.core.errors import IllegalMove
from parlour.core.text import counted
from parlour.qwirkle.board import AXES, Board, Cell
from parlour.qwirkle.game import View
from parlour.qwirkle.judge import check_lines
from parlour.qwirkle.moves import fits_somewhere
from parlour.qwirkle.positions.draft import BadPosition, Draft
from parlour.qwirkle.positions.parser import read_draft
from parlour.qwirkle.rules import HAND_SIZE, SEATS, Rules
from parlour.qwirkle.tiles import TILES, Tile, is_line

_ORDINALS = ("first", "second", "third", "fourth")


def position(text: str) -> View:
    """Return the view of a typed position, with seat 0 to move.

    A ValueError names the cause, and the tile at fault with its place.
    """
    view = view_of(read_draft(text))
    for oddity in oddities(view):
        warnings.warn(oddity, stacklevel=2)
    return view


def view_of(draft: Draft) -> View:
    """Return the view that a draft stands for, or raise BadPosition."""
    if draft.faults:
        raise draft.faults[0]
    board = _checked_board(draft)
    unseen = unseen_beside(draft.rules, board, draft.hand)
    if len(draft.scores) not in SEATS:
        raise BadPosition(
            f"Give {SEATS[0]} to {SEATS[-1]} scores, one for each player, "
            f"not {len(draft.scores)}."
        )
    if not draft.hand:
        raise BadPosition(
            "Give the hand too, on a line like 'hand: R3 G4 B2'.",
            code="no_hand",
        )
    others = _other_hands(draft, unseen.total())
    if not fits_somewhere(draft.rules, board, [*draft.hand, *unseen]):
        raise BadPosition("This game is over: no tile that is left fits.")
    return View(
        rules=draft.rules.name,
        finish_bonus=True,
        seat=0,
        turn=0,
        is_over=False,
        scores=draft.scores,
        board=board,
        hand=draft.hand,
        hand_sizes=(len(draft.hand), *others),
        bag_size=unseen.total() - sum(others),
        unseen=tuple(unseen[tile] for tile in TILES),
        history=(),
    )


def oddities(view: View) -> list[str]:
    """Return a sentence for each thing that real play could not lead to."""
    if view.bag_size and min(view.hand_sizes) < HAND_SIZE:
        return [f"A hand has under {HAND_SIZE} tiles, though the bag has some."]
    return []


def left_beside(rules: Rules, tiles: Iterable[Tile]) -> Counter[Tile]:
    """Return the rest of the game's tiles."""
    return Counter(dict.fromkeys(TILES, rules.copies)) - Counter(tiles)


def unseen_beside(
    rules: Rules, board: Mapping[Cell, Tile], hand: Sequence[Tile]
) -> Counter[Tile]:
    """Return the tiles in neither place, or refuse a hand that cannot be."""
    if len(hand) > HAND_SIZE:
        raise BadPosition(
            f"The hand has {len(hand)} tiles, and may have {HAND_SIZE}: "
            f"{hand[HAND_SIZE]} is the seventh."
        )
    left = left_beside(rules, board.values())
    for tile in hand:
        if not left[tile]:
            raise BadPosition(f"{tile} in the hand {one_too_many(rules)}.")
        left[tile] -= 1
    return +left


def one_too_many(rules: Rules) -> str:
    """Return what a message says of a tile that the game has no more of."""
    return (
        f"is a {_ORDINALS[rules.copies]} copy, and the game has "
        f"{rules.copies} of each tile"
    )


def _checked_board(draft: Draft) -> Board:
    def fault(cell: Cell, what: str) -> BadPosition:
        named = f"{draft.board[cell]} at {draft.where(cell)}"
        return BadPosition(f"{named} {what}", cell)

    board, copies = Board(draft.board.items()), Counter[Tile]()
    for cell, tile in draft.board.items():
        if not draft.rules.has_cell(cell):
            raise fault(cell, "is off the board.")
        copies[tile] += 1
        if copies[tile] > draft.rules.copies:
            raise fault(cell, f"{one_too_many(draft.rules)}.")
    if board:
        suspect = max(reversed([*board]), key=lambda c: _blame(board, c))
        try:
            check_lines(board, suspect)
        except IllegalMove as error:
            raise fault(suspect, f"breaks a line. {error}") from None
    groups = sorted(board.groups(), key=len, reverse=True)
    if len(groups) > 1:
        raise fault(min(groups[1]), "does not touch the other tiles.")
    return board


def _blame(board: Board, cell: Cell) -> tuple[int, int]:
    """Count the bad lines that need only this tile gone, and all through it."""
    lines = [board.beside(cell, axis) for axis in AXES]
    bad = [rest for rest in lines if not is_line([board[cell], *rest])]
    return sum(map(is_line, bad)), len(bad)


def _other_hands(draft: Draft, hidden: int) -> tuple[int, ...]:
    count = len(draft.scores) - 1
    if hidden < count:
        raise BadPosition("This game is over: another hand must be empty.")
    if draft.others:
        return _given_hands(draft.others, count, hidden)
    if hidden >= count * HAND_SIZE:
        return (HAND_SIZE,) * count
    if count == 1 or hidden == count:
        return (hidden // count,) * count
    raise _bad_sizes(
        f"The others hold {counted(hidden, 'tile')} between them. Say how "
        "many each has, in turn order, on a line that starts 'others:'."
    )


def _given_hands(
    sizes: tuple[int, ...], count: int, hidden: int
) -> tuple[int, ...]:
    if len(sizes) != count or not 1 <= min(sizes) <= max(sizes) <= HAND_SIZE:
        raise _bad_sizes(
            f"The other hands need {counted(count, 'size')}, from 1 to "
            f"{HAND_SIZE}."
        )
    if sum(sizes) != min(hidden, count * HAND_SIZE):
        raise _bad_sizes(
            f"The other hands must hold {min(hidden, count * HAND_SIZE)} "
            f"tiles, not {sum(sizes)}: {hidden} are neither on the board nor "
            "in the hand."
        )
    return sizes


def _bad_sizes(message: str) -> BadPosition:
    return BadPosition(message, code="no_hand_sizes")
