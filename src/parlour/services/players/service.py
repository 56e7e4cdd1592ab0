"""Players: a name and a token, with no account and no password."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from parlour import catalog
from parlour.core.words import Message
from parlour.services import limits, tokens
from parlour.services.errors import BadToken, Conflict
from parlour.services.jobs.lanes import Jobs
from parlour.services.journals.service import JournalService
from parlour.services.limits import Limits, Quota
from parlour.services.players import rating as ratings
from parlour.services.players.membership import bad_invitation, members_only
from parlour.services.players.results import rating_after
from parlour.services.players.stats import Stats, stats_of
from parlour.services.receipts import Making, Receipts, spent
from parlour.services.tables.journal import TableJournal, seating
from parlour.services.tables.seating import join, withdraw
from parlour.services.tables.table import Table
from parlour.storage import history, invitations, players
from parlour.storage.errors import StoreError
from parlour.storage.history import HistoryRow
from parlour.storage.players import StoredPlayer
from parlour.storage.store import Store
from parlour.storage.writer import Writer

TABLES_A_PAGE = 100
# A record is made from this many of the latest results, which bounds the work.
_MOST_RESULTS = 10_000
_REMEDY = Message(
    "The server's owner can raise --max-players, or run 'parlour prune "
    "--players'."
)


class Page(NamedTuple):
    """Some of a player's tables."""

    rows: list[HistoryRow]
    has_more: bool


