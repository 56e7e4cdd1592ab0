"""Decks: keeping them, and a link for a class."""

from dataclasses import replace
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from parlour.core.schema import Model, WholeNumber
from parlour.pairs.decks.dealt_deck import most_cards
from parlour.pairs.decks.deck import Deck, from_json, to_json
from parlour.pairs.decks.shipped import SHIPPED, TITLES
from parlour.pairs.schema import DeckData
from parlour.server import limits
from parlour.server.api.access import TOKEN_OPTIONAL, services_of
from parlour.server.api.bodies import BodyRoute, FromJson
from parlour.server.api.invites import Invite, invite
from parlour.server.api.players import AnyCaller, Caller
from parlour.server.api.request_ids import MakingRequest
from parlour.server.errors import documented
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage
from parlour.services.pairs.deck_results import ClassResults
from parlour.services.pairs.decks import deck_of
from parlour.storage.decks import StoredDeck

DECK_REFUSALS = documented(
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.NOT_FOUND,
    HTTPStatus.CONFLICT,
    HTTPStatus.UNPROCESSABLE_ENTITY,
    HTTPStatus.SERVICE_UNAVAILABLE,
)


class _DeckRoute(BodyRoute):
    most_bytes = limits.MAX_DECK_BYTES


router = APIRouter(
    prefix="/api/decks", route_class=_DeckRoute, responses=DECK_REFUSALS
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


class FoundDeck(DeckData):
    """A deck, and what the caller may do with it."""

    id: str
    """The id or link that was asked for. A table takes it as its `deck`."""
    version: int | None
    """Null unless the caller owns the deck."""
    shared: bool
    """Whether it has a link for a class."""
    reported: bool
    """Whether `id` is that link, so that its owner will see the results."""
    most_cards: int
    """The most to offer. Pairs that share a side never lie together."""


class SentDeck(DeckData):
    """A deck as its owner sends it."""

    languages: list[str] = Field(default_factory=lambda: ["", ""])

    def checked(self) -> Deck:
        """Return the deck, or raise BadInput for the first pair at fault."""
        return from_json(self.model_dump(include=set(DeckData.model_fields)))


class NewDeck(SentDeck, MakingRequest):
    """A deck to keep."""


class ChangedDeck(SentDeck):
    """A deck to keep in place of another."""

    version: WholeNumber
    """The version of the deck that the change was made to."""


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


@router.post("")
async def add_deck(
    request: Request, player: Caller, body: FromJson[NewDeck]
) -> FoundDeck:
    """Keep a deck. If the caller has the same deck already, return that.

    A `request_id` that the caller has used before gets its deck as it is
    stored, even if other pairs are sent. Compare the answer with what you sent.
    """
    stored = await services_of(request).decks.add(
        body.checked(), player.id, address_of(request), body.request_id
    )
    return _own(stored)


@router.get("/{id}", openapi_extra=TOKEN_OPTIONAL)
async def get_deck(
    request: Request, id: str, player: AnyCaller, language: ReadersLanguage
) -> FoundDeck:
    """See a deck: the caller's, a shipped one, or the one behind a link."""
    decks = services_of(request).decks
    deck, stored = await decks.playable(id, player.id if player else None)
    if stored and stored.id == id:
        return _own(stored)
    is_link = stored is not None
    if not is_link:
        deck = replace(deck, title=TITLES[id].say(language))
    return FoundDeck(
        id=id,
        version=None,
        shared=is_link,
        reported=is_link,
        most_cards=most_cards(deck),
        **to_json(deck),
    )


@router.post("/{id}")
async def change_deck(
    request: Request, id: str, player: Caller, body: FromJson[ChangedDeck]
) -> FoundDeck:
    """Change a deck. Games that are under way keep the cards they have.

    The change is refused with 409 if the deck has changed since `version`.
    """
    stored = await services_of(request).decks.change(
        id, body.version, body.checked(), player.id, address_of(request)
    )
    return _own(stored)


@router.post("/{id}/delete", status_code=HTTPStatus.NO_CONTENT)
async def delete_deck(
    request: Request,
    id: str,
    player: Caller,
    keep: Annotated[
        str, Query(description="Ids of unsaved pictures to spare, with commas.")
    ] = "",
) -> None:
    """Remove a deck, with its link, its results and its pictures.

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


@router.get("/{id}/results")
async def get_deck_results(
    request: Request, id: str, player: Caller
) -> ClassResults:
    """See who finished, in how many turns, and what was missed most."""
    decks = services_of(request).decks
    return await decks.report(id, player.id, address_of(request))


def _own(stored: StoredDeck) -> FoundDeck:
    deck = deck_of(stored)
    return FoundDeck(
        id=stored.id,
        version=stored.version,
        shared=stored.link is not None,
        reported=False,
        most_cards=most_cards(deck),
        **to_json(deck),
    )
