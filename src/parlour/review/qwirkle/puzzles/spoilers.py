"""Cutting from the facts on a wrong try whatever would show an answer."""

from collections.abc import Iterable
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from parlour.core.words import Language, Message, Plural, Sentences
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move, Place, parse_move
from parlour.review.findings import Fact, Finding

# What stands in for each kind of fact that would give the better move away.
_HINTS = MappingProxyType(
    {
        "missed_qwirkle": Message("There is a Qwirkle to be made."),
        "missed_going_out": Message("There is a way to go out."),
        "scored_less": Message("A better move scores more."),
        "lost_next_turn": Message(
            "A better move leaves you more to score next turn."
        ),
        "costs_later": Message("That does worse in the turns that follow."),
        "broke_set": Message("That breaks up a set in your hand."),
    }
)
# The kinds of fact that can be told without the better move. A fact of any
# other kind is replaced by its hint, or left out.
_OF_THE_TRY = frozenset(
    {
        "opened_qwirkle",
        "opened_spot",
        "kept_duplicates",
        "stuck_tiles",
        "ending",
    }
)
# These stand in for a fact whose reply has to stay hidden.
_OPENED_QWIRKLE = Message("That leaves a Qwirkle open to an opponent.")
_OPENED_SPOT = Message("That leaves a good spot open to an opponent.")


def without_answer(
    game: Any, finding: Finding, language: Language
) -> list[Fact]:
    """Return the facts on a wrong try at a player's own puzzle."""
    view: View = game.view(game.turn)
    # Every sound move solves it, and only a search can tell which those are.
    # So any move that the solver can make counts as an answer.
    answers = view.legal_moves()
    facts = []
    for fact in finding.facts:
        shows_better = bool(fact.shows) and fact.shows[0].move in finding.better
        if fact.kind in _HINTS:
            hint = _HINTS[fact.kind].say(language)
            facts.append(Fact(kind=fact.kind, text=hint))
        elif fact.kind in _OF_THE_TRY and not shows_better:
            facts.append(unspoilt(fact, view, answers, language))
    return facts


def unspoilt(
    fact: Fact, view: View, answers: Iterable[Move | str], language: Language
) -> Fact:
    """Return a fact about a wrong try in `view`, showing none of `answers`.

    The fact plays out the try and one reply at most, since the solver's next
    move is often an answer made too late. The reply is left out too if it puts
    a tile where an answer puts the same tile.
    """
    if len(fact.shows) < 2:
        return fact
    tried, reply = fact.shows[:2]
    is_spoiler = any(_overlap(reply.move, answer) for answer in answers)
    if fact.kind == "ending":
        text = _ending_in_points(fact).say(language)
        shows = [] if is_spoiler else [tried, reply]
        return replace(fact, text=text, shows=shows)
    if not is_spoiler:
        return replace(fact, shows=[tried, reply])
    is_qwirkle = fact.kind == "opened_qwirkle"
    hint = _OPENED_QWIRKLE if is_qwirkle else _OPENED_SPOT
    return Fact(kind=fact.kind, text=hint.say(language))


def _overlap(one: Move | str, other: Move | str) -> bool:
    one, other = parse_move(one), parse_move(other)
    if isinstance(one, Place) and isinstance(other, Place):
        return not set(one.tiles).isdisjoint(other.tiles)
    return one == other


def _ending_in_points(fact: Fact) -> Message:
    """Give the rest of an ending as its points, in place of its moves."""
    tried, *rest = fact.shows
    # Translators: "they" is the one opponent; each number is a score.
    points = Plural(
        "That scores {points}. With best play they then score {count} point "
        "in all, and you {later} more.",
        "That scores {points}. With best play they then score {count} points "
        "in all, and you {later} more.",
        points=tried.points,
        count=sum(shown.points for shown in rest if not shown.own),
        later=sum(shown.points for shown in rest if shown.own),
    )
    return Sentences(points, _finish(fact.points or 0))


def _finish(lead: int) -> Message:
    if lead > 0:
        return Plural(
            "So you finish {count} point ahead.",
            "So you finish {count} points ahead.",
            count=lead,
        )
    if lead < 0:
        return Plural(
            "So you finish {count} point behind.",
            "So you finish {count} points behind.",
            count=-lead,
        )
    return Message("So you finish level.")
