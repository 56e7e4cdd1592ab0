"""Devices' subscriptions, and sending the alerts that moves have stored."""

import asyncio
import contextlib
import logging
import time
from typing import TYPE_CHECKING

from parlour.core import translation
from parlour.core.errors import BadInput
from parlour.core.words import ENGLISH, Language
from parlour.services import limits
from parlour.services.alerts.endpoints import PushServices
from parlour.services.alerts.wording import payload
from parlour.services.jobs.lanes import Jobs
from parlour.services.limits import Limits
from parlour.storage import alerts
from parlour.storage.alerts import Alert, Outcome, Subscription
from parlour.storage.errors import StoreError
from parlour.storage.site import site_url
from parlour.storage.writer import Writer

if TYPE_CHECKING:
    from parlour.services.alerts.courier import Answer, Courier, Parcel

CHECK_SECONDS = 0.5
# How long an alert waits for a touch, on a page that someone may be watching.
WATCHED_SECONDS = 120
MOST_SENDING_A_SERVICE = 50
# Many alerts begun at once, or timing out at once, would hold up the moves.
SPACING_SECONDS = 0.01
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 3_600
# With the pause doubling up to an hour, these tries take about three days.
MOST_FAILURES = 80
_log = logging.getLogger(__name__)


class AlertService:
    """Sends from the store, so no move waits for a push service."""

    def __init__(self, writer: Writer, jobs: Jobs, allowed: Limits) -> None:
        self._writer = writer
        self._jobs = jobs
        self._services = PushServices(allowed.push_services)
        self._courier: Courier | None = None
        self._loading = asyncio.Lock()
        self._languages: dict[str, Language] = {}
        # The ids of each service's alerts whose outcomes are not yet stored.
        self._sending = {name: set[int]() for name in self._services.names}
        self._outcomes: list[Outcome] = []

    async def make_key(self) -> None:
        """Store the signing key now, so that no visitor's request does so."""
        with contextlib.suppress(StoreError):
            await self._writer.call(alerts.signing_key)

    async def public_key(self) -> str:
        """Return the key that a browser subscribes with."""
        return (await self._loaded()).public_key

    async def subscribe(
        self, player: int, to: Subscription, language: Language, address: str
    ) -> None:
        """Send a player's alerts to one more device, or raise BadInput."""
        service = self._services.name_of(to.endpoint)
        courier = await self._loaded()
        await self._jobs.thread.run(address, courier.pack, to, "", b"trial")
        device = alerts.Device(to, service, language.code)
        most = limits.MAX_SUBSCRIPTIONS_A_PLAYER
        await self._writer.call(alerts.subscribe, player, device, most)

    async def unsubscribe(self, player: int, endpoint: str) -> None:
        """Send a player's alerts to a device no longer."""
        await self._writer.call(alerts.unsubscribe, player, endpoint)

    async def note_seen(
        self, player: int, code: str, version: int, is_sure: bool
    ) -> bool:
        """Drop a player's alerts up to a version, or else put them off.

        It returns whether any alert still waits.
        """
        until = None if is_sure else time.time() + WATCHED_SECONDS
        return await self._writer.call(
            alerts.put_off, player, code, version, until
        )

    async def send_forever(self) -> None:
        """Send each alert as it falls due, while the server runs."""
        try:
            while True:
                with contextlib.suppress(StoreError):
                    await self._store_outcomes()
                    await self._start_due()
                await asyncio.sleep(CHECK_SECONDS)
        finally:
            if self._courier:
                await self._courier.close()

    async def _store_outcomes(self) -> None:
        if outcomes := list(self._outcomes):
            await self._writer.call(alerts.settle, outcomes)
            del self._outcomes[: len(outcomes)]
            for alert, *_ in outcomes:
                self._sending[alert.service].remove(alert.id)

    async def _start_due(self) -> None:
        most = MOST_SENDING_A_SERVICE
        sending = self._sending
        with_room = [name for name in sending if len(sending[name]) < most]
        due = await self._writer.call(alerts.due, time.time(), with_room, most)
        for alert in due:
            courier, ids = await self._loaded(), sending[alert.service]
            if alert.id not in ids and len(ids) < most:
                ids.add(alert.id)
                self._jobs.tasks.start(self._send(courier, alert))
                await asyncio.sleep(SPACING_SECONDS)

    async def _send(self, courier: "Courier", alert: Alert) -> None:
        # An alert that cannot be made, as from a damaged row, is dropped.
        outcome = Outcome(alert)
        try:
            with contextlib.suppress(BadInput, StoreError):
                parcel = await self._jobs.thread.run(
                    __name__, self._pack, courier, alert
                )
                outcome = self._outcome(alert, await courier.send(parcel))
        finally:
            self._outcomes.append(outcome)

    def _pack(self, courier: "Courier", alert: Alert) -> "Parcel":
        # A restored or edited store must not widen where the server sends.
        self._services.name_of(alert.to.endpoint)
        language = self._languages.get(alert.language, ENGLISH)
        return courier.pack(alert.to, alert.code, payload(alert, language))

    def _outcome(self, alert: Alert, answer: "Answer") -> Outcome:
        if answer.is_taken or answer.is_dead:
            return Outcome(alert, is_dead=answer.is_dead)
        _log.warning(
            "The push service %s did not take an alert: %s.",
            alert.service,
            answer.status or "no answer",
        )
        if not answer.may_pass or alert.failures >= MOST_FAILURES:
            return Outcome(alert)
        doubled = FIRST_RETRY_SECONDS * 2**alert.failures
        pause = max(min(doubled, LONGEST_RETRY_SECONDS), answer.pause_seconds)
        return Outcome(alert, retry_at=time.time() + pause)

    async def _loaded(self) -> "Courier":
        async with self._loading:
            if self._courier is None:
                secret = await self._writer.call(alerts.signing_key)
                site = await self._writer.call(site_url)
                self._courier = await self._jobs.thread.run(
                    __name__, self._load, secret, site
                )
            return self._courier

    def _load(self, secret: bytes, site_url: str | None) -> "Courier":
        from parlour.services.alerts.courier import Courier

        installed = translation.translations(translation.LOCALE_FOLDER)
        self._languages = {language.code: language for language in installed}
        return Courier(secret, site_url)
