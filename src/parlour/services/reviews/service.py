"""The server's reviews: taking turns in the background, done once, stored."""

import asyncio
import contextlib
import hashlib
import math
import time
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from parlour.core.protocols import Json
from parlour.core.record import Record
from parlour.core.words import ENGLISH, Language, Message
from parlour.core.workers import WorkerFailed, WorkerLost
from parlour.review.findings import Finding
from parlour.services import limits
from parlour.services.errors import Conflict, Failed, Forbidden, NotFound
from parlour.services.jobs.adviser import Adviser, Purpose, refusal
from parlour.services.jobs.lanes import Jobs
from parlour.services.limits import Limits, Quota
from parlour.services.reviews import worker_calls
from parlour.services.reviews.subject import Subject, TooLarge
from parlour.services.tables.setup import look_of
from parlour.services.tables.table import Table
from parlour.storage import uploads
from parlour.storage.errors import StoreError
from parlour.storage.store import Store, StoredReview
from parlour.storage.writer import Writer

T = TypeVar("T")
# After a passing fault, asking for the review this much later restarts it.
RETRY_SECONDS = 60
_ID_LENGTH = 32
# A private server holds this many reviews ready for callers with no token.
MOST_READY = 16
_PRUNE = Message("The server's owner can run 'parlour prune --uploads'.")


class Progress(NamedTuple):
    """How far a review has come."""

    # How many of the reviews in the queue came earlier.
    ahead: int
    share_done: float
    # Whether the engine is being compiled, which a try would wait for too.
    preparing: bool
    # The review as JSON, once it is done.
    layout: str | None = None


@dataclass
class _Job:
    game: str
    address: str
    done: int = 0
    total: int = 0


class _Failure(NamedTuple):
    code: str
    message: Message
    holds_until: float


