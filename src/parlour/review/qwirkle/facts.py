"""Facts that are true of a move, and not of a better one.

Each fact has a rough weight in points, which decides the facts to give.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from operator import itemgetter

from parlour.qwirkle.moves import fits_somewhere
from parlour.qwirkle.notation import tiles_of
from parlour.qwirkle.rules import FINISH_BONUS, RULE_SETS
from parlour.qwirkle.tiles import FAMILIES, Tile
from parlour.review.findings import Fact
from parlour.review.qwirkle.outcome import Outcome, marks
from parlour.review.qwirkle.threats import threat_facts

_MOST_FACTS = 2
# A second fact must weigh this share of the first to be worth reading.
_LESSER_SHARE = 0.3
_FEWEST_IN_A_SET = 3
_CLEARLY_MORE = 2
# Points next turn count less: the spot may be taken, or the draw do as well.
_NEXT_TURN_SHARE = 0.5
_QWIRKLE_WEIGHT = 6.0
_TILE_WEIGHT = 1.0
_Weighed = Iterator[tuple[float, Fact]]


def explain(played: Outcome, better: Outcome) -> list[Fact]:
    """Return the weightiest facts that tell `played` from `better`."""
    finders = _scoring, threat_facts, _next_turn, _hand
    found = [each for find in finders for each in find(played, better)]
    found.sort(key=itemgetter(0), reverse=True)
    facts = [
        fact for weight, fact in found if weight >= _LESSER_SHARE * found[0][0]
    ]
    return facts[:_MOST_FACTS]


def praise(played: Outcome) -> list[Fact]:
    """Return what stands out in a sound move."""
    if not (made := played.qwirkles):
        return []
    return [Fact(kind="made_qwirkle", **marks(played, made))]


def _scoring(played: Outcome, better: Outcome) -> _Weighed:
    gap = better.points - played.points
    shows = [better.shown]
    if len(better.qwirkles) > len(played.qwirkles):
        about = marks(better, better.qwirkles)
        fact = Fact(kind="missed_qwirkle", shows=shows, **about)
        yield max(gap, 0) + _QWIRKLE_WEIGHT, fact
    elif better.goes_out and not played.goes_out:
        fact = Fact(kind="missed_going_out", shows=shows, **marks(better))
        yield max(gap, 0) + FINISH_BONUS, fact
    elif gap > 0:
        yield gap, Fact(kind="scored_less", shows=shows, **marks(better))


def _next_turn(played: Outcome, better: Outcome) -> _Weighed:
    ours, theirs = played.next_turn, better.next_turn
    if theirs is None or played.goes_out:
        return
    gap = theirs.points - (ours.points if ours else 0)
    # Waiting is no gain unless both turns together score more.
    if gap < _CLEARLY_MORE or better.points + gap <= played.points:
        return
    shows = [better.shown, theirs.shown]
    about = marks(theirs, theirs.qwirkles)
    fact = Fact(kind="lost_next_turn", shows=shows, **about)
    yield _NEXT_TURN_SHARE * gap, fact


def _hand(played: Outcome, better: Outcome) -> _Weighed:
    view = played.view
    if not view.bag_size:
        yield from _stuck(played, better)
        return
    if broken := _broken_set(played, better):
        fact = Fact(kind="broke_set", tiles=_codes(broken))
        yield _TILE_WEIGHT * (len(broken) - 1.5), fact
    ours, theirs = _spares(played.kept), _spares(better.kept)
    if ours.total() > theirs.total():
        tile = min(ours - theirs)
        fact = Fact(kind="kept_duplicates", tiles=_codes([tile] * 2))
        yield _TILE_WEIGHT * (ours.total() - theirs.total()), fact


def _stuck(played: Outcome, better: Outcome) -> _Weighed:
    rules = RULE_SETS[played.view.rules]

    def stuck(outcome: Outcome) -> set[Tile]:
        board = outcome.board
        return {
            t for t in outcome.kept if not fits_somewhere(rules, board, [t])
        }

    ours, theirs = stuck(played), stuck(better)
    if len(ours) > len(theirs):
        tiles = sorted(ours - theirs)
        fact = Fact(kind="stuck_tiles", tiles=_codes(tiles))
        yield _TILE_WEIGHT * len(tiles), fact


def _broken_set(played: Outcome, better: Outcome) -> list[Tile]:
    """Return the largest set that `better` keeps and `played` splits."""
    hand, kept = set(played.view.hand), set(played.kept)
    broken = [
        sorted(tiles)
        for family in FAMILIES
        if len(tiles := hand & family) >= _FEWEST_IN_A_SET
        and tiles <= set(better.kept)
        and not tiles <= kept
        and not tiles <= set(tiles_of(played.move))
    ]
    return max(broken, key=len, default=[])


def _spares(tiles: list[Tile]) -> Counter[Tile]:
    return Counter(tiles) - Counter(set(tiles))


def _codes(tiles: Iterable[Tile]) -> list[str]:
    return [str(tile) for tile in tiles]
