"""A reviewed game laid out for the page, and its turns played differently."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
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


class Reviewed:
    """A game whose review is done, replayed once for all who ask about it."""

    def __init__(self, subject: Subject, report: Json) -> None:
        self._turns = {str(turn["number"]): turn for turn in report["turns"]}
        self._positions = list(catalog.replay(subject.record.game))
        game, bots = subject.record.game, subject.record.bots
        # All that the page needs to show a review without any rules.
        self.layout: Json = {
            "report": report,
            "table": subject.table,
            "bots": list(bots or [None] * len(game.names)),
            "warnings": list(subject.record.warnings),
            "history": game.view(None).to_json()["history"],
            "views": [_bare_view(past) for past in self._positions],
        }

    def retry(
        self, number: str, moves: Sequence[str]
    ) -> tuple[Json, list[Game]]:
        """Return a turn, with the positions before it and after each move."""
        if not (turn := self._turns.get(number)):
            raise BadInput("This game has no such turn.")
        if len(moves) > len(turn["moves"]):
            raise BadInput("That is more than one turn.")
        positions = [self._positions[turn["start"]]]
        for move in moves:
            positions.append(positions[-1].play(move))
        return turn, positions


def judge(task: Task) -> Json:
    """Run the task of one turn, and give its finding as JSON."""
    return asdict(task().findings[0])


def _bare_view(game: Game) -> Json:
    view: Any = game.view(game.turn)
    # Each view's history is the start of the game's, which is sent once.
    data: Json = replace(view, history=()).to_json()
    del data["history"]
    return data
