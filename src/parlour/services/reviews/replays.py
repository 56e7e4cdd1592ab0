"""A game under review, as the store keeps it and as the page needs it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json
from parlour.core.record import Record
from parlour.core.record_json import SizeCheck
from parlour.core.words import Language, Message
from parlour.review import forfeits
from parlour.review.report import Report, ReviewedTurn
from parlour.review.wording import worded_report
from parlour.services.tables.setup import extras_of


@dataclass(frozen=True)
class Subject:
    """A game to review, and how the page should present it."""

    record: Record
    # The `code` and the look of its table, if it had one.
    table: Json | None = None

    def to_text(self) -> str:
        """Return the form that the store keeps."""
        return json.dumps(
            {
                "record": catalog.to_json(self.record),
                "warnings": self.record.warnings,
                "table": self.table,
            }
        )


def read_subject(text: str, check: SizeCheck | None = None) -> Subject:
    """Return the subject that `Subject.to_text` wrote."""
    data = json.loads(text)
    record = catalog.from_json(data["record"], check)
    warned = replace(record, warnings=tuple(data["warnings"]))
    return Subject(warned, data["table"])


def lay_out(subject: Subject, report: Report, language: Language) -> Json:
    """Return all that the page needs to show a review without any rules."""
    record, game = subject.record, subject.record.game
    notes = forfeits.notes(record, report, language)
    return {
        "report": asdict(worded_report(report, game, language)),
        "ending": forfeits.ending(record),
        "table": subject.table,
        **extras_of(game),
        "bots": list(record.bots or [None] * len(game.names)),
        "warnings": [*notes, *record.warnings],
        "history": game.view(None).to_json()["history"],
        "views": [_bare_view(past) for past in catalog.replay(game)],
    }


def retry(
    game: Game, report: Report, number: int, moves: Sequence[str]
) -> tuple[ReviewedTurn, list[Game]]:
    """Return a turn, with the positions before it and after each move."""
    if not 1 <= number <= len(report.turns):
        raise BadInput(Message("This game has no such turn."))
    turn = report.turns[number - 1]
    if len(moves) > len(turn.moves):
        raise BadInput(Message("That is more than one turn."))
    positions = [next(islice(catalog.replay(game), turn.start, None))]
    for move in moves:
        positions.append(positions[-1].play(move))
    return turn, positions


def _bare_view(game: Game) -> Json:
    view: Any = game.view(game.turn)
    # Each view's history is the start of the game's, which is sent once.
    data: Json = replace(view, history=()).to_json()
    del data["history"]
    return data
