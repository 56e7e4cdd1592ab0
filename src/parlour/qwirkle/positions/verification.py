"""Turning a draft into a view, or saying why it cannot be one."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence

from parlour.core.words import Message, Plural
from parlour.qwirkle.board import Cell
from parlour.qwirkle.game import View
from parlour.qwirkle.moves import fits_somewhere
from parlour.qwirkle.positions.draft import BadPosition, Draft
from parlour.qwirkle.positions.parser import read_draft
from parlour.qwirkle.positions.slips import checked_board
from parlour.qwirkle.rules import HAND_SIZE, SEATS, Rules
from parlour.qwirkle.start import left_beside
from parlour.qwirkle.tiles import TILES, Tile


def position(text: str) -> View:
    """Return the view of a typed position, with seat 0 to move.

    A ValueError names the cause, and the tile or the line at fault.
    """
    view = view_of(read_draft(text))
    for oddity in oddities(view):
        warnings.warn(str(oddity), stacklevel=2)
    return view


def view_of(draft: Draft) -> View:
    """Return the view that a draft stands for, or raise BadPosition."""
    if draft.faults:
        raise draft.faults[0]
    board = checked_board(draft)
    unseen = unseen_beside(draft.rules, board, draft.hand)
    if len(draft.scores) not in SEATS:
        raise BadPosition(
            Plural(
                "Give {fewest} to {count} score, one for each player, not "
                "{given}.",
                "Give {fewest} to {count} scores, one for each player, not "
                "{given}.",
                fewest=SEATS[0],
                count=SEATS[-1],
                given=len(draft.scores),
            )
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


def oddities(view: View) -> list[Message]:
    """Return a sentence for each thing that real play could not lead to."""
    if view.bag_size and min(view.hand_sizes) < HAND_SIZE:
        return [
            Plural(
                "A hand has under {count} tile, though the bag has some.",
                "A hand has under {count} tiles, though the bag has some.",
                count=HAND_SIZE,
            )
        ]
    return []


def unseen_beside(
    rules: Rules, board: Mapping[Cell, Tile], hand: Sequence[Tile]
) -> Counter[Tile]:
    """Return the tiles in neither place, or refuse a hand that cannot be."""
    if len(hand) > HAND_SIZE:
        raise BadPosition(
            Plural(
                "The hand has {count} tile, and may have {most}: {tile_code} "
                "is the seventh.",
                "The hand has {count} tiles, and may have {most}: {tile_code} "
                "is the seventh.",
                count=len(hand),
                most=HAND_SIZE,
                tile_code=hand[HAND_SIZE],
            )
        )
    left = left_beside(rules, board.values())
    for tile in hand:
        if not left[tile]:
            raise BadPosition(
                "{tile_code} in the hand is one copy too many: the game has "
                "{copies} of each tile.",
                tile_code=tile,
                copies=rules.copies,
            )
        left[tile] -= 1
    return +left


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
        Plural(
            "The others hold {count} tile between them. Say how many each has, "
            "in turn order, on a line that starts 'others:'.",
            "The others hold {count} tiles between them. Say how many each "
            "has, in turn order, on a line that starts 'others:'.",
            count=hidden,
        )
    )


def _given_hands(
    sizes: tuple[int, ...], count: int, hidden: int
) -> tuple[int, ...]:
    if len(sizes) != count or not 1 <= min(sizes) <= max(sizes) <= HAND_SIZE:
        raise _bad_sizes(
            Plural(
                "The other hands need {count} size, from 1 to {most}.",
                "The other hands need {count} sizes, from 1 to {most}.",
                count=count,
                most=HAND_SIZE,
            )
        )
    if sum(sizes) != (held := min(hidden, count * HAND_SIZE)):
        raise _bad_sizes(
            Plural(
                "The other hands must hold {count} tile in all, but 'others:' "
                "adds up to {given}.",
                "The other hands must hold {count} tiles in all, but "
                "'others:' adds up to {given}.",
                count=held,
                given=sum(sizes),
            )
        )
    return sizes


def _bad_sizes(message: Message) -> BadPosition:
    return BadPosition(message, code="no_hand_sizes")
