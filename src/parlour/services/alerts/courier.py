"""Encrypting an alert, and handing it to its push service.

These libraries are slow to load, so the module is imported at first need.
"""

import hmac
import time
from functools import lru_cache
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
from cryptography.hazmat.primitives import serialization
from py_vapid import Vapid02
from py_vapid.utils import b64urlencode
from pywebpush import WebPusher, WebPushException

from parlour.core.errors import BadInput
from parlour.storage.alerts import Subscription

TIMEOUT_SECONDS = 8
_HOUR_SECONDS = 3_600
# How long a service holds an alert for a device that is switched off.
_KEPT_SECONDS = 7 * 24 * _HOUR_SECONDS
# Apple asks that a signature be renewed at most once an hour, and every
# service that it expire within a day.
_SIGNATURE_HOURS = 12
_TOPIC_LENGTH = 32
# Apple refuses a sender who gives neither an https site nor a mail address.
_NO_CONTACT = "mailto:nobody@example.org"


class Parcel(NamedTuple):
    """An encrypted alert, and the request that carries it."""

    endpoint: str
    headers: dict[str, str]
    body: bytes


class Answer(NamedTuple):
    """What a push service said."""

    # None if it could not be reached, or did not answer in time.
    status: int | None
    # How long it asked to be left alone.
    pause_seconds: int = 0

    @property
    def is_taken(self) -> bool:
        """Whether the service will deliver the alert."""
        return self.status in range(HTTPStatus.OK, HTTPStatus.MULTIPLE_CHOICES)

    @property
    def is_dead(self) -> bool:
        """Whether the subscription has ended for good."""
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

    @property
    def may_pass(self) -> bool:
        """Whether the same alert may be taken later."""
        return (
            self.status is None
            or self.status == HTTPStatus.TOO_MANY_REQUESTS
            or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        )


class Courier:
    """Signs and sends for one server. It sends wherever it is told to."""

    def __init__(self, secret: bytes, site_url: str | None) -> None:
        self._signer = Vapid02.from_raw(b64urlencode(secret).encode())
        # The library's own check refuses a site with a port.
        self._signer.conf["no-strict"] = True
        is_https = site_url is not None and site_url.startswith("https:")
        self._contact = _origin(str(site_url)) if is_https else _NO_CONTACT
        self._signature = lru_cache(self._sign)
        self._session: aiohttp.ClientSession | None = None

    @property
    def public_key(self) -> str:
        """The key that a browser subscribes with, in base64url."""
        point = self._signer.public_key.public_bytes(
            serialization.Encoding.X962,
            serialization.PublicFormat.UncompressedPoint,
        )
        return str(b64urlencode(point))

    def pack(self, to: Subscription, code: str, payload: bytes) -> Parcel:
        """Encrypt a table's alert; raise BadInput if the keys will not do."""
        keys = {"p256dh": to.public_key, "auth": to.secret}
        try:
            pusher = WebPusher({"endpoint": to.endpoint, "keys": keys})
            body = pusher.encode(payload)["body"]
        except (ValueError, WebPushException):
            raise BadInput("The subscription's keys cannot be used.") from None
        # A service keeps one alert a topic. The code itself would let the
        # service watch the table.
        topic = hmac.digest(to.secret.encode(), code.encode(), "sha256").hex()
        hour = int(time.time() // _HOUR_SECONDS)
        headers = {
            "Authorization": self._signature(_origin(to.endpoint), hour),
            "Content-Encoding": "aes128gcm",
            "TTL": str(_KEPT_SECONDS),
            "Topic": topic[:_TOPIC_LENGTH],
            # Anything less waits until a sleeping phone wakes by itself.
            "Urgency": "high",
        }
        return Parcel(to.endpoint, headers, body)

    async def send(self, parcel: Parcel) -> Answer:
        """Post a parcel. The library's own sending would follow redirects."""
        self._session = self._session or aiohttp.ClientSession(
            # One limit for all services would let one that hangs stop the rest.
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        try:
            async with self._session.post(
                parcel.endpoint,
                data=parcel.body,
                headers=parcel.headers,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS),
            ) as response:
                pause = response.headers.get("Retry-After", "")
                # Unlike int, float takes any number of digits.
                seconds = float(pause) if pause.isdecimal() else 0
                return Answer(response.status, int(min(seconds, _HOUR_SECONDS)))
        except (aiohttp.ClientError, TimeoutError):
            return Answer(None)

    async def close(self) -> None:
        """Close the connections to the services."""
        if self._session:
            await self._session.close()

    def _sign(self, origin: str, hour: int) -> str:
        expiry = (hour + _SIGNATURE_HOURS) * _HOUR_SECONDS
        claims = {"aud": origin, "exp": expiry, "sub": self._contact}
        return str(self._signer.sign(claims)["Authorization"])


def _origin(url: str) -> str:
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.partition('/')[0]}"
