"""The puzzles that are made of a player's own mistakes."""

import json
from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Literal

from parlour import catalog
from parlour.core.protocols import Game
from parlour.core.schema import Model
from parlour.core.words import Language, Message
from parlour.review import assembly
from parlour.review.codec import read_report
from parlour.review.findings import ERRORS, Fact
from parlour.review.tries import judge_try, moves_between
from parlour.services import tokens
from parlour.services.reviews.subject import read_subject, undamaged
from parlour.storage.store import StoredReview

_ID_PREFIX = "own"
_ID_LENGTH = 16
_CLEAR_ERRORS = ERRORS[1:]


class Mistake(Model):
    """A player's mistake, as the store keeps it. Only ever add fields."""

    v: Literal[1] = 1
    # The game, as a review stores it.
    subject: str
    # The turn's number, and the index of its first move.
    number: int
    start: int
    better: list[str]


class OwnPuzzle:
    """A stored mistake, with its game replayed."""

    title = Message("From your game")
    level = None

    def __init__(self, text: str) -> None:
        with undamaged():
            mistake = Mistake.model_validate_json(text)
            subject = read_subject(mistake.subject)
        start, better = mistake.start, mistake.better
        replay = catalog.replay(subject.record.game)
        self._number = mistake.number
        # The game before the turn that was played, and after each move of it.
        self._turn = list(islice(replay, start, start + len(better) + 1))
        played = moves_between(self._turn)
        # The puzzle keeps the moves that came before the mistake, since they
        # may have shown what the player then missed.
        self._kept = max(
            n for n in range(len(played)) if played[:n] == better[:n]
        )
        self.game = self._turn[self._kept]
        self.answer = better[self._kept :]
        self.table = subject.table

    @property
    def task(self) -> Message:
        """What the solver is to do."""
        if self._kept:
            return Message(
                "This was your turn {number}. You began it like this, and "
                "there was a better way to end it. Find it.",
                number=self._number,
            )
        return Message(
            "This was your turn {number}, and there was a better move. Find "
            "it.",
            number=self._number,
        )

    def judge(
        self, positions: Sequence[Game], language: Language
    ) -> tuple[bool, list[Fact]]:
        """Say whether a try solves the puzzle, and why.

        `positions` run from the puzzle's own to the end of the turn.
        """
        coach = assembly.coach_of(self.game.name)
        tried = [*self._turn[: self._kept], *positions]
        finding = judge_try(tried, language)
        if finding.verdict in ERRORS:
            return False, coach.without_answer(tried[0], finding, language)
        if facts := coach.left_unsolved(tried, language):
            return False, facts
        return True, [*finding.facts, *self._in_the_game(language)]

    def _in_the_game(self, language: Language) -> list[Fact]:
        """Say what was wrong with the turn that was played."""
        # The turn is judged again, so that the store need hold no reason.
        finding = judge_try(self._turn, language)
        if finding.verdict not in ERRORS or not finding.reasons:
            return []
        text = Message(
            "What the coach said in your game: {reason}",
            reason=finding.reasons[0],
        )
        return [Fact(kind="in_the_game", text=text.say(language))]


def costliest(stored: StoredReview, seat: int) -> dict[str, str]:
    """Return a seat's costliest clear mistakes as JSON, by their ids."""
    with undamaged():
        report = read_report(stored.report or "")
        record = read_subject(stored.source).record
    # A bot that took the seat over made some of its moves.
    if record.bots and record.bots[seat]:
        return {}
    found, told = {}, set[Hashable]()
    for number in report.players[seat].costliest:
        turn = report.turns[number - 1]
        # Missing the same thing twice makes one puzzle.
        causes = set(map(_cause, turn.facts))
        if turn.verdict in _CLEAR_ERRORS and causes and told.isdisjoint(causes):
            told |= causes
            found[_id_of(record.game, turn.start)] = Mistake(
                subject=stored.source,
                number=number,
                start=turn.start,
                better=turn.better,
            ).model_dump_json()
    return found


def _cause(fact: Fact) -> Hashable:
    """Return what a fact is about, whichever move was played instead."""
    if fact.cards:
        return frozenset(fact.cards)
    return fact.kind, frozenset(fact.tiles) or fact.move, fact.points


def _id_of(game: Game, moves: int) -> str:
    """Name a puzzle by its position, which a corrected sheet may have again."""
    past = catalog.replay_to(game, moves)
    seen = json.dumps(past.view(past.turn).to_json())
    return _ID_PREFIX + tokens.hash_token(seen)[:_ID_LENGTH]
