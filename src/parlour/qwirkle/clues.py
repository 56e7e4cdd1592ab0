"""What the rules let a seat deduce from the history in its view.

Only what must be so counts here, and not what a good player would have done.
"""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.qwirkle.board import Board
from parlour.qwirkle.moves import fits_somewhere
from parlour.qwirkle.notation import tiles_of
from parlour.qwirkle.past_moves import Past, unwind
from parlour.qwirkle.rules import HAND_SIZE, RULE_SETS
from parlour.qwirkle.sight import Sight
from parlour.qwirkle.tiles import TILES, Tile, largest_sets


class Dealt(NamedTuple):
    """What is known of the hand that a seat was dealt."""

    # The tiles that its first move placed.
    shown: tuple[Tile, ...]
    # How many dealt tiles the seat must still hold, at the front of its hand.
    kept: int

    def largest_set(self, hand: Sequence[Tile]) -> int:
        """Return the size of its largest known set, if it holds `hand` now."""
        return len(largest_sets([*self.shown, *hand[: self.kept]])[0])


class Clues(NamedTuple):
    """The facts that a history adds to the position."""

    # The turns since a tile was last placed.
    idle: int
    # The tiles that each seat cannot hold, since it passed while they fitted.
    lacks: tuple[frozenset[Tile], ...]
    # The seat that was dealt the largest set, if the history tells.
    opener: int | None
    # What each seat was dealt; empty unless the opener is known.
    dealt: tuple[Dealt, ...]

    def allow_opener(self, hands: Sequence[Sequence[Tile]]) -> bool:
        """Say whether, with these hands, the right seat opened."""
        if self.opener is None:
            return True
        sizes = [*map(Dealt.largest_set, self.dealt, hands)]
        # Ties go round from a seat that no view names, so any tie will do.
        opening = self.dealt[self.opener].shown
        return max(sizes) <= (len(opening) or sizes[self.opener])


def read_clues(view: Sight) -> Clues:
    """Return what follows from as much of the history as can be true."""
    rules, seats = RULE_SETS[view.rules], range(len(view.scores))
    tiles = dict(view.board.items())
    hidden = [t for t, count in zip(TILES, view.unseen, strict=True) if count]
    lacks: list[frozenset[Tile]] = [frozenset() for _ in seats]
    past: list[Past] = []
    for move in unwind(view, tiles):
        past.append(move)
        # A pass needs an empty bag, so that seat has drawn nothing since.
        if not move.size and not view.bag_size:
            board = Board(tiles.items())
            lacks[move.seen.seat] |= {
                tile for tile in hidden if fits_somewhere(rules, board, [tile])
            }
    idle = next((n for n, move in enumerate(past) if move.place), len(past))
    if tiles or not rules.opens_with_set:
        return Clues(idle, tuple(lacks), None, ())
    past.reverse()
    opener = past[0].seen.seat if past else view.turn
    dealt = tuple(_dealt(view, past, seat) for seat in seats)
    clues = Clues(idle, tuple(lacks), opener, dealt)
    in_sight = [view.hand if seat == view.seat else () for seat in seats]
    if past and not clues.allow_opener(in_sight):
        # The game was set up by hand, so its opening tells nothing.
        return clues._replace(opener=None)
    return clues


def _dealt(view: Sight, past: Sequence[Past], seat: int) -> Dealt:
    own = [move for move in past if move.seen.seat == seat]
    shown = tiles_of(own[0].place) if own and own[0].place else ()
    if own and seat == view.seat:
        # A view's hand may be in any order, so its oldest tiles are unknown.
        return Dealt(shown, 0)
    return Dealt(shown, max(0, HAND_SIZE - sum(move.size for move in own)))
