"""A teacher's classes: their pupils, and the cards with their codes."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request
from pydantic import AfterValidator, Field, StrictStr

from parlour.core.errors import BadInput
from parlour.core.fields import MAX_NUMBER
from parlour.core.schema import Model
from parlour.core.text import quote
from parlour.core.words import Message
from parlour.pairs.decks.deck import check_text
from parlour.server import limits
from parlour.server.api.access import services_of
from parlour.server.api.bodies import BodyRoute, FromJson, tidy_name
from parlour.server.api.invites import Invite, invite
from parlour.server.api.players import Caller, NameRequest, NonPupil
from parlour.server.api.request_ids import MakingRequest
from parlour.server.errors import documented
from parlour.server.guard import address_of
from parlour.storage.classes import StoredClass


class _ClassRoute(BodyRoute):
    most_bytes = limits.MAX_CLASS_BYTES


CLASS_REFUSALS = documented(
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.NOT_FOUND,
    HTTPStatus.UNPROCESSABLE_ENTITY,
    HTTPStatus.SERVICE_UNAVAILABLE,
)
router = APIRouter(
    prefix="/api/classes", route_class=_ClassRoute, responses=CLASS_REFUSALS
)


async def _taught(request: Request, id: str, player: Caller) -> StoredClass:
    return await services_of(request).classes.own(id, player.id)


# The class that a path names, if the caller teaches it.
Taught = Annotated[StoredClass, Depends(_taught)]
_PupilId = Annotated[int, Path(ge=0, le=MAX_NUMBER)]
OnlyPupil = Annotated[
    int | None,
    Query(ge=0, le=MAX_NUMBER, description="Only the pupil with this id."),
]


def _tidy_title(text: str) -> str:
    return check_text(text, Message("The title is empty."))


def _tidy_names(texts: list[str]) -> list[str]:
    names = []
    for text in filter(str.strip, texts):
        try:
            names.append(tidy_name(text))
        except BadInput as error:
            raise BadInput(
                "The name {name} cannot be used. {cause}",
                name=quote(text),
                cause=error.message,
            ) from None
    if not names:
        raise BadInput("Give at least one pupil's name.")
    return names


class ClassTitle(Model):
    """What a class is called."""

    title: Annotated[StrictStr, AfterValidator(_tidy_title)]


class NewPupils(MakingRequest):
    """Pupils to add."""

    names: Annotated[list[StrictStr], AfterValidator(_tidy_names)] = Field(
        description="Blank names are skipped. A name that is like an earlier "
        "one gets a number."
    )


class NewClass(ClassTitle, NewPupils):
    """A class to make."""


class ClassId(Model):
    """Names a class. It gives no right to see or change the class."""

    id: str


class ListedClass(ClassId):
    """A class in a list."""

    title: str
    pupils: int


class ClassList(Model):
    """The classes that the caller teaches."""

    classes: list[ListedClass]


class PupilCard(Model):
    """How one pupil signs in."""

    id: int
    name: str
    code: str
    """What the pupil types."""
    invite: Invite
    """A link that holds the code."""


class ClassCards(ClassTitle):
    """A card for each pupil."""

    address: str
    """Where a code can be typed. It is shorter than the class's link."""
    cards: list[PupilCard]


@router.get("")
async def list_classes(request: Request, player: Caller) -> ClassList:
    """List the caller's classes."""
    taught = await services_of(request).classes.of_teacher(player.id)
    return ClassList(classes=[ListedClass(**c._asdict()) for c in taught])


@router.post("")
async def add_class(
    request: Request, player: NonPupil, body: FromJson[NewClass]
) -> ClassId:
    """Make a class that the caller teaches, with a code for each pupil."""
    made = await services_of(request).classes.add(
        body.title, body.names, player.id, address_of(request), body.request_id
    )
    return ClassId(id=made)


@router.get("/{id}/title")
async def get_class_title(request: Request, id: str) -> ClassTitle:
    """See what a class is called, which is all that its link shows."""
    found = await services_of(request).classes.find(id)
    return ClassTitle(title=found.title)


@router.post("/{id}/title", status_code=HTTPStatus.NO_CONTENT)
async def retitle_class(
    request: Request, taught: Taught, body: FromJson[ClassTitle]
) -> None:
    """Change what a class is called."""
    await services_of(request).classes.retitle(taught, body.title)


@router.post("/{id}/delete", status_code=HTTPStatus.NO_CONTENT)
async def delete_class(request: Request, taught: Taught) -> None:
    """Remove a class, and erase its pupils with their games and results."""
    await services_of(request).classes.delete(taught, address_of(request))


@router.get("/{id}/link")
async def get_class_link(request: Request, taught: Taught) -> Invite:
    """Get the link at which a class's pupils type their codes."""
    return await invite(request, f"class/{taught.id}")


@router.get("/{id}/cards")
async def get_class_cards(
    request: Request, taught: Taught, pupil: OnlyPupil = None
) -> ClassCards:
    """Get each pupil's code."""
    classes = services_of(request).classes
    if pupil is None:
        pupils = await classes.pupils(taught)
    else:
        pupils = [await classes.pupil(taught, pupil)]
    fragments = ["class", *(f"class/{each.code}" for each in pupils)]
    door, *own = await asyncio.gather(*(invite(request, f) for f in fragments))
    cards = [
        PupilCard(id=each.id, name=each.name, code=each.code, invite=link)
        for each, link in zip(pupils, own, strict=True)
    ]
    return ClassCards(title=taught.title, address=door.link, cards=cards)


@router.post("/{id}/pupils", status_code=HTTPStatus.NO_CONTENT)
async def add_pupils(
    request: Request, taught: Taught, body: FromJson[NewPupils]
) -> None:
    """Add pupils to a class."""
    await services_of(request).classes.add_pupils(
        taught, body.names, address_of(request), body.request_id
    )


@router.post("/{id}/pupils/{pupil}/name", status_code=HTTPStatus.NO_CONTENT)
async def rename_pupil(
    request: Request,
    taught: Taught,
    pupil: _PupilId,
    body: FromJson[NameRequest],
) -> None:
    """Change a pupil's name. Their code and results stay."""
    await services_of(request).classes.rename(taught, pupil, body.name)


@router.post("/{id}/pupils/{pupil}/reissue", status_code=HTTPStatus.NO_CONTENT)
async def reissue_pupil(
    request: Request, taught: Taught, pupil: _PupilId
) -> None:
    """Give a pupil a new code. The old code and its token stop working."""
    await services_of(request).classes.reissue(taught, pupil)


@router.post("/{id}/pupils/{pupil}/remove", status_code=HTTPStatus.NO_CONTENT)
async def remove_pupil(
    request: Request, taught: Taught, pupil: _PupilId
) -> None:
    """Erase a pupil, with their games and results."""
    classes = services_of(request).classes
    await classes.remove(taught, pupil, address_of(request))
