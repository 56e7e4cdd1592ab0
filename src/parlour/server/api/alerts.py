"""Turn alerts: subscribing a device, and saying that a table has been seen."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Request
from pydantic import Field, StrictBool, StrictStr

from parlour.core.schema import Model, WholeNumber
from parlour.server.api.access import TokenVisit, services_of
from parlour.server.api.bodies import FromJson, api_router
from parlour.server.api.players import NonPupil
from parlour.server.errors import documented
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage
from parlour.storage.alerts import Subscription

router = api_router(
    "/api", HTTPStatus.UNAUTHORIZED, HTTPStatus.SERVICE_UNAVAILABLE
)
# Microsoft's, the longest, have about 500 characters.
MAX_ENDPOINT = 2_048
Endpoint = Annotated[StrictStr, Field(max_length=MAX_ENDPOINT)]


class PushKey(Model):
    """What a browser needs to subscribe."""

    key: str
    """The server's public VAPID key, in base64url."""


class BrowserKeys(Model):
    """The keys by which only one browser can read its alerts, in base64url."""

    p256dh: StrictStr = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: StrictStr = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class SubscriptionRequest(Model):
    """A browser's subscription, as its `toJSON()` gives it."""

    endpoint: Endpoint
    expiration_time: float | None = Field(None, alias="expirationTime")
    """Not used: the push service says when a subscription has ended."""
    keys: BrowserKeys


class StopRequest(Model):
    """The device that is to get no more alerts."""

    endpoint: Endpoint


class SeenRequest(Model):
    """A version of a table that is on the caller's screen."""

    version: WholeNumber
    sure: StrictBool = True
    """Whether someone has touched the screen since it showed that version.

    If so, the version's alert is dropped. If not, it waits for two minutes.
    """


class Seen(Model):
    """What has become of the caller's alert."""

    waiting: bool
    """Whether it will still be sent, unless a `sure` request follows."""


@router.get("/push")
async def get_push_key(request: Request) -> PushKey:
    """Get the key that a browser subscribes to alerts with."""
    return PushKey(key=await services_of(request).alerts.public_key())


@router.post("/me/push", status_code=HTTPStatus.NO_CONTENT)
async def start_alerts(
    request: Request,
    player: NonPupil,
    body: FromJson[SubscriptionRequest],
    language: ReadersLanguage,
) -> None:
    """Have the caller's alerts sent to a device, in this request's language.

    The endpoint must be at a push service that the server knows.
    """
    to = Subscription(body.endpoint, body.keys.p256dh, body.keys.auth)
    alerts = services_of(request).alerts
    await alerts.subscribe(player.id, to, language, address_of(request))


@router.post("/me/push/stop", status_code=HTTPStatus.NO_CONTENT)
async def stop_alerts(
    request: Request, player: NonPupil, body: FromJson[StopRequest]
) -> None:
    """Have the caller's alerts sent to a device no longer."""
    await services_of(request).alerts.unsubscribe(player.id, body.endpoint)


@router.post("/tables/{code}/seen", responses=documented(HTTPStatus.NOT_FOUND))
async def note_seen(visit: TokenVisit, body: FromJson[SeenRequest]) -> Seen:
    """Say that the caller is looking at a table, and so needs no alert."""
    table, alerts = visit.table, visit.services.alerts
    player = table.player_of(visit.token_hash)
    return Seen(
        waiting=player is not None
        and await alerts.note_seen(player, table.code, body.version, body.sure)
    )
