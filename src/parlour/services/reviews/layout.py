"""A finished review, with all that the page needs to show it."""

from dataclasses import asdict, replace
from typing import Any

from parlour import catalog
from parlour.core.protocols import Game, Json
from parlour.core.words import Language, Message
from parlour.review import forfeits
from parlour.review.report import Report
from parlour.review.wording import worded_report
from parlour.services.reviews.subject import Subject
from parlour.services.tables.setup import extras_of

_LEFT_OUT = Message("A part of the file could not be used, and was left out.")


def lay_out(subject: Subject, report: Report, language: Language) -> Json:
    """Return all that the page needs to show a review without any rules."""
    record, game = subject.record, subject.record.game
    notes = forfeits.notes(record, report)
    # A file can be odd, but a table's host chose its position on purpose.
    if subject.table is None:
        notes += record.warnings
    if subject.is_partial:
        notes.append(_LEFT_OUT)
    return {
        "report": asdict(worded_report(report, game, language)),
        "ending": forfeits.ending(record),
        "table": subject.table,
        **extras_of(game),
        "bots": list(record.bots or [None] * len(game.names)),
        "warnings": [note.say(language) for note in notes],
        "history": game.view(None).to_json()["history"],
        "views": [_bare_view(past) for past in catalog.replay(game)],
    }


def _bare_view(game: Game) -> Json:
    view: Any = game.view(game.turn)
    # Each view's history is the start of the game's, which is sent once.
    data: Json = replace(view, history=()).to_json()
    del data["history"]
    return data
