"""The kinds of puzzle: what each asks, and what it says of a try."""

from collections.abc import Callable
from types import MappingProxyType
from typing import NamedTuple

from parlour.core.text import counted
from parlour.qwirkle.notation import Place
from parlour.qwirkle.tiles import TILES
from parlour.review.findings import Fact
from parlour.review.qwirkle import words
from parlour.review.qwirkle.continuations import own_ending
from parlour.review.qwirkle.facts import praise
from parlour.review.qwirkle.marks import marks
from parlour.review.qwirkle.outcome import Outcome
from parlour.review.qwirkle.replies import Reply, best_replies, chance_held
from parlour.review.qwirkle.threats import reply_fact


class Kind(NamedTuple):
    """Each function is given what follows from the puzzle's poorest answer."""

    title: str
    task: Callable[[Outcome], str]
    # It is first given what follows from the move that was tried.
    explain: Callable[[Outcome, Outcome], list[Fact]]
    needs_engine: bool = False


def open_qwirkles(outcome: Outcome) -> dict[Reply, float]:
    """Return each Qwirkle that one unseen tile makes next, with its chance."""
    return {
        reply: chance_held(outcome.view, tiles)
        for tiles, reply in best_replies(outcome).items()
        if reply.qwirkles and len(tiles) == 1
    }


def _scores(tried: Outcome, remark: str) -> list[Fact]:
    text = f"That scores {tried.points}{remark}."
    about = marks(tried) if isinstance(tried.move, Place) else {}
    return [Fact(kind="scored", text=text, **about)]


def _explain_qwirkle(tried: Outcome, answer: Outcome) -> list[Fact]:
    return praise(tried) or _scores(tried, ", and makes no line of six")


def _explain_top_score(tried: Outcome, answer: Outcome) -> list[Fact]:
    if tried.points < answer.points:
        return _scores(tried, ", and another move scores more")
    return _scores(tried, ", and no move scores more")


def _safe_task(answer: Outcome) -> str:
    return (
        f"Score at least {counted(answer.points, 'point')}, and leave no line "
        "that an opponent could make a Qwirkle with one tile."
    )


def _explain_safe(tried: Outcome, answer: Outcome) -> list[Fact]:
    if opened := open_qwirkles(tried):
        reply = max(opened, key=opened.__getitem__)
        return [reply_fact(tried, reply, opened[reply])]
    if tried.points < answer.points:
        return _scores(tried, ". It is safe, but scores too little")
    return _scores(tried, ", and leaves no Qwirkle open to one tile")


def _ending_task(answer: Outcome) -> str:
    view = answer.view
    theirs = [
        tile
        for tile, count in zip(TILES, view.unseen, strict=True)
        for _ in range(count)
    ]
    standing = words.standing(view.scores[0] - view.scores[1])
    return (
        f"You are {standing}, and the bag is empty. Your opponent holds "
        f"{words.one_of_each(theirs)}. Find a move that wins whatever they do."
    )


KINDS = MappingProxyType(
    {
        "qwirkle": Kind(
            "Find the Qwirkle",
            lambda answer: "Make a Qwirkle: a line of six.",
            _explain_qwirkle,
        ),
        "top_score": Kind(
            "Find the top score",
            lambda answer: "Score as much as this hand can.",
            _explain_top_score,
        ),
        "safe": Kind("Do not open the line", _safe_task, _explain_safe),
        "ending": Kind(
            "Win the ending",
            _ending_task,
            lambda tried, answer: own_ending(tried),
            needs_engine=True,
        ),
    }
)
