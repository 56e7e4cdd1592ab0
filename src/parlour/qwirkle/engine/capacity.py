"""Refusing a view that would not fit the engine's arrays.

Games and `View.from_json` make none, but a program can build one by hand.
"""

from parlour.core.seats import check_seat
from parlour.core.text import lookup, no_rule_set
from parlour.core.views import contradiction
from parlour.qwirkle.game import View
from parlour.qwirkle.rules import HAND_SIZE, RULE_SETS, SEATS, Rules
from parlour.qwirkle.tiles import TILES


def check_view(view: View) -> None:
    """Raise BadInput unless the engine can load `view`."""
    rules, sizes = lookup(RULE_SETS, view.rules, no_rule_set), view.hand_sizes
    if len(view.scores) not in SEATS or len(sizes) != len(view.scores):
        raise contradiction("it needs 2 to 4 scores, and as many hand sizes")
    check_seat(view.seat, len(sizes))
    check_seat(view.turn, len(sizes))
    smallest = 0 if view.is_over else 1
    if not all(smallest <= size <= HAND_SIZE for size in sizes):
        raise contradiction("a hand has no tiles, or too many")
    if len(view.hand) != (0 if view.seat is None else sizes[view.seat]):
        raise contradiction("the hand does not have its stated size")
    if not {*view.hand, *view.board.values()} <= set(TILES):
        raise contradiction("it holds something that is no tile")
    if len(view.unseen) != len(TILES) or min(*view.unseen, view.bag_size) < 0:
        raise contradiction("it needs a count of each unseen tile")
    if sum(view.unseen) != view.bag_size + sum(sizes) - len(view.hand):
        raise contradiction("the unseen tiles do not fill the bag and hands")
    if not _has_room(rules, view):
        raise contradiction("the board is too large")


def _has_room(rules: Rules, view: View) -> bool:
    if rules.size:
        return all(map(rules.has_cell, view.board))
    most = rules.copies * len(TILES)
    sides = (side.stop - side.start for side in view.board.bounds())
    return max(len(view.board), *sides) <= most
