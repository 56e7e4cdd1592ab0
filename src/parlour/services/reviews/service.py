"""The server's reviews: queued behind live games, done once, and stored."""

import asyncio
import contextlib
import hashlib
import json
import logging
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from http import HTTPStatus
from typing import Any, TypeVar

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json
from parlour.review import running
from parlour.services import limits
from parlour.services.errors import Refusal, conflict, too_many
from parlour.services.jobs import thinking
from parlour.services.jobs.workers import WorkerFailed, Workers
from parlour.services.reviews import replays
from parlour.services.reviews.replays import Reviewed, Subject
from parlour.services.tables.table import Table, guide_to
from parlour.storage.errors import StoreError, TableGone
from parlour.storage.store import Store
from parlour.storage.writer import Writer

T = TypeVar("T")
_ID_LENGTH = 32
_KEPT_OPEN = 8
_log = logging.getLogger(__name__)


@dataclass
class _Job:
    done: int = 0
    total: int = 0


class ReviewService:
    """Takes games to review, and answers for them by their ids."""

    def __init__(
        self,
        disk: Writer,
        workers: Workers,
        spawn: Callable[[Coroutine[Any, Any, None]], object],
    ) -> None:
        self._writer, self._workers, self._spawn = disk, workers, spawn
        # By what the store holds, so that a pruned review is never served.
        self._open = lru_cache(_KEPT_OPEN)(_read_stored)
        # In the order of the queue; the first is being worked on.
        self._jobs: dict[str, _Job] = {}
        # Why a job ended without a report, until someone has been told.
        self._faults: dict[str, Exception] = {}
        self._tries = 0
        self._admitting, self._reviewing = asyncio.Lock(), asyncio.Lock()
        # Reviews hold one worker between them, so games always have another.
        self._lane = asyncio.Lock()

    async def of_table(self, table: Table) -> str:
        """Return the id of a finished table's review, queueing it if new."""
        theme, words = table.setup.theme, table.setup.words
        look = {"code": table.code, "theme": theme, "words": words}
        subject = Subject(table.record(), look)
        name = _name(b"table", table.code.encode(), table.host_key.encode())
        async with self._admitting:
            if not await self._writer.call(Store.review, name):
                self._check_queue()
                await self._add(name, table.code, subject)
        return name

    async def of_file(self, content: bytes) -> str:
        """Do the same for a record or a line save; BadInput if damaged."""
        name = _name(b"file", content)
        async with self._admitting:
            if not await self._writer.call(Store.review, name):
                self._check_queue()
                await self._check_space()
                subject = await asyncio.to_thread(_read_upload, content)
                await self._add(name, None, subject)
        return name

    async def show(self, name: str) -> Json:
        """Return a review's progress, and the review once it is done."""
        if name not in self._jobs:
            async with self._admitting:
                if fault := self._faults.pop(name, None):
                    raise fault
                # Another caller may have queued it meanwhile.
                if name not in self._jobs:
                    found = await self._read(name)
                    if isinstance(found, Reviewed):
                        review = found.layout
                        return {"ahead": 0, "progress": 1.0, "review": review}
                    # A restart or a fault cut it short.
                    self._check_queue()
                    self._queue(name, found.record.game)
        job = self._jobs[name]
        ahead = list(self._jobs).index(name)
        progress = job.done / job.total if job.total else 0.0
        return {"ahead": ahead, "progress": progress, "review": None}

    async def guide(self, name: str, number: str) -> Json:
        """Return what was legal at a turn."""
        _, (game,) = await self._retry(name, number, [])
        return await asyncio.to_thread(guide_to, game, game.turn)

    async def attempt(
        self, name: str, number: str, moves: Sequence[str]
    ) -> Json:
        """Play a turn differently, and judge it once it is whole."""
        turn, positions = await self._retry(name, number, moves)
        game, finding = positions[-1], None
        if len(moves) == len(turn["moves"]):
            task = partial(replays.judge, running.turn_task(positions))
            finding = await self._judge(game.name, task)
        view = game.view(turn["seat"], recall=False)
        return {"view": view.to_json(), "finding": finding}

    async def _judge(self, game: str, task: Callable[[], Json]) -> Json:
        if self._tries >= limits.MAX_QUEUED_TRIES:
            raise _busy(f"{limits.MAX_QUEUED_TRIES} tries")
        self._tries += 1
        try:
            return await self._study(game, task)
        finally:
            self._tries -= 1

    async def _retry(
        self, name: str, number: str, moves: Sequence[str]
    ) -> tuple[Json, list[Game]]:
        found = await self._read(name)
        if not isinstance(found, Reviewed):
            raise conflict("not_reviewed", "The review is not done yet.")
        return found.retry(number, moves)

    async def _read(self, name: str) -> Reviewed | Subject:
        if stored := await self._writer.call(Store.review, name):
            return await asyncio.to_thread(self._open, *stored)
        raise Refusal(
            HTTPStatus.NOT_FOUND, "no_review", "There is no such review here."
        )

    async def _add(self, name: str, code: str | None, subject: Subject) -> None:
        source = json.dumps(subject.to_json())
        await self._writer.call(Store.add_review, name, code, source)
        self._queue(name, subject.record.game)

    def _queue(self, name: str, game: Game) -> None:
        self._jobs[name] = _Job()
        self._spawn(self._run(name, game))

    async def _run(self, name: str, game: Game) -> None:
        job, parts = self._jobs[name], []
        try:
            async with self._reviewing:
                tasks = await asyncio.to_thread(running.tasks, game)
                job.total = len(tasks)
                for task in tasks:
                    parts.append(await self._study(game.name, task))
                    job.done += 1
                report = await asyncio.to_thread(running.assemble, game, parts)
                text = json.dumps(report)
                await self._writer.call(Store.finish_review, name, text)
        except (Refusal, StoreError, TableGone) as error:
            self._faults[name] = error.with_traceback(None)
        finally:
            del self._jobs[name]

    async def _study(self, game: str, task: Callable[[], T]) -> T:
        async with self._lane:
            # One lost process is no reason to give up a whole review.
            with contextlib.suppress(WorkerFailed):
                return await thinking.study(self._workers, game, task)
            try:
                return await thinking.study(self._workers, game, task)
            except WorkerFailed as error:
                _log.warning("A review failed (%s).", error)
                raise Refusal(
                    HTTPStatus.SERVICE_UNAVAILABLE,
                    "review_failed",
                    f"The coach failed: {error}.",
                ) from None

    def _check_queue(self) -> None:
        if len(self._jobs) >= limits.MAX_QUEUED_REVIEWS:
            raise _busy(f"{limits.MAX_QUEUED_REVIEWS} reviews")

    async def _check_space(self) -> None:
        if await self._writer.call(Store.count_uploads) >= limits.MAX_UPLOADS:
            raise too_many(
                "too_many_uploads",
                f"This server is at its limit of {limits.MAX_UPLOADS:,} "
                "uploaded games. Its owner can run 'parlour prune'.",
            )


def _name(*parts: bytes) -> str:
    return hashlib.sha256(b" ".join(parts)).hexdigest()[:_ID_LENGTH]


def _busy(limit: str) -> Refusal:
    return too_many(
        "too_many_reviews",
        f"The limit is {limit} in the queue; ask again in a minute.",
    )


def _read_upload(content: bytes) -> Subject:
    record = catalog.parse(content)
    sizes = (
        (len(record.game.history), limits.MAX_MOVES, "moves"),
        (len(getattr(record.game, "cards", ())), limits.MAX_OPTION, "cards"),
    )
    for size, most, what in sizes:
        if size > most:
            raise BadInput(
                f"The limit on an upload is {most:,} {what}; 'parlour review' "
                "takes larger games."
            )
    return Subject(record)


def _read_stored(source: str, report: str | None) -> Reviewed | Subject:
    try:
        subject = replays.read_subject(json.loads(source))
        return Reviewed(subject, json.loads(report)) if report else subject
    except (ValueError, LookupError, TypeError):
        raise StoreError(
            "This review is damaged in the store; restore it from a backup."
        ) from None
