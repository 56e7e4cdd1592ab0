"""The parts of a review that run in workers, since their cost can be large.

They take the stored text, so the server never replays a reviewed game.
"""

import json
from collections.abc import Sequence
from functools import lru_cache

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json
from parlour.core.record import Record
from parlour.core.words import Language, Plural
from parlour.review import assembly, forfeits
from parlour.review.codec import read_report, report_text
from parlour.review.findings import Finding, Part, Task
from parlour.review.report import Report, ReviewedTurn
from parlour.review.tries import judge_try, play_turn
from parlour.services import limits
from parlour.services.reviews import layout
from parlour.services.reviews.subject import (
    Subject,
    TooLarge,
    read_subject,
    undamaged,
)
from parlour.storage.store import StoredReview

_LAYOUTS_KEPT = 8


def read_upload(content: bytes) -> str:
    """Return a file's game in its stored form, which has one spelling."""
    record = catalog.parse(content, _check_size)
    # Warnings are not stored. Reading the stored game gives them again, except
    # one about a part of the file that was left out.
    kept = catalog.from_json(catalog.to_json(record))
    is_partial = len(kept.warnings) < len(record.warnings)
    return Subject(record, is_partial=is_partial).to_text()


def game_of(source: str) -> str:
    """Return the name of the game in a stored review. This is quick."""
    with undamaged():
        return catalog.spec(json.loads(source)["record"]["game"]).name


def count_tasks(source: str) -> int:
    """Return how many tasks the review of a stored game has."""
    _, tasks = _plan(source)
    return len(tasks)


def run_task(source: str, number: int) -> Part:
    """Run one of a review's tasks."""
    _, tasks = _plan(source)
    return tasks[number]()


def assemble(source: str, parts: Sequence[Part]) -> str:
    """Return the report that the results of all the tasks make, as JSON."""
    record, _ = _plan(source)
    # Puzzles are made from the stored report, and none from a stand-in's turn.
    report = forfeits.settled(record, assembly.assemble(record.game, parts))
    return report_text(report)


@lru_cache(_LAYOUTS_KEPT)
def lay_out(stored: StoredReview, language: Language) -> str:
    """Return a finished review for the page, as JSON."""
    review = layout.lay_out(*_read(stored), language)
    return json.dumps(review, separators=(",", ":"))


def guide(stored: StoredReview, number: int) -> Json:
    """Return what was legal at a turn."""
    _, (game,) = _retry(stored, number, [])
    return catalog.spec(game.name).guide(game.view(game.turn, recall=False))


def attempt(
    stored: StoredReview, number: int, moves: Sequence[str]
) -> tuple[Json, bool]:
    """Return the mover's view after `moves`, and whether the turn is whole."""
    turn, positions = _retry(stored, number, moves)
    view = positions[-1].view(turn.seat, recall=False)
    return view.to_json(), len(moves) == len(turn.moves)


def judge(
    stored: StoredReview, number: int, moves: Sequence[str], language: Language
) -> Finding:
    """Return the coach's finding on `moves`, in place of a whole turn."""
    _, positions = _retry(stored, number, moves)
    return judge_try(positions, language)


# Reviews take turns, so every one in the queue must keep its plan.
@lru_cache(limits.MAX_QUEUED_REVIEWS)
def _plan(source: str) -> tuple[Record, list[Task]]:
    with undamaged():
        record = read_subject(source, _check_size).record
    return record, assembly.tasks(record.game)


def _retry(
    stored: StoredReview, number: int, moves: Sequence[str]
) -> tuple[ReviewedTurn, list[Game]]:
    """Return a turn, with the positions before it and after each move."""
    subject, report = _read(stored)
    if not 1 <= number <= len(report.turns):
        raise BadInput("This game has no such turn.")
    turn = report.turns[number - 1]
    before = catalog.replay_to(subject.record.game, turn.start)
    return turn, play_turn(before, moves, len(turn.moves))


def _read(stored: StoredReview) -> tuple[Subject, Report]:
    with undamaged():
        subject = read_subject(stored.source)
        return subject, read_report(stored.report or "")


def _check_size(start: Game, moves: int) -> None:
    if moves > limits.MAX_MOVES:
        raise TooLarge(
            Plural(
                "The limit on an upload is {count:,} move; 'parlour review' "
                "takes larger games.",
                "The limit on an upload is {count:,} moves; 'parlour review' "
                "takes larger games.",
                count=limits.MAX_MOVES,
            )
        )
    pieces = catalog.spec(start.name).pieces
    if pieces.count(start) > pieces.server_limit:
        raise TooLarge(pieces.over_limit)
