"""Asking an earlier opponent to a new table, declining, and blocking."""

import contextlib
from collections.abc import Sequence
from functools import partial

from parlour.core.errors import BadInput
from parlour.services import limits
from parlour.services.errors import (
    BadToken,
    Conflict,
    Forbidden,
    NotFound,
    OverLimit,
)
from parlour.services.tables import seating
from parlour.services.tables.service import TableService
from parlour.services.tables.table import Invitee
from parlour.storage import opponents
from parlour.storage.errors import TableGone
from parlour.storage.opponents import Opponent
from parlour.storage.writer import Writer


class OpponentService:
    """Says who may ask whom. A table keeps its invited players' seats."""

    def __init__(self, writer: Writer, tables: TableService) -> None:
        self._writer = writer
        self._tables = tables

    async def sat_with(self, player: int) -> list[Opponent]:
        """Return those whom a player may ask, the latest opponent first."""
        return await self._writer.call(opponents.sat_with, player)

    async def blocked_by(self, player: int) -> list[Opponent]:
        """Return those whom a player has blocked."""
        return await self._writer.call(opponents.blocked_by, player)

    async def invitees(
        self, host: int | None, asked: Sequence[int]
    ) -> list[Invitee]:
        """Return the players with some ids, if a host may ask them all."""
        if not asked:
            return []
        if host is None:
            raise BadToken("bad_token", "That needs the token of a player.")
        if len(set(asked)) < len(asked):
            raise BadInput("The same player is asked twice.")
        names = dict(await self.sat_with(host))
        for player in asked:
            # The same words serve for a block, which is the blocker's secret.
            if player not in names:
                raise Forbidden(
                    "not_opponent",
                    "You can ask only the players on your list of opponents.",
                )
            waiting = await self._writer.call(opponents.asked_to, player, host)
            if len(waiting) >= limits.MAX_UNANSWERED_ASKINGS:
                raise OverLimit(
                    "too_many_asked",
                    "{name} has yet to answer your earlier invitations.",
                    name=names[player],
                )
        return [Invitee(player, names[player]) for player in asked]

    async def block(self, player: int, other: int, address: str) -> None:
        """Keep another player from asking, and decline what they have asked."""
        if not await self._writer.call(opponents.block, player, other):
            raise NotFound("no_opponent", "You have not met that player.")
        decline = partial(seating.decline, player=player)
        for code in await self._writer.call(opponents.asked_to, player, other):
            # The host may have closed the table meanwhile.
            with contextlib.suppress(Conflict, TableGone):
                if journal := await self._tables.find(code, address):
                    await self._tables.reseat(journal, decline)

    async def unblock(self, player: int, other: int) -> None:
        """Let another player ask again."""
        await self._writer.call(opponents.unblock, player, other)
