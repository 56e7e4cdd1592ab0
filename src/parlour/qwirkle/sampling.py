"""Dealing the hidden tiles in a way that agrees with one seat's view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from parlour.core.chance import shuffled
from parlour.core.errors import BadInput
from parlour.core.linked_list import LinkedList
from parlour.core.seats import with_seat
from parlour.core.views import contradiction
from parlour.qwirkle.clues import Clues, read_clues
from parlour.qwirkle.ending import idle_limit
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.sight import Sight
from parlour.qwirkle.start import Position
from parlour.qwirkle.tiles import TILES, Tile

# A view can claim any number. This is more than a line save can hold.
MAX_HIDDEN = 500_000
# The deals to try before deciding that a game was set up by hand with the
# wrong opener. An oversized bag gets fewer, to shuffle no more tiles in all.
_MOST_DEALS = 5_000

_Hands = list[list[Tile]]
# How many more tiles each seat needs.
_Needs = tuple[int, ...]


def sample_position(view: Sight, key: bytes) -> Position:
    """Return a position that `view` could be of; `key` fixes the deal."""
    rules, hidden = RULE_SETS[view.rules], _hidden(view)
    clues, limit = read_clues(view), idle_limit(rules, len(view.scores))
    hands, bag = _deal(view, hidden, clues, key)
    position = Position(
        board=view.board,
        hands=tuple(map(LinkedList.of, hands)),
        bag=LinkedList.of(bag),
        scores=view.scores,
        turn=view.turn,
        idle=min(clues.idle, limit if view.is_over else max(0, limit - 1)),
    )
    if bool(position.ending(rules)) == view.is_over:
        return position
    if not view.is_over:
        raise contradiction("no tile fits, yet it says that play goes on")
    if not limit:
        raise contradiction("tiles still fit, yet it says that it is over")
    # Only idling is left to have ended it, whatever the history says.
    return replace(position, idle=limit)


def _hidden(view: Sight) -> list[Tile]:
    total = sum(view.unseen)
    if total > MAX_HIDDEN:
        raise BadInput(f"A sample deals at most {MAX_HIDDEN:,} hidden tiles.")
    if total != view.bag_size + sum(_needs(view)):
        raise contradiction("the unseen tiles do not fill the bag and hands")
    counts = zip(TILES, view.unseen, strict=True)
    return [tile for tile, count in counts for _ in range(count)]


def _needs(view: Sight) -> _Needs:
    sizes = enumerate(view.hand_sizes)
    return tuple(0 if seat == view.seat else size for seat, size in sizes)


def _deal(
    view: Sight, hidden: Sequence[Tile], clues: Clues, key: bytes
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
                yield seat, with_seat(left, seat, count - 1)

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
