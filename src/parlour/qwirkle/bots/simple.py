"""The levels that look no further than this move's points.

They work from the Python rules, so they never wait for the engine to compile.
Each level notices some of the legal spans, and picks a placement from those.
"""

from collections.abc import Iterable
from itertools import groupby
from random import Random

from parlour.qwirkle.board import Cell
from parlour.qwirkle.bots.top_spans import top_spans
from parlour.qwirkle.game import View
from parlour.qwirkle.moves import Span, fillings, most_replaced, spans
from parlour.qwirkle.notation import Move, Pass, Place, Replace
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.tiles import Tile

# The most tiles in a play that `easy` notices, and how many plays it compares.
SHORT_PLAY = 2
GLANCES = 2


def easy(view: View, seed: int) -> Move:
    """Return the better of a couple of short plays, found at random."""
    noticed = spans_in(view)
    # An opening can be too long to leave a short play.
    if view.board:
        noticed = [span for span in noticed if len(span.cells) <= SHORT_PLAY]
    seen = _sample(noticed, GLANCES, seed)
    if not seen:
        return give_up_tiles(view)
    return max(seen, key=lambda move: (view.points(move), len(move.tiles)))


def medium(view: View, seed: int) -> Move:
    """Return the highest score, with ties broken at random."""
    found = _sample(top_spans(view), 1, seed)
    return found[0] if found else give_up_tiles(view)


def best_among(view: View, among: Iterable[Span], seed: int) -> Place | None:
    """Return a placement with the highest score in these spans, if any."""

    def points(span: Span) -> int:
        return view.score(span.lines, len(span.cells))

    ranked = sorted(among, key=points, reverse=True)
    for _, equals in groupby(ranked, key=points):
        # The hand may have no way to fill a span.
        if found := _sample(equals, 1, seed):
            return found[0]
    return None


def spans_in(view: View) -> list[Span]:
    """Return the spans that this seat might fill."""
    return spans(RULE_SETS[view.rules], view.board, view.hand)


def span_order(
    span: Span,
) -> tuple[tuple[Cell, ...], tuple[tuple[Tile, ...], ...]]:
    """Return a sort key that ignores how the view was put together."""
    return span.cells, tuple(tuple(sorted(tiles)) for tiles in span.choices)


def _sample(among: Iterable[Span], count: int, seed: int) -> list[Place]:
    """Draw placements, each as likely as any other; none if there are none."""
    ordered = sorted(map(span_order, among))
    # Six matching tiles fill a span in 720 ways, which many spans share.
    ways = {each: fillings(each) for each in {each for _, each in ordered}}
    weights = [len(ways[choices]) for _, choices in ordered]
    if not any(weights):
        return []
    if weights == [1]:
        # Seeding a generator takes longer than all the rest.
        ((cells, choices),) = ordered
        return [Place(tuple(zip(cells, *ways[choices], strict=True)))] * count
    chance = Random(seed)
    return [
        Place(tuple(zip(cells, chance.choice(ways[choices]), strict=True)))
        for cells, choices in chance.choices(ordered, weights, k=count)
    ]


def give_up_tiles(view: View) -> Move:
    """Replace as many tiles as the rules allow, or else pass."""
    rules = RULE_SETS[view.rules]
    most = most_replaced(rules, view.board, view.hand, view.bag_size)
    return Replace(tuple(sorted(view.hand)[:most])) if most else Pass()
