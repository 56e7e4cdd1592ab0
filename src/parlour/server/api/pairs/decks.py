"""Decks: keeping them, and their links for a class and for colleagues."""

from dataclasses import replace
from http import HTTPStatus
from typing import Annotated, Final

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse

from parlour.core.protocols import Json
from parlour.core.schema import Model
from parlour.pairs.decks.deck import MAX_PAIRS, Deck, to_json
from parlour.pairs.decks.shipped import SHIPPED, TITLES
from parlour.pairs.schema import DeckData
from parlour.server.api.access import TOKEN_OPTIONAL, services_of
from parlour.server.api.bodies import FromJson, Unparsed
from parlour.server.api.invites import Invite, invite
from parlour.server.api.pairs.deck_bodies import (
    ChangedDeck,
    DeckRoute,
    NewDeck,
    read_deck,
)
from parlour.server.api.players import AnyCaller, Caller, NonPupil
from parlour.server.api.request_ids import MakingRequest
from parlour.server.errors import documented, file_answer
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage
from parlour.services.pairs.deck_cache import ReadyDeck
from parlour.services.pairs.deck_results import ClassResults
from parlour.storage.decks import StoredDeck

DECK_REFUSALS = documented(
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.NOT_FOUND,
    HTTPStatus.CONFLICT,
    HTTPStatus.UNPROCESSABLE_ENTITY,
    HTTPStatus.SERVICE_UNAVAILABLE,
)
_CSV = "text/csv"
_CSV_ANSWER = file_answer(_CSV)

router = APIRouter(
    prefix="/api/decks", route_class=DeckRoute, responses=DECK_REFUSALS
)


class ListedDeck(Model):
    """A deck in a list."""

    id: str
    title: str
    size: int
    """How many pairs it has."""
    shared: bool


class DeckList(Model):
    """The decks that the caller can choose from."""

    own: list[ListedDeck]
    shipped: list[ListedDeck]


class DeckPart(DeckData):
    """A deck, with those of its pairs that were asked for."""

    size: int
    """How many pairs the whole deck has."""
    photos: int
    """How many photos the whole deck has."""


class FoundDeck(DeckPart):
    """A deck, and what the caller may do with it."""

    id: str
    """The id or link that was asked for. A table takes it as its `deck`."""
    version: int | None
    """Null unless the caller owns the deck."""
    shared: bool
    """Whether it has a link for a class."""
    copyable: bool
    """Whether the caller owns it, and it has a link for colleagues."""
    reported: bool
    """Whether `id` is that link, so that its owner will see the results."""
    most_cards: int
    """The most to offer. Pairs that share a side never lie together."""


class CopiedDeck(Model):
    """The caller's own copy of a deck."""

    id: str


async def _rows(
    start: Annotated[
        int, Query(ge=0, description="How many pairs to leave out first.")
    ] = 0,
    count: Annotated[
        int, Query(ge=0, description="The most pairs to send; else all.")
    ] = MAX_PAIRS,
) -> slice:
    return slice(start, start + count)


_Rows = Annotated[slice, Depends(_rows)]
_ALL_ROWS: Final = slice(None)


@router.get("", openapi_extra=TOKEN_OPTIONAL)
async def list_decks(
    request: Request, player: AnyCaller, language: ReadersLanguage
) -> DeckList:
    """List the caller's decks, and those that come with Parlour."""
    own = (
        await services_of(request).decks.of_player(player.id) if player else []
    )
    return DeckList(
        own=[
            ListedDeck(id=d.id, title=d.title, size=d.size, shared=bool(d.link))
            for d in own
        ],
        shipped=[
            ListedDeck(
                id=id,
                title=TITLES[id].say(language),
                size=len(d.pairs),
                shared=False,
            )
            for id, d in SHIPPED.items()
        ],
    )


@router.post("", response_model=FoundDeck)
async def add_deck(
    request: Request, player: NonPupil, body: Unparsed[NewDeck]
) -> Response:
    """Keep a deck. If the caller has the same deck already, return that.

    A `request_id` that the caller has used before gets its deck as it is
    stored, even if other pairs are sent. Compare the answer with what you sent.
    """
    fields, new = await read_deck(request, NewDeck, body)
    stored = await services_of(request).decks.add(
        new, player.id, address_of(request), fields.request_id
    )
    return await _own(request, stored, _ALL_ROWS)


@router.get("/{id}", openapi_extra=TOKEN_OPTIONAL, response_model=FoundDeck)
async def get_deck(
    request: Request,
    id: str,
    rows: _Rows,
    player: AnyCaller,
    language: ReadersLanguage,
) -> Response:
    """See a deck: the caller's, a shipped one, or the one behind a link."""
    decks = services_of(request).decks
    deck, stored = await decks.playable(id, player.id if player else None)
    if stored is None:
        ready = ReadyDeck.of(replace(deck, title=TITLES[id].say(language)))
    elif stored.id == id:
        return await _own(request, stored, rows)
    else:
        ready = await decks.ready(stored)
    is_link = stored is not None
    return await _answer(
        request,
        ready,
        rows,
        id=id,
        version=None,
        shared=is_link,
        copyable=False,
        reported=is_link,
        most_cards=ready.most_cards,
    )


