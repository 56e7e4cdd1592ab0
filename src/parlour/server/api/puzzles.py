"""Puzzles: seeing one, trying it, giving up, and what suits a player next."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Request

from parlour.core.schema import Model, ShownDeck
from parlour.review.findings import Fact
from parlour.server.api.access import TOKEN_OPTIONAL, services_of
from parlour.server.api.bodies import BODY_REFUSALS, FROM_JSON, BodyRoute
from parlour.server.api.games import AnyGuide, AnyView
from parlour.server.api.players import AnyCaller, Caller
from parlour.server.api.reviews import ReviewedTable, TryRequest, WithFindings
from parlour.server.errors import documented
from parlour.server.guard import address_of

router = APIRouter(
    prefix="/api",
    route_class=BodyRoute,
    responses=documented(
        HTTPStatus.UNAUTHORIZED,
        HTTPStatus.NOT_FOUND,
        HTTPStatus.UNPROCESSABLE_ENTITY,
        HTTPStatus.SERVICE_UNAVAILABLE,
    ),
)


class PuzzleProgress(Model):
    """How the caller stands with the puzzles."""

    next: str | None
    """The id of the one that suits them now; null if none is left."""
    level: int
    solved: int
    own_due: int
    """How many of their own mistakes are waiting."""
    own_later: int
    """How many of those will come back on a later day."""


class Puzzle(Model):
    """A position and a task, with no answer."""

    id: str
    title: str
    task: str
    level: int | None
    """The weakest level that solves it; null for a player's own."""
    names: list[str]
    view: AnyView
    guide: AnyGuide
    moves: int
    """How many moves make a whole turn."""
    table: ReviewedTable | None
    deck: ShownDeck | None
    preparing: bool
    """Whether a try would wait for the engine to be compiled."""


class PuzzleTry(WithFindings):
    """What came of some moves."""

    moves: list[str]
    view: AnyView
    """The solver's, after them."""
    solved: bool | None
    """Null while the turn is incomplete."""
    facts: list[Fact]
    """Why. Those of a wrong try give no answer away."""


@router.get("/me/puzzles")
async def get_puzzle_progress(
    request: Request, player: Caller
) -> PuzzleProgress:
    """See which puzzle suits the caller next, and how many they solved."""
    puzzles = services_of(request).puzzles
    progress = await puzzles.progress(player, address_of(request))
    return PuzzleProgress(**progress._asdict())


@router.get("/puzzles/{id}", openapi_extra=TOKEN_OPTIONAL)
async def get_puzzle(request: Request, id: str, player: AnyCaller) -> Puzzle:
    """See a puzzle. The id `today` stands for the puzzle of the day."""
    puzzles = services_of(request).puzzles
    source = await puzzles.find(id, player)
    return Puzzle(**await puzzles.describe(source, address_of(request)))


@router.post(
    "/puzzles/{id}/try", responses=BODY_REFUSALS, openapi_extra=TOKEN_OPTIONAL
)
async def try_puzzle(
    request: Request,
    id: str,
    player: AnyCaller,
    body: Annotated[TryRequest, *FROM_JSON],
) -> PuzzleTry:
    """Play a turn. With a player's token, their first try counts."""
    puzzles = services_of(request).puzzles
    view, verdict = await puzzles.attempt(
        await puzzles.find(id, player), body.moves, player, address_of(request)
    )
    solved, facts = verdict or (None, [])
    return PuzzleTry(moves=body.moves, view=view, solved=solved, facts=facts)


@router.post("/puzzles/{id}/give-up", openapi_extra=TOKEN_OPTIONAL)
async def give_up_puzzle(
    request: Request, id: str, player: AnyCaller
) -> PuzzleTry:
    """See an answer. It counts as a miss."""
    puzzles = services_of(request).puzzles
    moves, view, verdict = await puzzles.give_up(
        await puzzles.find(id, player), player, address_of(request)
    )
    facts = verdict.facts if verdict and verdict.solved else []
    return PuzzleTry(moves=moves, view=view, solved=False, facts=facts)
