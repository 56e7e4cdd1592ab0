"""The replies that a move allows, and the chance that someone holds them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product
from math import comb, prod
from typing import NamedTuple

from parlour.qwirkle.game import View
from parlour.qwirkle.moves import fillings, spans
from parlour.qwirkle.notation import Place
from parlour.qwirkle.rules import RULE_SETS, points_for
from parlour.qwirkle.tiles import FULL_LINE, TILES, Tile
from parlour.review.qwirkle.outcome import Outcome

# Nobody is likely enough to hold a longer reply for it to be a reason.
_LONGEST = 2
Tiles = frozenset[Tile]


class Reply(NamedTuple):
    """A placement of unseen tiles."""

    # Without any bonus for going out.
    points: int
    qwirkles: int
    move: Place


def best_replies(outcome: Outcome) -> dict[Tiles, Reply]:
    """Return the best move of each tile, or two, that the others may hold."""
    view = outcome.view
    if outcome.goes_out or not outcome.board:
        return {}
    rules, most = RULE_SETS[view.rules], min(_LONGEST, max(other_hands(view)))
    rules = replace(rules, tiles_a_turn=min(rules.tiles_a_turn, most))
    unseen = [t for t, count in zip(TILES, view.unseen, strict=True) if count]
    found = sorted(
        spans(rules, outcome.board, unseen),
        key=lambda span: (-points_for(span.lines), span.cells),
    )
    best: dict[Tiles, Reply] = {}
    for cells, choices, lines in found:
        for tiles in fillings(map(sorted, choices)):
            if frozenset(tiles) not in best:
                move = Place(tuple(zip(cells, tiles, strict=True)))
                reply = Reply(points_for(lines), lines.count(FULL_LINE), move)
                best[frozenset(tiles)] = reply
    return best


def best_with(replies: dict[Tiles, Reply], tiles: Tiles) -> int:
    """Return the most that some or all of `tiles` score."""
    parts = (
        frozenset(part)
        for size in range(1, len(tiles) + 1)
        for part in combinations(tiles, size)
    )
    return max((replies[p].points for p in parts if p in replies), default=0)


def other_hands(view: View) -> tuple[int, ...]:
    """Return the sizes of the hands that the mover cannot see."""
    sizes = enumerate(view.hand_sizes)
    return tuple(size for seat, size in sizes if seat != view.turn)


def chance_held(view: View, tiles: Tiles) -> float:
    """Return the chance that one opponent is dealt all of `tiles`."""
    copies = tuple(sorted(view.unseen[TILES.index(tile)] for tile in tiles))
    return 1 - _chance_of_none(copies, sum(view.unseen), other_hands(view))


@lru_cache(maxsize=4096)
def _chance_of_none(
    copies: tuple[int, ...], unseen: int, hands: Sequence[int]
) -> float:
    """Deal the hands in turn, so that none gets a copy of every tile."""
    if not hands or not all(copies):
        return 1.0
    size, total = hands[0], 0.0
    for dealt in product(*(range(min(each, size) + 1) for each in copies)):
        if all(dealt) or sum(dealt) > size:
            continue
        ways = prod(map(comb, copies, dealt))
        ways *= comb(unseen - sum(copies), size - sum(dealt))
        if ways:
            left = tuple(a - b for a, b in zip(copies, dealt, strict=True))
            rest = _chance_of_none(left, unseen - size, hands[1:])
            total += ways / comb(unseen, size) * rest
    return total
