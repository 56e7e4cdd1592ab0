"""Finding the spans that score most, without listing all the others."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Any

from parlour.qwirkle.edges import Edge
from parlour.qwirkle.ending import bonus_for
from parlour.qwirkle.game import View
from parlour.qwirkle.moves import (
    Span,
    Start,
    anchors_for,
    fillings,
    longer_spans,
    single_span,
    spans,
    starts_at,
)
from parlour.qwirkle.rules import RULE_SETS, points_for
from parlour.qwirkle.tiles import FULL_LINE

# A line's points, by its length. A lone tile is no line.
_LINE_POINTS = (0, 0, *(points_for([n]) for n in range(2, FULL_LINE + 1)))


def top_spans(view: View) -> list[Span]:
    """Return spans that hold just the placements with the highest score."""
    rules, board, held = RULE_SETS[view.rules], view.board, frozenset(view.hand)
    if not board:
        return spans(rules, board, held)
    anchors, edges = anchors_for(rules, board, held), board.edges()
    # Many edges score the same lines.
    points_of = {
        lines: view.score(lines, 1) for lines in {e.lines for _, e in anchors}
    }
    best = max(points_of.values(), default=0)
    found = [
        single_span((cell, edge), held)
        for cell, edge in anchors
        if points_of[edge.lines] == best
    ]
    # The most that going out could add.
    bonus = bonus_for(not view.bag_size)
    starts = starts_at(rules, anchors, held)
    limits = [(_most_points(edges, start) + bonus, start) for start in starts]
    for limit, start in sorted(limits, key=itemgetter(0), reverse=True):
        if limit < best:
            break
        for span in longer_spans(rules, board, start):
            points = view.score(span.lines, len(span.cells))
            # The hand may have no way to fill a span.
            if points > best and fillings(span.choices):
                best, found = points, []
            if points == best:
                found.append(span)
    return found


def _most_points(edges: Mapping[Any, Edge], start: Start) -> int:
    """Return a score that no placement from `start` can pass."""
    anchor, (down, across), spare, line, crossed = start
    row, column = anchor[0], anchor[1]
    length = len(spare) + line.length
    has_tiles_before = bool(line.before)
    crossing, step = _LINE_POINTS[crossed.length + 1], 1 + len(line.after)
    for done in range(1, len(spare)):
        row, column = row + step * down, column + step * across
        step, edge = 1, edges.get((row, column))
        if edge is None:
            continue
        if spare.isdisjoint(edge.fits):
            # The other tiles could only go before the anchor.
            if has_tiles_before:
                length -= len(spare) - done
            break
        line = edge.column if down else edge.row
        crossed = edge.row if down else edge.column
        step += len(line.after)
        length += len(line.after)
        crossing += _LINE_POINTS[crossed.length + 1]
    return crossing + _LINE_POINTS[min(length, FULL_LINE)]
