"""Puzzles: seeing one, trying it, giving up, and what suits a player next."""

from http import HTTPStatus

from fastapi import Request

from parlour.core.schema import Model
from parlour.review.findings import Fact
from parlour.server.api.access import TOKEN_OPTIONAL, services_of
from parlour.server.api.bodies import FromJson, api_router
from parlour.server.api.games import AnyGuide, AnyView
from parlour.server.api.players import AnyCaller, Caller
from parlour.server.api.reviews import ReviewedTable, TryRequest
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage
from parlour.services.puzzles.service import PuzzleProgress, PuzzleResult
from parlour.services.tables.setup import AnyExtras

router = api_router(
    "/api",
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.NOT_FOUND,
    HTTPStatus.SERVICE_UNAVAILABLE,
)


class ReviewPuzzles(Model):
    """The caller's own puzzles from one review."""

    unsolved: list[str]
    """The unsolved puzzles' ids, with the soonest due first."""


class Puzzle(AnyExtras):
    """A position and a task, with no answer."""

    id: str
    title: str
    task: str
    level: int | None
    """From 1, the easiest, to 12; null for an own or a retired puzzle."""
    names: list[str]
    view: AnyView
    guide: AnyGuide
    moves: int
    """How many moves end the turn, which may have begun."""
    table: ReviewedTable | None
    preparing: bool
    """Whether a try would wait for the engine to be compiled."""
    result: PuzzleResult


class PuzzleTry(Model):
    """What came of some moves."""

    moves: list[str]
    view: AnyView
    """The solver's view after the moves."""
    solved: bool | None
    """Null while the turn is incomplete."""
    facts: list[Fact]
    """The reasons for the verdict. A wrong try is shown no answer."""
    result: PuzzleResult
    """The caller's result, with this try counted."""


@router.get("/me/puzzles")
async def get_puzzle_progress(
    request: Request, player: Caller
) -> PuzzleProgress:
    """See which puzzle suits the caller next, and how many they solved."""
    puzzles = services_of(request).puzzles
    return await puzzles.progress(player, address_of(request))


@router.get("/me/puzzles/reviews/{id}")
async def get_review_puzzles(
    request: Request, id: str, player: Caller
) -> ReviewPuzzles:
    """List the puzzles that a review made of the caller's own mistakes."""
    puzzles = services_of(request).puzzles
    unsolved = await puzzles.from_review(id, player, address_of(request))
    return ReviewPuzzles(unsolved=unsolved)


@router.get("/puzzles/{id}", openapi_extra=TOKEN_OPTIONAL)
async def get_puzzle(
    request: Request, id: str, player: AnyCaller, language: ReadersLanguage
) -> Puzzle:
    """See a puzzle. The id `today` stands for the puzzle of the day.

    The day is the server's. A player's own puzzle needs that player's token.
    """
    puzzles = services_of(request).puzzles
    source = await puzzles.find(id, player)
    seen = await puzzles.describe(source, address_of(request), language)
    result = await puzzles.result(source, player)
    return Puzzle(**seen, result=result)


@router.post("/puzzles/{id}/try", openapi_extra=TOKEN_OPTIONAL)
async def try_puzzle(
    request: Request,
    id: str,
    player: AnyCaller,
    language: ReadersLanguage,
    body: FromJson[TryRequest],
) -> PuzzleTry:
    """Play a turn. With a player's token, their first try counts.

    An illegal move is refused, and does not count as a miss.
    """
    puzzles = services_of(request).puzzles
    source = await puzzles.find(id, player)
    view, verdict = await puzzles.attempt(
        source, body.moves, player, address_of(request), language
    )
    solved, facts = verdict or (None, [])
    result = await puzzles.result(source, player)
    return PuzzleTry(
        moves=body.moves, view=view, solved=solved, facts=facts, result=result
    )


@router.post("/puzzles/{id}/give-up", openapi_extra=TOKEN_OPTIONAL)
async def give_up_puzzle(
    request: Request, id: str, player: AnyCaller, language: ReadersLanguage
) -> PuzzleTry:
    """See an answer. It counts as a miss."""
    puzzles = services_of(request).puzzles
    source = await puzzles.find(id, player)
    moves, view, verdict = await puzzles.give_up(
        source, player, address_of(request), language
    )
    facts = verdict.facts if verdict and verdict.solved else []
    result = await puzzles.result(source, player)
    return PuzzleTry(
        moves=moves, view=view, solved=False, facts=facts, result=result
    )
