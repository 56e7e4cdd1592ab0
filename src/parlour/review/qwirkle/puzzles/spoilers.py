"""Cutting from the facts on a wrong try whatever would show an answer."""

from collections.abc import Iterable
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from parlour.core.text import counted
from parlour.core.words import Language
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move, Place, parse_move
from parlour.review.findings import Fact, Finding, Shown
from parlour.review.qwirkle import words

# What stands in for each kind of fact that would give the better move away.
_HINTS = MappingProxyType(
    {
        "missed_qwirkle": "There is a Qwirkle to be made.",
        "missed_going_out": "There is a way to go out.",
        "scored_less": "A better move scores more.",
        "lost_next_turn": "A better move leaves you more to score next turn.",
        "costs_later": "That does worse in the turns that follow.",
        "broke_set": "That breaks up a set in your hand.",
    }
)
# The kinds that can speak of the move tried alone. Any other is left out.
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
_OPENED_QWIRKLE = "That leaves a Qwirkle open to an opponent."
_OPENED_SPOT = "That leaves a good spot open to an opponent."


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
        if fact.kind in _HINTS:
            facts.append(Fact(kind=fact.kind, text=_HINTS[fact.kind]))
        elif fact.kind in _OF_THE_TRY and not _starts_with(
            fact, finding.better
        ):
            facts.append(unspoilt(fact, view, answers))
    return facts


def unspoilt(fact: Fact, view: View, answers: Iterable[Move | str]) -> Fact:
    """Return a fact about a wrong try in `view`, showing none of `answers`.

    It plays out the try and one reply at most, since the solver's next move
    is often an answer made too late. The reply is left out too if it puts a
    tile where an answer puts the same tile.
    """
    if len(fact.shows) < 2:
        return fact
    tried, reply = fact.shows[:2]
    is_spoiler = any(_overlap(reply.move, answer) for answer in answers)
    if fact.kind == "ending":
        return _lost_ending(fact, view, [] if is_spoiler else [reply])
    if not is_spoiler:
        return replace(fact, shows=[tried, reply])
    is_qwirkle = fact.kind == "opened_qwirkle"
    text = _OPENED_QWIRKLE if is_qwirkle else _OPENED_SPOT
    return Fact(kind=fact.kind, text=text)


def _starts_with(fact: Fact, moves: list[str]) -> bool:
    return bool(fact.shows) and fact.shows[0].move in moves


def _overlap(one: Move | str, other: Move | str) -> bool:
    one, other = parse_move(one), parse_move(other)
    if isinstance(one, Place) and isinstance(other, Place):
        return not set(one.tiles).isdisjoint(other.tiles)
    return one == other


def _lost_ending(fact: Fact, view: View, reply: list[Shown]) -> Fact:
    """Give the rest of an ending as its points, in place of its moves."""
    game = view.sample(0)
    for shown in fact.shows:
        game = game.play(shown.move)
    steps = game.history[-len(fact.shows) :]
    ours, theirs = (game.scores[seat] for seat in (view.turn, 1 - view.turn))
    own_later = ours - view.scores[view.turn] - steps[0].points
    their_later = theirs - view.scores[1 - view.turn]
    text = (
        f"That scores {steps[0].points}. With best play they then score "
        f"{counted(their_later, 'point')} in all, and you {own_later} more, "
        f"so you finish {words.standing(ours - theirs)}."
    )
    shows = [fact.shows[0], *reply] if reply else []
    return replace(fact, text=text, shows=shows)
