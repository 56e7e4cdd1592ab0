"""Putting the coach's findings into the reader's language.

A fact is worded from its own values and from the turn that it is about, so a
stored report holds no words, and can be read in any language.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from parlour import catalog
from parlour.core.protocols import Game
from parlour.core.words import Language, Message, Sentences
from parlour.review.assembly import coach_of
from parlour.review.findings import Finding
from parlour.review.report import Report, ReviewedPlayer

F = TypeVar("F", bound=Finding)


def worded_report(report: Report, game: Game, language: Language) -> Report:
    """Return the report on `game` with all of its words filled in."""
    by_start = {turn.start: turn for turn in report.turns}
    turns = [
        worded_finding(turn, before, turn.moves, language, game)
        for moves_made, before in enumerate(catalog.replay(game))
        if (turn := by_start.get(moves_made))
    ]
    players = [
        replace(player, figures=_figures(game, player, language))
        for player in report.players
    ]
    method = Sentences(*coach_of(game.name).wording.method(game)).say(language)
    return replace(report, method=method, turns=turns, players=players)


def worded_finding(
    finding: F,
    before: Game,
    moves: Sequence[str],
    language: Language,
    end: Game | None = None,
) -> F:
    """Word the finding on a turn of `moves`, which began at `before`.

    `end` is the whole game, if the turn was really played in it.
    """
    wording = coach_of(before.name).wording
    cost = wording.cost(finding, before, moves, end or before)
    facts = [wording.say(f, before, moves, language) for f in finding.facts]
    return replace(
        finding,
        cost=Sentences(*cost).say(language),
        reasons=[fact.text for fact in facts],
        facts=facts,
    )


def _figures(
    game: Game, player: ReviewedPlayer, language: Language
) -> dict[str, str]:
    if not player.judged_turns:
        return {}
    # Translators: a figure: good turns out of all that were judged.
    good = Message(
        "{good} of {judged}", good=player.good_turns, judged=player.judged_turns
    )
    wording = coach_of(game.name).wording
    figures = wording.figures(player.points_lost, player.luck, player.counts)
    return {
        Message("Good turns").say(language): good.say(language),
        **{label.say(language): number for label, number in figures},
    }
