"""The kinds of puzzle: what each asks, and what it says of a try."""

from collections.abc import Callable
from types import MappingProxyType
from typing import NamedTuple

from parlour.core.words import Message, Plural, Sentences
from parlour.qwirkle.tile_names import named
from parlour.qwirkle.tiles import TILES
from parlour.review.findings import Fact
from parlour.review.qwirkle.continuations import own_ending
from parlour.review.qwirkle.facts import praise
from parlour.review.qwirkle.outcome import Outcome
from parlour.review.qwirkle.replies import Reply, best_replies, chance_held
from parlour.review.qwirkle.threats import reply_fact

# The coach's facts on a try, or else a sentence on what the try scores.
Explanation = list[Fact] | Message


class Kind(NamedTuple):
    """One kind of puzzle."""

    title: Message
    # Takes the outcome of the puzzle's lowest-scoring answer.
    task: Callable[[Outcome], Message]
    # Takes the outcomes of a try and of that answer.
    explain: Callable[[Outcome, Outcome], Explanation]
    needs_engine: bool = False


def open_qwirkles(outcome: Outcome) -> dict[Reply, float]:
    """Return each Qwirkle that one unseen tile makes next, with its chance."""
    return {
        reply: chance_held(outcome.view, tiles)
        for tiles, reply in best_replies(outcome).items()
        if reply.qwirkles and len(tiles) == 1
    }


def _explain_qwirkle(tried: Outcome, answer: Outcome) -> Explanation:
    return praise(tried) or Message(
        "That scores {points}, and makes no line of six.", points=tried.points
    )


def _explain_top_score(tried: Outcome, answer: Outcome) -> Explanation:
    points = tried.points
    if points < answer.points:
        return Message(
            "That scores {points}, and another move scores more.", points=points
        )
    return Message(
        "That scores {points}, and no move scores more.", points=points
    )


def _safe_task(answer: Outcome) -> Message:
    return Plural(
        "Score at least {count} point, and leave no line that an opponent "
        "could make a Qwirkle with one tile.",
        "Score at least {count} points, and leave no line that an opponent "
        "could make a Qwirkle with one tile.",
        count=answer.points,
    )


def _explain_safe(tried: Outcome, answer: Outcome) -> Explanation:
    if opened := open_qwirkles(tried):
        reply = max(opened, key=opened.__getitem__)
        return [reply_fact(tried, reply, opened[reply])]
    if tried.points < answer.points:
        return Message(
            "That scores {points}. It is safe, but scores too little.",
            points=tried.points,
        )
    return Message(
        "That scores {points}, and leaves no Qwirkle open to one tile.",
        points=tried.points,
    )


def _ending_task(answer: Outcome) -> Message:
    view = answer.view
    theirs = [
        tile
        for tile, count in zip(TILES, view.unseen, strict=True)
        for _ in range(count)
    ]
    return Sentences(
        _standing(view.scores[0] - view.scores[1]),
        Plural(
            "Your opponent holds {count} tile: {tiles}.",
            "Your opponent holds {count} tiles: {tiles}.",
            count=len(theirs),
            tiles=named(theirs),
        ),
        Message("Find a move that wins whatever they do."),
    )


def _standing(lead: int) -> Message:
    if lead > 0:
        return Plural(
            "You are {count} point ahead, and the bag is empty.",
            "You are {count} points ahead, and the bag is empty.",
            count=lead,
        )
    if lead < 0:
        return Plural(
            "You are {count} point behind, and the bag is empty.",
            "You are {count} points behind, and the bag is empty.",
            count=-lead,
        )
    return Message("You are level, and the bag is empty.")


KINDS = MappingProxyType(
    {
        "qwirkle": Kind(
            Message("Find the Qwirkle"),
            lambda answer: Message("Make a Qwirkle: a line of six."),
            _explain_qwirkle,
        ),
        "top_score": Kind(
            Message("Find the top score"),
            lambda answer: Message("Score as much as this hand can."),
            _explain_top_score,
        ),
        "safe": Kind(
            # Translators: a puzzle's title: leave no Qwirkle to an opponent.
            Message("Do not open the line"),
            _safe_task,
            _explain_safe,
        ),
        "ending": Kind(
            Message("Win the ending"),
            _ending_task,
            lambda tried, answer: own_ending(tried),
            needs_engine=True,
        ),
    }
)