@router.post("/{id}", response_model=FoundDeck)
async def change_deck(
    request: Request, id: str, player: Caller, body: Unparsed[ChangedDeck]
) -> Response:
    """Change a deck. Games that are under way keep the cards they have.

    The change is refused with 409 if the deck has changed since `version`.
    """
    fields, new = await read_deck(request, ChangedDeck, body)
    stored = await services_of(request).decks.change(
        id, fields.version, new, player.id, address_of(request)
    )
    return await _own(request, stored, _ALL_ROWS)


@router.post("/{id}/delete", status_code=HTTPStatus.NO_CONTENT)
async def delete_deck(
    request: Request,
    id: str,
    player: Caller,
    keep: Annotated[
        str, Query(description="Ids of unsaved pictures to spare, with commas.")
    ] = "",
) -> None:
    """Remove a deck, with its links, its results and its pictures.

    The caller's pictures that are in no deck go too. Its games show letters.
    """
    await services_of(request).decks.delete(id, player.id, set(keep.split(",")))


@router.post("/{id}/share")
async def share_deck(request: Request, id: str, player: Caller) -> Invite:
    """Get a deck's link for a class. It gives no right to change the deck."""
    link = await services_of(request).decks.share(id, player.id)
    return await invite(request, f"decks/{link}")


@router.post("/{id}/withdraw", status_code=HTTPStatus.NO_CONTENT)
async def withdraw_deck(request: Request, id: str, player: Caller) -> None:
    """End a deck's link for a class. Games that are under way go on."""
    await services_of(request).decks.withdraw(id, player.id)


@router.post("/{id}/allow-copying")
async def allow_copying(request: Request, id: str, player: Caller) -> Invite:
    """Get a deck's link for colleagues, by which anyone can copy the deck."""
    link = await services_of(request).deck_copies.allow(id, player.id)
    return await invite(request, f"decks/copy/{link}")


@router.post("/{id}/stop-copying", status_code=HTTPStatus.NO_CONTENT)
async def stop_copying(request: Request, id: str, player: Caller) -> None:
    """End a deck's link for colleagues. The copies that they made stay."""
    await services_of(request).deck_copies.withdraw(id, player.id)


@router.get("/{link}/copy", response_model=DeckPart)
async def see_original(request: Request, link: str, rows: _Rows) -> Response:
    """See the deck behind a link for colleagues, by the link's last part."""
    services = services_of(request)
    original = await services.deck_copies.original(link)
    return await _answer(request, await services.decks.ready(original), rows)


@router.post("/{link}/copy")
async def copy_deck(
    request: Request, link: str, player: NonPupil, body: FromJson[MakingRequest]
) -> CopiedDeck:
    """Copy a deck and its photos, by the last part of its link for colleagues.

    A caller who has the same deck already is given that one.
    """
    copy = await services_of(request).deck_copies.copy(
        link, player.id, address_of(request), body.request_id
    )
    return CopiedDeck(id=copy.id)


@router.get("/{id}/pairs.csv", response_class=Response, responses=_CSV_ANSWER)
async def export_pairs(request: Request, id: str, player: Caller) -> Response:
    """Download a deck's pairs as CSV, in which a photo is its description."""
    decks = services_of(request).decks
    content = await decks.export_csv(id, player.id, address_of(request))
    return Response(content, media_type=_CSV)


@router.get("/{id}/results")
async def get_deck_results(
    request: Request, id: str, player: Caller
) -> ClassResults:
    """See who finished, in how many turns, and what was missed most."""
    decks = services_of(request).decks
    return await decks.report(id, player.id, address_of(request))


async def _own(request: Request, stored: StoredDeck, rows: slice) -> Response:
    ready = await services_of(request).decks.ready(stored)
    return await _answer(
        request,
        ready,
        rows,
        id=stored.id,
        version=stored.version,
        shared=stored.link is not None,
        copyable=bool(stored.has_copy_link),
        reported=False,
        most_cards=ready.most_cards,
    )


async def _answer(
    request: Request, ready: ReadyDeck, rows: slice, **fields: object
) -> Response:
    """Return a DeckPart with more `fields`, written off the event loop."""
    deck = ready.deck
    fields |= {"size": len(deck.pairs), "photos": len(ready.pictures)}
    part = replace(deck, pairs=deck.pairs[rows])
    thread = services_of(request).jobs.thread
    return await thread.run(address_of(request), _written, part, fields)


def _written(deck: Deck, fields: Json) -> Response:
    return JSONResponse(to_json(deck) | fields)
