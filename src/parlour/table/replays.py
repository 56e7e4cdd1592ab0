"""A reviewed game laid out for the page, and its turns played differently."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json
from parlour.core.record import Record
from parlour.review.findings import Task


@dataclass(frozen=True)
class Subject:
    """A game to review, and how the page should present it."""

    record: Record
    # The `code`, `theme` and `words` of its table, if it had one.
    table: Json | None = None

    def to_json(self) -> Json:
        """Return the form that the store keeps."""
        return {
            "record": catalog.to_json(self.record),
            "warnings": self.record.warnings,
            "table": self.table,
        }


def read_subject(data: Json) -> Subject:
    """Return the subject that `Subject.to_json` wrote."""
    record = catalog.from_json(data["record"])
    warned = replace(record, warnings=tuple(data["warnings"]))
    return Subject(warned, data["table"])


def lay_out(subject: Subject, report: Json) -> Json:
    """Return all that the page needs to show a review without any rules."""
    game, bots = subject.record.game, subject.record.bots
    return {
        "report": report,
        "table": subject.table,
        "bots": list(bots or [None] * len(game.names)),
        "warnings": list(subject.record.warnings),
        "history": game.view(None).to_json()["history"],
        "views": [_bare_view(past) for past in catalog.replay(game)],
    }


def turn_of(report: Json, number: str) -> Json:
    """Return the turn that a path names, or raise BadInput."""
    turns: list[Json] = report["turns"]
    for turn in turns:
        if str(turn["number"]) == number:
            return turn
    raise BadInput("This game has no such turn.")


def retry(game: Game, turn: Json, moves: Sequence[str]) -> list[Game]:
    """Return the position before `turn`, and after each of `moves` from it."""
    if len(moves) > len(turn["moves"]):
        raise BadInput("That is more than one turn.")
    positions = [next(islice(catalog.replay(game), turn["start"], None))]
    for move in moves:
        positions.append(positions[-1].play(move))
    return positions


def judge(task: Task) -> Json:
    """Run the task of one turn, and give its finding as JSON."""
    return asdict(task().findings[0])


def _bare_view(game: Game) -> Json:
    view: Any = game.view(game.turn)
    # Each view's history is the start of the game's, which is sent once.
    data: Json = replace(view, history=()).to_json()
    del data["history"]
    return data