class PlayerService:
    """Makes players, says whose a token is, and reads their histories."""

    def __init__(
        self,
        writer: Writer,
        jobs: Jobs,
        journals: JournalService,
        receipts: Receipts,
        allowed: Limits,
    ) -> None:
        self._receipts = receipts
        self._journals = journals
        self._writer = writer
        self._jobs = jobs
        self._quota = Quota(
            "too_many_players",
            Message("There is no room for another player."),
            allowed.players,
            allowed.share_percent,
            _REMEDY,
        )
        self._is_private = allowed.is_private
        self._adding = asyncio.Lock()

    async def add(
        self,
        name: str,
        address: str,
        request_id: str | None = None,
        invitation: str | None = None,
    ) -> str:
        """Remember a new player, once a request, and return their token."""
        details = [name] if invitation is None else [name, invitation]
        receipts = self._receipts
        async with receipts.making(request_id, "player", *details) as making:
            if making.made is None:
                await self._add(name, address, making, invitation)
            else:
                await self._made_by(making)
            return making.token

    async def add_guest(
        self,
        journal: TableJournal,
        seat_token: str | None,
        name: str,
        address: str,
        request_id: str | None,
    ) -> str:
        """Remember a table's guest, once a request, and return their token.

        Each seat's token makes one guest. Without one, a free seat is taken.
        """
        details = "guest", journal.latest.code, seat_token, name
        async with (
            self._receipts.making(request_id, *details) as making,
            self._journals.holding(journal) as table,
        ):
            # The token of a new seat is given to nobody: its guest's will do.
            seat_hash = tokens.hash_token(seat_token or tokens.new_token())
            if making.made is not None:
                guest = (await self._made_by(making)).id
            else:
                _check_comings(table)
                if seat_token is None:
                    # A trial, so that a full table leaves no guest behind.
                    join(table, name, seat_hash)
                guest = await self._add_guest(name, address, making, seat_hash)
            if seat_token is None and table.token_hash_of(guest) is None:
                after = join(table, name, seat_hash, guest)
                await self._journals.commit(journal, after, seating(after))
            return making.token

    async def find(self, token: str) -> StoredPlayer | None:
        """Return the player whose token this is, if there is one."""
        return await self._writer.call(players.find, tokens.hash_token(token))

    async def identify(self, token: str | None) -> StoredPlayer:
        """Return the player whose token this is, or refuse it."""
        if token is not None and (player := await self.find(token)):
            return player
        raise BadToken("bad_token", "That needs the token of a player.")

    async def seat_token(self, token: str, seat_hash: str) -> str:
        """Return a token that holds one seat, and is not a player's own."""
        player = await self.find(token)
        if player is None:
            return token
        link = tokens.derived_token(token, seat_hash)
        await self._writer.call(
            players.add_seat_link, tokens.hash_token(link), player.id, seat_hash
        )
        return link

    async def rename(self, player: int, name: str) -> None:
        """Change the name that a player brings to new tables."""
        await self._writer.call(players.rename, player, name)

    async def forget(self, forgotten: Sequence[int], address: str) -> None:
        """Take players out of their games and erase them, each in one commit.

        The pupils of a player's classes are forgotten before that player.
        """
        for asked in forgotten:
            pupils = await self._writer.call(players.taught_by, asked)
            for player in (*pupils, asked):
                # A try fails only if the player sat down somewhere meanwhile.
                while not await self._try_to_forget(player, address):
                    pass
        await self._journals.cache.drop_void_watchers()

    async def tables(self, player: StoredPlayer, skip: int) -> Page:
        """Return a player's tables, less the first `skip`.

        The first page is filled with unfinished tables before finished ones,
        and is then put newest first. After it come any unfinished tables that
        did not fit, and then the remaining finished ones.
        """
        start = 0 if skip < TABLES_A_PAGE else skip
        rows = await self._writer.call(
            history.newest, player.id, start, skip - start + TABLES_A_PAGE + 1
        )
        if start == 0:
            first_page = sorted(rows[:TABLES_A_PAGE], key=lambda row: -row.id)
            rows = [*first_page, *rows[TABLES_A_PAGE:]][skip:]
        return Page(rows[:TABLES_A_PAGE], len(rows) > TABLES_A_PAGE)

    async def levels(self, player: StoredPlayer) -> dict[str, str]:
        """Return, for each game, the level that suits a player."""
        levels = {}
        for game in catalog.GAMES:
            rows = await self._writer.call(history.counted, player.id, game, 1)
            rating = rating_after(rows[0]) if rows else ratings.NEWCOMER
            levels[game] = ratings.suggested_level(game, rating)
        return levels

    async def stats(
        self, player: StoredPlayer, game: str, address: str
    ) -> Stats:
        """Return a player's record at a game."""
        rows = await self._writer.call(
            history.counted, player.id, game, _MOST_RESULTS
        )
        return await self._jobs.thread.run(address, stats_of, game, rows)

    async def _made_by(self, repeat: Making) -> StoredPlayer:
        if player := await self.find(repeat.token):
            return player
        # The operator has given the player a new token.
        raise spent()

    async def _add(
        self, name: str, address: str, making: Making, invitation: str | None
    ) -> None:
        call, invitation_hash = self._writer.call, None
        if invitation is not None:
            invitation_hash = tokens.hash_token(invitation)
            # Asked first, so that a wrong one takes no lock on the store.
            if not await call(invitations.is_open, invitation_hash):
                raise bad_invitation()
        elif self._is_private:
            raise members_only()
        row = making.token_hash, name, address, making.receipt
        async with self._adding:
            self._quota.check(*await call(players.usage, address))
            if not await call(players.add, *row, invitation_hash):
                raise bad_invitation()

    async def _add_guest(
        self, name: str, address: str, making: Making, seat_hash: str
    ) -> int:
        call = self._writer.call
        row = making.token_hash, name, address, making.receipt
        async with self._adding:
            if await call(players.has_guest, seat_hash):
                raise Conflict(
                    "has_player",
                    "That seat's link has been used by a guest already. Ask "
                    "for a new link, or for an invitation.",
                )
            self._quota.check(*await call(players.usage, address))
            return await call(players.add_guest, *row, seat_hash)

    async def _try_to_forget(self, player: int, address: str) -> bool:
        journals = self._journals
        # A table stays in memory only while something refers to it.
        unfinished = []
        for code in await self._writer.call(history.unfinished, player):
            # A damaged table must not stop its player from being forgotten.
            with contextlib.suppress(StoreError):
                table = await journals.cache.find(TableJournal, code, address)
                unfinished.append(table)
        rewriting = journals.rewriting(players.tables_of, player)
        async with rewriting as (codes, held):
            tables = (j.latest for j in held if isinstance(j, TableJournal))
            leavings = [
                journals.with_writes(TableJournal, table, after, seating(after))
                for table in tables
                if (after := withdraw(table, player)) is not table
            ]
            return await self._writer.call(
                Store.forget, player, leavings, codes
            )


def _check_comings(table: Table) -> None:
    # Each guest is a stored player. So guests are stopped well before the
    # table's own limit, which also leaves the host able to free their seats.
    is_worn = table.version >= limits.MAX_GUEST_VERSIONS
    if table.status == "waiting" and is_worn:
        raise Conflict(
            "full", "Too many have come and gone for another guest to join."
        )
