"""What a teacher sets a class, and how its pupils have done."""

from http import HTTPStatus
from typing import Annotated, Self

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field, StrictBool, StrictInt, StrictStr

from parlour.core.schema import Model
from parlour.core.words import Language
from parlour.pairs.cards import MOST_CARDS_ON_A_SERVER
from parlour.server.api.access import services_of
from parlour.server.api.bodies import BodyRoute, FromJson
from parlour.server.api.pairs.classes import CLASS_REFUSALS, OnlyPupil, Taught
from parlour.server.errors import file_answer
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage
from parlour.services.pairs.class_csv import deck_title, results_csv
from parlour.services.pairs.class_results import PupilResults
from parlour.services.pairs.deck_results import MissedPair
from parlour.storage.assignments import Assignment

router = APIRouter(
    prefix="/api/classes/{id}", route_class=BodyRoute, responses=CLASS_REFUSALS
)
_USUAL_CARDS = 12
_LONGEST_ROWS = 200
_CSV = "text/csv"
_CSV_ANSWER = file_answer(_CSV)


async def _assignment(
    request: Request, taught: Taught, assignment: str
) -> Assignment:
    return await services_of(request).assignments.own(taught, assignment)


_Own = Annotated[Assignment, Depends(_assignment)]


class NewAssignment(Model):
    """What to set."""

    deck: StrictStr
    """The id of one of the teacher's decks, or of a shipped deck."""
    rows: StrictStr | None = Field(None, max_length=_LONGEST_ROWS)
    """Such as `1-20,25`, counted from 1. Leave it out for the whole deck."""
    cards: StrictInt = Field(_USUAL_CARDS, le=MOST_CARDS_ON_A_SERVER)
    """The size of each game. Too few rows give fewer cards."""


class AssignmentId(Model):
    """Names an assignment."""

    id: str


class Opening(Model):
    """Whether pupils can start an assignment."""

    open: StrictBool


class SetWork(AssignmentId):
    """An assignment, as a pupil may see it."""

    title: str
    """The deck's title."""
    rows: str | None
    """Null for the whole deck. The rows follow their pairs when the deck is
    changed, and are empty if all those pairs were deleted."""
    cards: int
    open: bool
    at: float
    """When it was set, in seconds since 1970."""

    @classmethod
    def of(cls, stored: Assignment, language: Language, **more: object) -> Self:
        """Return a stored assignment, with a subclass's own fields."""
        own = {"title": deck_title(stored, language), "open": stored.is_open}
        return cls.model_validate(stored._asdict() | own | more)


class ListedAssignment(SetWork):
    """An assignment, as its teacher sees it."""

    deck: str


class FoundClass(Model):
    """A class's pupils against what was set."""

    id: str
    title: str
    assignments: list[ListedAssignment]
    """The newest first."""
    pupils: list[PupilResults]


class MissedPairs(Model):
    """The 20 pairs that were missed most, in the results that are kept."""

    missed: list[MissedPair]


@router.get("")
async def get_class(
    request: Request, taught: Taught, language: ReadersLanguage
) -> FoundClass:
    """See who has started what, and each pupil's first and latest games."""
    reports = services_of(request).class_reports
    report = await reports.report(taught.id, address_of(request))
    return FoundClass(
        id=taught.id,
        title=taught.title,
        assignments=[
            ListedAssignment.of(each, language) for each in report.assignments
        ],
        pupils=report.pupils,
    )


@router.get("/results.csv", response_class=Response, responses=_CSV_ANSWER)
async def export_class_results(
    request: Request, taught: Taught, language: ReadersLanguage
) -> Response:
    """Download a class's results, with a row for every pupil."""
    services, address = services_of(request), address_of(request)
    report = await services.class_reports.report(taught.id, address)
    content = await services.jobs.thread.run(
        address, results_csv, report, language
    )
    saving = {"Content-Disposition": 'attachment; filename="results.csv"'}
    return Response(content, media_type=_CSV, headers=saving)


@router.get("/missed")
async def get_missed_pairs(
    request: Request,
    taught: Taught,
    pupil: OnlyPupil = None,
    assignment: Annotated[
        str | None, Query(description="Only the assignment with this id.")
    ] = None,
) -> MissedPairs:
    """See the pairs that a class, or one of its pupils, misses most."""
    missed = await services_of(request).class_reports.missed(
        taught.id, pupil, assignment, address_of(request)
    )
    return MissedPairs(missed=missed)


@router.post("/assignments")
async def add_assignment(
    request: Request, taught: Taught, body: FromJson[NewAssignment]
) -> AssignmentId:
    """Set a deck. If the same thing is set and open already, return that."""
    made = await services_of(request).assignments.add(
        taught, body.deck, body.rows, body.cards
    )
    return AssignmentId(id=made)


@router.post("/assignments/{assignment}", status_code=HTTPStatus.NO_CONTENT)
async def open_assignment(
    request: Request, found: _Own, body: FromJson[Opening]
) -> None:
    """Close an assignment, or open it again. Its results stay."""
    await services_of(request).assignments.set_open(found, body.open)


@router.post(
    "/assignments/{assignment}/delete", status_code=HTTPStatus.NO_CONTENT
)
async def delete_assignment(request: Request, found: _Own) -> None:
    """Remove an assignment, with its results."""
    await services_of(request).assignments.delete(found)
