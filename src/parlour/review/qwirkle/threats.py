"""Facts about a reply that one move allows, and a better one does not."""

from collections.abc import Iterator

from parlour.qwirkle.notation import tiles_of
from parlour.qwirkle.preview import scored_lines
from parlour.qwirkle.tiles import FULL_LINE
from parlour.review.findings import Fact, Shown
from parlour.review.qwirkle import words
from parlour.review.qwirkle.marks import placement_marks
from parlour.review.qwirkle.outcome import Outcome
from parlour.review.qwirkle.replies import (
    Reply,
    Tiles,
    best_replies,
    best_with,
    chance_held,
    other_hands,
)

# What an opponent scores with no help, so that less is no gift.
_USUAL_POINTS = 5
_SMALLEST_GIFT = 2
_SMALLEST_CHANCE = 0.03
_CERTAIN = 1 - 1e-9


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
    view, (points, qwirkles, move) = played.view, reply
    board = played.board.adding(move.tiles)
    lines = scored_lines(board, [cell for cell, _ in move.tiles])
    # Their last tiles would earn the bonus too.
    score = (
        f"{'at least ' if len(move.tiles) in other_hands(view) else ''}{points}"
    )
    odds = f"there is {words.percent(chance)} chance that one does"
    if len(other_hands(view)) == 1:
        odds = f"there is {words.percent(chance)} chance that they do"
    if chance >= _CERTAIN:
        odds = "with the bag empty, that is certain"
        if view.bag_size:
            odds = "so few tiles are left that this is certain"
    opening = "Left a Qwirkle open" if qwirkles else "Left a good spot open"
    text = (
        f"{opening}: an opponent holding {words.one_of_each(tiles_of(move))} "
        f"scores {score} here, and {odds}."
    )
    if qwirkles:
        lines = [line for line in lines if len(line.cells) == FULL_LINE]
    return Fact(
        kind="opened_qwirkle" if qwirkles else "opened_spot",
        text=text,
        chance=chance,
        shows=[
            Shown(
                str(played.move),
                True,
                f"You {words.deed(played.move, played.points)}.",
            ),
            Shown(
                str(move), False, f"Then they can {words.deed(move, points)}."
            ),
        ],
        **placement_marks(move, points, lines),
    )
