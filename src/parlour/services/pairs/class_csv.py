"""A class's results as a spreadsheet, with a row for each pupil."""

from collections.abc import Iterator

from parlour.core.csv_text import Cell, csv_bytes
from parlour.core.words import Language, Message, Plural
from parlour.pairs.decks.shipped import TITLES
from parlour.services.pairs.class_results import (
    ClassReport,
    Progress,
    PupilResults,
    percent_right,
)
from parlour.storage.assignments import Assignment

_PUPIL_HEADINGS = (
    Message("Name"),
    Message("Needs help"),
    Message("Right lately (%)"),
)
_YES = Message("yes")
_NOT_STARTED = Message("not started")
_STARTED = Message("started")
_GAVE_UP = Message("gave up")
_FINISHED = Message("finished")


def deck_title(assignment: Assignment, language: Language) -> str:
    """Return the title of the deck that was set."""
    return assignment.deck_title or TITLES[assignment.deck].say(language)


def results_csv(report: ClassReport, language: Language) -> bytes:
    """Return the file. Each assignment has its columns, the oldest first."""
    headings = [*_PUPIL_HEADINGS]
    for assignment in reversed(report.assignments):
        headings += _headings(_label(assignment, language))
    rows = [headings, *(_row(pupil, report) for pupil in report.pupils)]
    return csv_bytes(
        [c.say(language) if isinstance(c, Message) else c for c in row]
        for row in rows
    )


def _label(assignment: Assignment, language: Language) -> Message:
    title, cards = deck_title(assignment, language), assignment.cards
    if assignment.rows is None:
        return Plural(
            "{title} ({count} card)",
            "{title} ({count} cards)",
            title=title,
            count=cards,
        )
    return Plural(
        "{title} (rows {rows}, {count} card)",
        "{title} (rows {rows}, {count} cards)",
        title=title,
        rows=assignment.rows,
        count=cards,
    )


def _headings(label: Message) -> list[Message]:
    return [
        Message("{label}: status", label=label),
        Message("{label}: games", label=label),
        Message("{label}: right in first game (%)", label=label),
        Message("{label}: turns in first game", label=label),
        Message("{label}: right in latest game (%)", label=label),
        Message("{label}: turns in latest game", label=label),
        Message("{label}: missed in latest game", label=label),
    ]


def _row(pupil: PupilResults, report: ClassReport) -> Iterator[Cell | Message]:
    yield from (pupil.name, _YES if pupil.needs_help else None, pupil.recent)
    for assignment in reversed(report.assignments):
        progress = pupil.progress.get(assignment.id)
        yield _status(progress)
        progress = progress or Progress()
        yield progress.games
        for game in (progress.first, progress.latest):
            yield percent_right([game]) if game else None
            yield game.turns if game else None
        missed = report.missed.get((pupil.id, assignment.id), [])
        yield "; ".join(f"{one} = {other}" for one, other in missed)


def _status(progress: Progress | None) -> Message:
    if progress is None:
        return _NOT_STARTED
    if progress.latest is None:
        return _STARTED
    return _GAVE_UP if progress.latest.gave_up else _FINISHED