class ReviewService:
    """Takes games to review, and answers for them by their ids."""

    def __init__(
        self,
        writer: Writer,
        jobs: Jobs,
        allowed: Limits,
        adviser: Adviser,
        on_done: Callable[[str, str], Coroutine[Any, Any, None]],
    ) -> None:
        self._adviser = adviser
        # Called with a finished review's id, and the address that asked for it.
        self._on_done = on_done
        self._writer = writer
        self._tasks = jobs.tasks
        self._upload_quota = Quota(
            "too_many_uploads",
            Message("There is no room for another uploaded game."),
            limits.MAX_UPLOADS,
            allowed.share_percent,
            _PRUNE,
        )
        # By id, oldest first.
        self._jobs: dict[str, _Job] = {}
        self._failures: dict[str, _Failure] = {}
        self._is_private = allowed.is_private
        # By id, oldest first: what was stored, and its layout.
        self._ready: dict[str, tuple[StoredReview, str]] = {}
        # Held from reading whether a review exists until it is queued.
        self._admitting = asyncio.Lock()

    async def of_table(self, table: Table, address: str) -> str:
        """Return the id of a finished table's review, queueing it if new."""
        look = {"code": table.code, "theme": look_of(table.setup)["theme"]}
        subject = Subject(table.record(), look)
        review_id = _id(b"table", table.code.encode(), table.host_hash.encode())
        async with self._admitting:
            if not await self._writer.call(Store.review, review_id):
                self._adviser.check_room(Purpose.REVIEW, address)
                source = subject.to_text()
                await self._writer.call(
                    Store.add_review, review_id, source, table.code
                )
                self._queue(review_id, source, address)
        return review_id

    async def of_file(self, content: bytes, address: str) -> str:
        """Return the id of a saved game's review, or raise BadInput."""
        source = await self._adviser.read(
            address, worker_calls.read_upload, content
        )
        return await self._of_upload(source, address)

    async def of_sheet(self, code: str, sheet: Record, address: str) -> str:
        """Return the id of a sheet's review, whose players get puzzles."""
        # A sheet can be corrected, so its review is named after its content.
        review_id = await self._of_upload(Subject(sheet).to_text(), address)
        await self._writer.call(Store.link_review, review_id, code)
        return review_id

    async def show(
        self, review_id: str, address: str, language: Language
    ) -> Progress:
        """Return a review's progress, and the review once it is done."""
        job = self._jobs.get(review_id)
        if job is None:
            async with self._admitting:
                job = self._jobs.get(review_id)
                stored = await self._find(review_id)
                if job is None and not stored.report:
                    # A restart, a fault or an upgrade left it with no report.
                    self._raise_if_failed(review_id)
                    self._adviser.check_room(Purpose.REVIEW, address)
                    job = self._queue(review_id, stored.source, address)
            if job is None:
                layout = await self._lay_out(
                    review_id, stored, address, language
                )
                game = worker_calls.game_of(stored.source)
                return Progress(
                    0, 1.0, await self._adviser.is_preparing(game), layout
                )
        preparing = await self._adviser.is_preparing(job.game)
        return self._progress(review_id, job, preparing)

    async def show_if_ready(self, review_id: str) -> Progress:
        """Do as `show` does, but refuse if that would take any work."""
        if job := self._jobs.get(review_id):
            return self._progress(review_id, job, preparing=False)
        stored = await self._find(review_id)
        laid_out, layout = self._ready.get(review_id, (None, None))
        # They differ if a name has been erased from the review since.
        if laid_out != stored:
            raise Forbidden(
                "invite_only",
                "This server is private. Ask someone who played this game to "
                "open its review, and then try again.",
            )
        return Progress(0, 1.0, False, layout)

    async def code_of(self, review_id: str) -> str | None:
        """Return the code of a review's table or sheet, if it has one."""
        return await self._writer.call(uploads.code_of, review_id)

    async def restart(self, review_id: str, address: str) -> None:
        """Queue a review once more, if it failed."""
        self._failures.pop(review_id, None)
        await self.show(review_id, address, ENGLISH)

    async def guide(self, review_id: str, number: int, address: str) -> Json:
        """Return what was legal at a turn."""
        stored = await self._find_done(review_id)
        return await self._adviser.read(
            address, worker_calls.guide, stored, number
        )

    async def attempt(
        self,
        review_id: str,
        number: int,
        moves: Sequence[str],
        address: str,
        language: Language,
    ) -> tuple[Json, Finding | None]:
        """Return the view after other moves, and any finding on them."""
        stored = await self._find_done(review_id)
        turn = stored, number, moves
        view, is_whole_turn = await self._adviser.read(
            address, worker_calls.attempt, *turn
        )
        if not is_whole_turn:
            return view, None
        game = worker_calls.game_of(stored.source)
        finding = await self._adviser.ask(
            Purpose.TRY, address, game, worker_calls.judge, *turn, language
        )
        return view, finding

    def _progress(self, review_id: str, job: _Job, preparing: bool) -> Progress:
        queue = list(self._jobs)
        ahead = queue.index(review_id) if review_id in queue else 0
        share_done = job.done / job.total if job.total else 0.0
        return Progress(ahead, share_done, preparing)

    async def _lay_out(
        self,
        review_id: str,
        stored: StoredReview,
        address: str,
        language: Language,
    ) -> str:
        layout = await self._adviser.read(
            address, worker_calls.lay_out, stored, language
        )
        if self._is_private:
            self._ready.pop(review_id, None)
            self._ready[review_id] = stored, layout
            if len(self._ready) > MOST_READY:
                del self._ready[next(iter(self._ready))]
        return layout

    async def _of_upload(self, source: str, address: str) -> str:
        async with self._admitting:
            if known := await self._writer.call(uploads.review_of, source):
                return known
            self._adviser.check_room(Purpose.REVIEW, address)
            usage = await self._writer.call(uploads.usage, address)
            self._upload_quota.check(*usage)
            review_id = _id(b"game", source.encode())
            await self._writer.call(uploads.add, review_id, source, address)
            self._queue(review_id, source, address)
        return review_id

    async def _find(self, review_id: str) -> StoredReview:
        if stored := await self._writer.call(Store.review, review_id):
            return stored
        self._failures.pop(review_id, None)
        raise NotFound("no_review", "There is no such review here.")

    async def _find_done(self, review_id: str) -> StoredReview:
        stored = await self._find(review_id)
        if not stored.report:
            raise Conflict("not_reviewed", "The review is not done yet.")
        return stored

    def _raise_if_failed(self, review_id: str) -> None:
        failure = self._failures.get(review_id)
        if failure and time.monotonic() < failure.holds_until:
            raise Failed(failure.code, failure.message)

    def _queue(self, review_id: str, source: str, address: str) -> _Job:
        job = _Job(worker_calls.game_of(source), address)
        self._failures.pop(review_id, None)
        self._jobs[review_id] = job
        self._tasks.start(self._run(review_id, source, job))
        return job

    async def _run(self, review_id: str, source: str, job: _Job) -> None:
        try:
            report = await self._review(source, job)
            await self._writer.call(
                Store.finish_review, review_id, source, report
            )
        except Exception as error:
            self._failures[review_id] = _failure(error)
        else:
            self._tasks.start(self._on_done(review_id, job.address))
            # A program may wait for its review with the id alone.
            if self._is_private:
                stored = StoredReview(source, report)
                with contextlib.suppress(Failed):
                    await self._lay_out(review_id, stored, job.address, ENGLISH)
        finally:
            del self._jobs[review_id]

    async def _review(self, source: str, job: _Job) -> str:
        # Asking for one task at a time is what makes reviews take turns.
        async def study(function: Callable[..., T], *arguments: Any) -> T:
            return await self._adviser.ask(
                Purpose.REVIEW,
                job.address,
                job.game,
                function,
                source,
                *arguments,
            )

        job.total = await study(worker_calls.count_tasks)
        parts = []
        for number in range(job.total):
            parts.append(await study(worker_calls.run_task, number))
            job.done += 1
        return await study(worker_calls.assemble, parts)


def _id(*parts: bytes) -> str:
    return hashlib.sha256(b" ".join(parts)).hexdigest()[:_ID_LENGTH]


def _failure(error: Exception) -> _Failure:
    """Return why a review stopped, and until when to answer with that."""
    later = time.monotonic() + RETRY_SECONDS
    match error:
        case StoreError():
            return _Failure("store", error.message, later)
        case Failed():
            failed = error
        case TooLarge():
            failed = refusal(Purpose.REVIEW, error)
        case _:
            failed = refusal(Purpose.REVIEW, WorkerFailed.because_of(error))
    may_pass = isinstance(error.__cause__, WorkerLost)
    return _Failure(
        failed.code, failed.message, later if may_pass else math.inf
    )
