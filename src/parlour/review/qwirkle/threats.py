"""Facts about a reply that one move allows, and a better one does not."""

from collections.abc import Iterator

from parlour.qwirkle.preview import scored_lines
from parlour.qwirkle.tiles import FULL_LINE
from parlour.review.findings import Fact, Shown
from parlour.review.qwirkle.outcome import Outcome, placement_marks
from parlour.review.qwirkle.replies import (
    Reply,
    Tiles,
    best_replies,
    best_with,
    chance_held,
    other_hands,
)

# An opponent scores this much with no help, so a smaller reply is no gift.
_USUAL_POINTS = 5
_SMALLEST_GIFT = 2
_SMALLEST_CHANCE = 0.03


def threat_facts(
    played: Outcome, better: Outcome
) -> Iterator[tuple[float, Fact]]:
    """Yield the likeliest gift of `played`, if it gives more than `better`."""
    ours, theirs = best_replies(played), best_replies(better)
    gifts = _gifts(played, ours, theirs)
    weight = sum(gifts.values()) - sum(_gifts(better, theirs, ours).values())
    if weight > 0:
        tiles = max(gifts, key=lambda each: (gifts[each], sorted(each)))
        fact = reply_fact(played, ours[tiles], chance_held(played.view, tiles))
        yield weight / len(other_hands(played.view)), fact


def _gifts(
    outcome: Outcome, replies: dict[Tiles, Reply], otherwise: dict[Tiles, Reply]
) -> dict[Tiles, float]:
    """Return the points to expect from each reply, over what it had anyway."""
    gifts = {}
    for tiles, reply in replies.items():
        anyway = max(_USUAL_POINTS, best_with(otherwise, tiles))
        # Two tiles are no news if one of them does nearly as well.
        if len(tiles) > 1:
            singly = (best_with(replies, frozenset([tile])) for tile in tiles)
            anyway = max(anyway, *singly)
        gift = reply.points - anyway
        if gift >= _SMALLEST_GIFT:
            chance = chance_held(outcome.view, tiles)
            if chance >= _SMALLEST_CHANCE:
                gifts[tiles] = chance * gift
    return gifts


def reply_fact(played: Outcome, reply: Reply, chance: float) -> Fact:
    """Return the fact that `played` allows a reply, held with this chance."""
    points, qwirkles, move = reply
    board = played.board.adding(move.tiles)
    lines = scored_lines(board, [cell for cell, _ in move.tiles])
    if qwirkles:
        lines = [line for line in lines if len(line.cells) == FULL_LINE]
    return Fact(
        kind="opened_qwirkle" if qwirkles else "opened_spot",
        chance=chance,
        shows=[played.shown, Shown(str(move), False, points)],
        **placement_marks(move, points, lines),
    )
