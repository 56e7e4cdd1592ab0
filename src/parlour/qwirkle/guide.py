"""What a seat may do, worked out quickly even for six matching tiles."""

from collections.abc import Iterator
from functools import cache

from parlour.core.protocols import Json
from parlour.qwirkle.board import AXES, Cell
from parlour.qwirkle.ending import goes_out
from parlour.qwirkle.game import View
from parlour.qwirkle.moves import Span, fillings, most_replaced, spans
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.tiles import CODES

# Enough for any opening, and for nearly every hand.
MOST_LISTED = 1_000


def guide(view: View) -> Json:
    """Return the legal moves, for a screen that knows no rules."""
    rules, hand = RULE_SETS[view.rules], view.hand if view.to_move else ()
    found = spans(rules, view.board, hand) if hand else []
    found.sort(key=lambda span: len(span.cells))
    # Spans share tiles and cells, and spelling them is most of the work.
    spelt = cache(lambda tiles: [CODES[tile] for tile in sorted(tiles)])
    named = cache(str)
    listed: dict[str, int] = {}
    more: list[Json] = []
    for span in found:
        cells, choices = map(named, span.cells), [*map(spelt, span.choices)]
        points = view.score(span.lines, len(choices))
        ways = [] if more else fillings(choices)
        if more or len(listed) + len(ways) > MOST_LISTED:
            fitting = dict(zip(cells, choices, strict=True))
            more.append({"cells": fitting, "points": points})
        else:
            form = "place {}@" + " {}@".join(cells)
            for way in ways:
                listed[form.format(*way)] = points
    most = most_replaced(rules, view.board, hand, view.bag_size)
    openings = [] if view.board else found
    can_go_out = hand and goes_out(len(hand), len(hand), view.bag_size)
    return {
        "placements": listed,
        "more": more,
        "openings": [way for span in openings for way in _laid(view, span)],
        "out_with": len(hand) if can_go_out else None,
        "replace_limit": most,
        "can_pass": view.to_move and not listed and not most,
    }


def _laid(view: View, opening: Span) -> Iterator[Json]:
    """Yield each way to lay all or part of an opening, with a tile on 0:0."""
    tiles = [CODES[tile] for tile in sorted(opening.choices[0])]
    whole = len(opening.cells)
    for size in range(1, whole + 1):
        points = view.score(opening.lines, size) if size == whole else None
        for axis in AXES if size > 1 else AXES[:1]:
            for start in range(1 - size, 1):
                cells = (Cell(0, 0).step(axis, start + n) for n in range(size))
                yield {
                    "cells": dict.fromkeys(map(str, cells), tiles),
                    "points": points,
                }
