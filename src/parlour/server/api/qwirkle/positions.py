"""Typed positions: reading one, trying a move in it, and analysing it."""

from collections import Counter
from http import HTTPStatus

from fastapi import Request
from pydantic import StrictStr

from parlour.core.schema import Model
from parlour.core.text import printable
from parlour.core.words import Language
from parlour.qwirkle.board import Board
from parlour.qwirkle.game import View
from parlour.qwirkle.positions import verification
from parlour.qwirkle.positions.draft import BadPosition
from parlour.qwirkle.positions.parser import read_draft
from parlour.qwirkle.preview import preview, spots
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.start import left_beside
from parlour.server.api.access import services_of
from parlour.server.api.bodies import FromJson, api_router
from parlour.server.api.qwirkle import turns
from parlour.server.api.qwirkle.turns import Analysis, Problem, TurnPreview
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage

router = api_router("/api/positions", HTTPStatus.SERVICE_UNAVAILABLE)


class PositionRequest(Model):
    """A position, as `parlour analyse` takes it."""

    text: StrictStr


class PreviewRequest(PositionRequest):
    """A position, and the tiles of a turn so far."""

    tiles: turns.Placed
    """Each as `Y4@-2:5`."""


class AnalysisRequest(PositionRequest):
    """A position to analyse."""

    move: StrictStr | None = None
    """A move of one's own, to be judged among the expert's."""


class PositionRead(Model):
    """All that could be read of a position, even if it breaks the rules."""

    rules: str
    board: list[str]
    unread: dict[str, str]
    """Each cell whose text is no tile, with that text."""
    is_whole: bool
    """Whether these fields hold all that the text said."""
    given: list[str]
    """Which of `rules`, `board`, `hand`, `scores` and `others` it gave."""
    hand: list[str]
    scores: list[int]
    others: list[int]
    spots: dict[str, list[str]]
    """Each empty cell where some tile fits, with those that do."""
    left: dict[str, int]
    """The copies of each tile that are not on the board."""
    bag_size: int | None
    """Null while there is a problem."""
    problem: Problem | None
    """Its `code` is `bad_position`, `no_hand` or `no_hand_sizes`."""
    marked: list[list[str]]
    """The runs of cells that the problem is about, such as each broken line."""
    warnings: list[str]


@router.post("/read")
async def read_position(
    request: Request, body: FromJson[PositionRequest], language: ReadersLanguage
) -> PositionRead:
    """Read a position, and say what is wrong with it, if anything is."""
    services = services_of(request)
    services.analysis.warm_up()
    thread = services.jobs.thread
    return await thread.run(address_of(request), _read, body.text, language)


@router.post("/preview")
async def preview_in_position(
    request: Request, body: FromJson[PreviewRequest], language: ReadersLanguage
) -> TurnPreview:
    """Score the tiles of a turn so far, and say where the next can go."""
    view, move = await _view(request, body.text), turns.placement(body.tiles)
    rules, hand = RULE_SETS[view.rules], Counter(view.hand)
    newest = turns.newest(body.tiles)
    found = preview(rules, view.board, hand, move, view.points, newest)
    return turns.preview_json(found, language)


@router.post("/analyse")
async def analyse_position(
    request: Request, body: FromJson[AnalysisRequest]
) -> Analysis:
    """Get the expert's best moves. Nothing is stored."""
    view = await _view(request, body.text)
    analysis = services_of(request).analysis
    choices = await analysis.choices(view, body.move, address_of(request))
    return Analysis.model_validate({"choices": choices})


async def _view(request: Request, text: str) -> View:
    return await services_of(request).jobs.thread.run(
        address_of(request), lambda: verification.view_of(read_draft(text))
    )


def _read(text: str, language: Language) -> PositionRead:
    draft, view, problem = read_draft(text), None, None
    try:
        view = verification.view_of(draft)
    except BadPosition as error:
        problem = error
    board = Board(draft.board.items())
    left = left_beside(draft.rules, board.values())
    oddities = verification.oddities(view) if view else []
    return PositionRead(
        rules=draft.rules.name,
        board=[f"{tile}@{cell}" for cell, tile in draft.board.items()],
        unread={str(c): printable(code) for c, code in draft.unread.items()},
        is_whole=len(draft.faults) == len(draft.unread),
        given=sorted(draft.given),
        hand=turns.codes(draft.hand),
        scores=list(draft.scores),
        others=list(draft.others),
        spots=turns.spots_json(
            spots(draft.rules, board, left - Counter(draft.hand))
        ),
        left={str(tile): copies for tile, copies in left.items()},
        bag_size=view.bag_size if view else None,
        problem=turns.problem_json(problem, language),
        marked=[*map(turns.codes, problem.marked if problem else [])],
        warnings=[oddity.say(language) for oddity in oddities],
    )
