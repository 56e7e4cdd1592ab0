"""Dealing a whole game that agrees with one seat's view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from parlour.core.chance import make_shuffle_key, shuffled
from parlour.core.errors import BadInput
from parlour.core.linked import LinkedList
from parlour.core.views import contradiction, seat_names
from parlour.qwirkle.clues import Clues, read_clues
from parlour.qwirkle.game import Game, begin
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.start import Position
from parlour.qwirkle.tiles import TILES, Tile
from parlour.qwirkle.view import View

# A view can claim any number. This is more than a line save can hold.
MAX_HIDDEN = 500_000
# The deals to try before deciding that a game was set up by hand with the
# wrong opener. An oversized bag gets fewer, to shuffle no more tiles in all.
_MOST_DEALS = 5_000

_Hands = list[list[Tile]]
# How many more tiles each seat needs.
_Needs = tuple[int, ...]


def sample(view: View, seed: int | None) -> Game:
    """Return a game at the position of `view`; see `View.sample`."""
    key, hidden, clues = make_shuffle_key(seed), _hidden(view), read_clues(view)
    hands, bag = _deal(view, hidden, clues, key)
    position = Position(
        board=view.board,
        hands=tuple(map(LinkedList.of, hands)),
        bag=LinkedList.of(bag),
        scores=view.scores,
        turn=view.turn,
        idle=_idle(view, clues.idle),
    )
    names = seat_names(len(hands))
    game = begin(names, view.rules, position, key, view.finish_bonus)
    if game.is_over and not view.is_over:
        raise contradiction("no tile fits, yet it says that play goes on")
    if view.is_over and not game.is_over:
        if not (most := _most_idle(view)):
            raise contradiction("tiles still fit, yet it says that it is over")
        # Only idling is left to have ended it, whatever the history says.
        position = replace(position, idle=most)
        game = begin(names, view.rules, position, key, view.finish_bonus)
    return game


def _hidden(view: View) -> list[Tile]:
    total = sum(view.unseen)
    if total > MAX_HIDDEN:
        raise BadInput(f"A sample deals at most {MAX_HIDDEN:,} hidden tiles.")
    if total != view.bag_size + sum(_needs(view)):
        raise contradiction("the unseen tiles do not fill the bag and hands")
    counts = zip(TILES, view.unseen, strict=True)
    return [tile for tile, count in counts for _ in range(count)]


def _needs(view: View) -> _Needs:
    sizes = enumerate(view.hand_sizes)
    return tuple(0 if seat == view.seat else size for seat, size in sizes)


def _most_idle(view: View) -> int:
    """Return the idle turns that end the game, or 0 if none do."""
    return (RULE_SETS[view.rules].idle_rounds or 0) * len(view.scores)


def _idle(view: View, counted: int) -> int:
    most = _most_idle(view)
    if not most:
        return 0
    return min(counted, most if view.is_over else most - 1)


def _deal(
    view: View, hidden: Sequence[Tile], clues: Clues, key: bytes
) -> tuple[_Hands, list[Tile]]:
    """Return hands and a bag; all that fit the clues are equally likely."""
    needs = _needs(view)
    for attempt in range(min(_MOST_DEALS, MAX_HIDDEN // (len(hidden) or 1))):
        order = shuffled(hidden, key, f"sample {attempt}")
        if any(clues.lacks):
            order = _after_passes(order, needs, clues.lacks, key)
        tiles = iter(order)
        hands = [list(islice(tiles, count)) for count in needs]
        if view.seat is not None:
            hands[view.seat] = list(view.hand)
        if any(clues.lacks) or clues.allow_opener(hands):
            break
    return hands, list(tiles)


def _after_passes(
    tiles: list[Tile],
    needs: _Needs,
    lacks: Sequence[frozenset[Tile]],
    key: bytes,
) -> list[Tile]:
    """Return `tiles` hand by hand, with none in a hand that `lacks` it.

    As few as one shuffle in millions may do, so this counts the deals that do,
    and picks one by its number. The bag is empty, so there are few tiles.
    """

    def takers(index: int, left: _Needs) -> Iterator[tuple[int, _Needs]]:
        for seat, count in enumerate(left):
            if count and tiles[index] not in lacks[seat]:
                yield seat, (*left[:seat], count - 1, *left[seat + 1 :])

    @cache
    def deals(index: int, left: _Needs) -> int:
        if index == len(tiles):
            return 1
        return sum(deals(index + 1, rest) for _, rest in takers(index, left))

    if not deals(0, needs):
        # Those passes cannot have been played, so they tell nothing.
        return tiles
    number = int.from_bytes(key) % deals(0, needs)
    hands: _Hands = [[] for _ in needs]
    for index, tile in enumerate(tiles):
        for seat, rest in takers(index, needs):
            if number < deals(index + 1, rest):
                hands[seat].append(tile)
                needs = rest
                break
            number -= deals(index + 1, rest)
    return [tile for hand in hands for tile in hand]
