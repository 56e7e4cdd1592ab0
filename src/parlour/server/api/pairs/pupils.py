"""A pupil: signing in with a code, and playing what is set."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Depends, Request
from pydantic import StrictStr

from parlour.core.errors import BadInput
from parlour.core.schema import Model
from parlour.server.api.access import guard_of, services_of
from parlour.server.api.bodies import FromJson, api_router
from parlour.server.api.device import DevicePlayer
from parlour.server.api.pairs.assignments import SetWork
from parlour.server.api.players import Caller
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage
from parlour.services import tokens
from parlour.services.errors import Forbidden, NotFound
from parlour.services.pairs.class_results import Progress
from parlour.services.pairs.classes import token_of
from parlour.storage.players import StoredPlayer

router = api_router(
    "/api/pupil",
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.NOT_FOUND,
    HTTPStatus.SERVICE_UNAVAILABLE,
)


async def _pupil(player: Caller) -> StoredPlayer:
    if player.class_id is None:
        raise Forbidden("not_pupil", "That needs the token of a pupil.")
    return player


_Pupil = Annotated[StoredPlayer, Depends(_pupil)]


class PupilCode(Model):
    """What is printed on a pupil's card."""

    code: StrictStr
    """In either case, with or without its hyphens."""


class OwnWork(SetWork):
    """An assignment, and how far the caller has come with it."""

    progress: Progress


class OwnClass(Model):
    """The caller's class."""

    title: str
    name: str
    """The caller's name."""
    assignments: list[OwnWork]
    """Those that are open, the newest first."""


class SetTable(Model):
    """A table at which the caller's token holds the only seat."""

    code: str


@router.post("/sign-in")
async def sign_in(request: Request, body: FromJson[PupilCode]) -> DevicePlayer:
    """Get the token of the pupil who has a code. It is a player's token."""
    code = tokens.read_code(body.code)
    # A slip is no guess, so a class's typing never locks its school out.
    if not tokens.is_pupil_code(code):
        raise BadInput(
            "That code is mistyped. Check it against your card, and try again."
        )
    pupil = await services_of(request).classes.with_code(code)
    guard_of(request).count_lookup(address_of(request), pupil is not None)
    if pupil is None:
        raise NotFound(
            "no_pupil",
            "No pupil has that code. Check it against your card, or ask your "
            "teacher for a new one.",
        )
    return DevicePlayer(
        id=pupil.id,
        token=token_of(pupil),
        name=pupil.name,
        class_id=pupil.class_id,
        teaches=False,
        member=False,
    )


@router.get("")
async def get_own_class(
    request: Request, pupil: _Pupil, language: ReadersLanguage
) -> OwnClass:
    """See what is set. A pupil sees nothing of their classmates."""
    services = services_of(request)
    own = await services.classes.find(str(pupil.class_id))
    report = await services.class_reports.report(
        own.id, address_of(request), pupil.id
    )
    done = {id: p for row in report.pupils for id, p in row.progress.items()}
    work = [
        OwnWork.of(each, language, progress=done.get(each.id, Progress()))
        for each in report.assignments
        if each.can_start
    ]
    return OwnClass(title=own.title, name=pupil.name, assignments=work)


@router.post("/assignments/{assignment}/play")
async def play_assignment(
    request: Request, assignment: str, pupil: _Pupil
) -> SetTable:
    """Find the caller's unfinished game of an assignment, or start one."""
    code = await services_of(request).assignments.play(
        pupil, assignment, address_of(request)
    )
    return SetTable(code=code)
