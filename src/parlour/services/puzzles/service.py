"""Serving puzzles, judging tries, and remembering how each player did."""

import asyncio
import contextlib
import datetime
import time
from collections.abc import Sequence
from functools import partial

from parlour.core.protocols import Json
from parlour.core.schema import Model
from parlour.core.words import Language
from parlour.services import limits
from parlour.services.errors import NotFound, Refusal
from parlour.services.jobs.adviser import Adviser, Purpose
from parlour.services.players.service import PlayerService
from parlour.services.puzzles import examiner, mistakes, schedule
from parlour.services.puzzles.examiner import Source, Verdict
from parlour.storage import puzzles
from parlour.storage.errors import StoreError, TableGone
from parlour.storage.players import StoredPlayer
from parlour.storage.puzzles import Standing
from parlour.storage.store import Store
from parlour.storage.writer import Writer

# The id that stands for the puzzle of the day.
TODAY = "today"
_REVIEWS_AT_ONCE = 8


class PuzzleProgress(Model):
    """How the caller stands with the puzzles."""

    next: str | None
    """The id of the puzzle that suits them now; null if none is left."""
    level: int
    solved: int
    own_due: int
    """How many of their own mistakes are waiting."""
    own_later: int
    """How many of their own mistakes come back on a later day."""


class PuzzleResult(Model):
    """How the caller has done at one puzzle. Without a token none is kept."""

    solved: bool
    """Whether they have solved it at a first try. It then never comes back."""
    returns_in_days: int | None
    """When a miss comes back: 0 if it is due, and null if it will not."""


class PuzzleService:
    """Serves puzzles. No results are kept for a `player` who is None."""

    def __init__(
        self, writer: Writer, adviser: Adviser, players: PlayerService
    ) -> None:
        self._writer = writer
        self._adviser = adviser
        self._players = players
        self._noting = asyncio.Lock()

    async def gather(
        self, review: str | None, address: str, player: int | None = None
    ) -> None:
        """Make puzzles of the mistakes in a review, or in a player's."""
        wanted = player, review, _REVIEWS_AT_ONCE
        # A review that fails here is searched when its player next asks.
        with contextlib.suppress(StoreError):
            for each in await self._writer.call(puzzles.ungathered, *wanted):
                with contextlib.suppress(StoreError, TableGone, Refusal):
                    await self._gather(each, address)

    async def progress(
        self, player: StoredPlayer, address: str
    ) -> PuzzleProgress:
        """Return a player's standing, and the puzzle that suits them next."""
        await self.gather(None, address, player.id)
        standings = await self._writer.call(puzzles.standings, player.id)
        shipped, now = list(examiner.shipped().values()), time.time()
        playing = (await self._players.levels(player))[shipped[0].game.name]
        level = schedule.level_for(int(playing), standings)
        own = [s.due <= now for s in standings if s.is_own and not s.solved]
        return PuzzleProgress(
            next=schedule.next_for(standings, shipped, level, now),
            level=level,
            solved=sum(standing.solved for standing in standings),
            own_due=own.count(True),
            own_later=own.count(False),
        )

    async def from_review(
        self, review: str, player: StoredPlayer, address: str
    ) -> list[str]:
        """Return a player's unsolved puzzles from a review, soonest first."""
        seat = await self._writer.call(puzzles.seat_in, player.id, review)
        if seat is None:
            return []
        await self.gather(review, address)
        found = await self._mistakes(review, seat, address) or {}
        standings = await self._writer.call(puzzles.standings, player.id)
        waiting = [s for s in standings if s.id in found and not s.solved]
        return [s.id for s in sorted(waiting, key=lambda s: s.due)]

    async def result(
        self, source: Source, player: StoredPlayer | None
    ) -> PuzzleResult:
        """Return whether a player has solved a puzzle, or when it returns."""
        if player is None:
            return PuzzleResult(solved=False, returns_in_days=None)
        standing = await self._standing(source, player)
        days = schedule.days_to_return(standing, time.time())
        return PuzzleResult(solved=standing.solved, returns_in_days=days)

    async def find(self, puzzle: str, player: StoredPlayer | None) -> Source:
        """Return a puzzle for everyone, or one of this player's own."""
        if puzzle == TODAY:
            shipped = list(examiner.shipped().values())
            puzzle = schedule.of_the_day(shipped, datetime.date.today()).id
        if puzzle in examiner.shipped():
            return Source(puzzle)
        own = None
        if player is not None:
            own = await self._writer.call(puzzles.own, player.id, puzzle)
        if own is None:
            raise NotFound(
                "no_puzzle",
                "There is no such puzzle here. One from a player's own "
                "game opens only for that player.",
            )
        return Source(puzzle, own)

    async def describe(
        self, source: Source, address: str, language: Language
    ) -> Json:
        """Return all that a solver may see."""
        seen = await self._adviser.read(
            address, examiner.describe, source, language
        )
        is_preparing = await self._adviser.is_preparing(seen["view"]["game"])
        return seen | {"preparing": is_preparing and _needs_engine(source)}

    async def attempt(
        self,
        source: Source,
        moves: Sequence[str],
        player: StoredPlayer | None,
        address: str,
        language: Language,
    ) -> tuple[Json, Verdict | None]:
        """Return the view after `moves`, and the verdict on a whole turn."""
        view, verdict = await self._judge(source, moves, address, language)
        if verdict:
            await self._note(source, verdict.solved, player)
        return view, verdict

    async def give_up(
        self,
        source: Source,
        player: StoredPlayer | None,
        address: str,
        language: Language,
    ) -> tuple[list[str], Json, Verdict | None]:
        """Count a miss. Return an answer, with its view and its verdict."""
        moves = await self._adviser.read(address, examiner.answer, source)
        view, verdict = await self._judge(source, moves, address, language)
        await self._note(source, False, player)
        return moves, view, verdict

    async def _judge(
        self,
        source: Source,
        moves: Sequence[str],
        address: str,
        language: Language,
    ) -> tuple[Json, Verdict | None]:
        view, is_whole_turn = await self._adviser.read(
            address, examiner.play, source, moves
        )
        if not is_whole_turn:
            return view, None
        if _needs_engine(source):
            run = partial(self._adviser.ask, Purpose.TRY, address, view["game"])
        else:
            run = partial(self._adviser.read, address)
        return view, await run(examiner.judge, source, moves, language)

    async def _note(
        self, source: Source, solved: bool, player: StoredPlayer | None
    ) -> None:
        if player is None:
            return
        async with self._noting:
            before = await self._standing(source, player)
            after = schedule.after_try(before, solved, time.time())
            if after != before:
                await self._writer.call(puzzles.keep, player.id, after)

    async def _standing(self, source: Source, player: StoredPlayer) -> Standing:
        standings = await self._writer.call(puzzles.standings, player.id)
        met = (each for each in standings if each.id == source.id)
        return next(met, Standing(source.id))

    async def _gather(self, source: puzzles.Ungathered, address: str) -> None:
        found = await self._mistakes(source.review, source.seat, address)
        if found is not None:
            await self._writer.call(
                puzzles.add_own, source, found, limits.MAX_OWN_PUZZLES
            )

    async def _mistakes(
        self, review: str, seat: int, address: str
    ) -> dict[str, str] | None:
        """Return a seat's puzzles by id, or None if the review is gone."""
        stored = await self._writer.call(Store.review, review)
        if stored is None:
            return None
        return await self._adviser.read(
            address, mistakes.costliest, stored, seat
        )


def _needs_engine(source: Source) -> bool:
    if source.own is not None:
        return True
    return examiner.shipped()[source.id].needs_engine
