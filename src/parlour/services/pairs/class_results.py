"""How a class's pupils have done with what was set, and who needs help."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parlour.core.schema import Model
from parlour.services.jobs.lanes import Jobs
from parlour.services.pairs.deck_results import (
    MissedPair,
    Result,
    Texts,
    most_missed,
)
from parlour.storage import assignments, classes, deck_results
from parlour.storage.assignments import Assignment, Start
from parlour.storage.classes import Pupil
from parlour.storage.database import Database
from parlour.storage.deck_results import ResultRow
from parlour.storage.writer import Writer

# A pupil is judged by the latest game of this many of the newest assignments
# that they have played, and needs help up to this share of pairs right.
RECENT_ASSIGNMENTS = 3
HELP_UP_TO_PERCENT = 50


class PupilGame(Model):
    """One game of an assignment."""

    turns: int
    pairs: int
    right: int
    """The pairs that were found without a miss."""
    gave_up: bool
    at: float


class Progress(Model):
    """How far a pupil has come with one assignment."""

    games: int = 0
    """How many games have ended."""
    playing: bool = False
    """Whether a game is unfinished."""
    first: PupilGame | None = None
    latest: PupilGame | None = None


class PupilResults(Model):
    """A pupil against what was set."""

    id: int
    name: str
    recent: int | None
    """The percentage of pairs right in the latest game of each of the three
    newest assignments that the pupil has played; null if there is none."""
    needs_help: bool
    """Whether `recent` is 50 or less."""
    progress: dict[str, Progress]
    """By the assignment's id. One that was not started is left out."""


class ClassReport(NamedTuple):
    """A class's pupils against its assignments."""

    # The newest first.
    assignments: list[Assignment]
    pupils: list[PupilResults]
    # What was missed in the latest game, by pupil and assignment.
    missed: dict[tuple[int, str], list[Texts]]


class _Stored(NamedTuple):
    assignments: list[Assignment]
    pupils: list[Pupil]
    starts: list[Start]
    results: list[ResultRow]


class ClassReports:
    """Sums up results. The caller has checked who may see them."""

    def __init__(self, writer: Writer, jobs: Jobs) -> None:
        self._writer = writer
        self._jobs = jobs

    async def report(
        self, class_id: str, address: str, pupil: int | None = None
    ) -> ClassReport:
        """Return the report of a whole class, or of one of its pupils."""
        stored = await self._writer.call(_read, class_id, pupil)
        return await self._jobs.thread.run(address, _report, stored)

    async def missed(
        self,
        class_id: str,
        pupil: int | None,
        assignment: str | None,
        address: str,
    ) -> list[MissedPair]:
        """Return the pairs missed most, by anyone and anywhere unless named."""
        rows = await self._writer.call(
            deck_results.of_class, class_id, pupil, assignment
        )
        return await self._jobs.thread.run(address, most_missed, rows)


def percent_right(games: Sequence[PupilGame]) -> int:
    """Return how many in a hundred of some games' pairs were right."""
    return 100 * sum(g.right for g in games) // sum(g.pairs for g in games)


def _read(database: Database, class_id: str, pupil: int | None) -> _Stored:
    everyone = classes.pupils_of(database, class_id)
    return _Stored(
        assignments.of_class(database, class_id),
        [each for each in everyone if pupil in (None, each.id)],
        assignments.starts(database, class_id, pupil),
        deck_results.first_and_latest(database, class_id, pupil),
    )


def _report(stored: _Stored) -> ClassReport:
    progress = defaultdict[int, dict[str, Progress]](dict)
    for start in stored.starts:
        playing = start.unfinished is not None
        progress[start.player][start.assignment] = Progress(playing=playing)
    missed = {}
    # A first result comes before the latest, and may be the latest too.
    for row in stored.results:
        assignment, result = str(row.assignment), Result.of(row)
        game = PupilGame(
            turns=result.turns,
            pairs=len(result.pairs),
            right=result.right or 0,
            gave_up=result.found < len(result.pairs),
            at=row.at,
        )
        before = progress[row.player].get(assignment, Progress())
        progress[row.player][assignment] = Progress(
            games=row.number,
            playing=before.playing,
            first=before.first or game,
            latest=game,
        )
        missed[row.player, assignment] = result.missed
    pupils = [
        _judge(pupil, progress[pupil.id], stored.assignments)
        for pupil in stored.pupils
    ]
    return ClassReport(stored.assignments, pupils, missed)


def _judge(
    pupil: Pupil, progress: dict[str, Progress], newest: Iterable[Assignment]
) -> PupilResults:
    started = (progress[each.id] for each in newest if each.id in progress)
    games = [each.latest for each in started if each.latest]
    recent = percent_right(games[:RECENT_ASSIGNMENTS]) if games else None
    return PupilResults(
        id=pupil.id,
        name=pupil.name,
        recent=recent,
        needs_help=recent is not None and recent <= HELP_UP_TO_PERCENT,
        progress=progress,
    )
