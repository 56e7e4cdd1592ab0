"""Carrying out the deletions that the owner's commands ask for.

Only the program that holds the data folder deletes, because only that program
can lock the journals in its memory and tell their watchers.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from parlour.services.journals.cache import CHECK_SECONDS, JournalCache
from parlour.services.players.service import PlayerService
from parlour.storage import orders
from parlour.storage.errors import StoreError
from parlour.storage.orders import Order
from parlour.storage.writer import Writer

# The owner's work takes its turn in the queues under this name.
_ADDRESS = "owner"
_log = logging.getLogger(__name__)


class OrderService:
    """Deletes players, decks and tables through the services that own them."""

    def __init__(
        self,
        writer: Writer,
        cache: JournalCache,
        players: PlayerService,
        delete_deck: Callable[[str], Awaitable[None]],
    ) -> None:
        self._writer = writer
        self._cache = cache
        self._players = players
        self._delete_deck = delete_deck

    async def follow(self) -> None:
        """Carry out each order that comes, for as long as the server runs."""
        while True:
            # An order that met a fault of the store is tried again.
            with contextlib.suppress(StoreError):
                await self.carry_out_all()
            await asyncio.sleep(CHECK_SECONDS)

    async def carry_out_all(self) -> None:
        """Carry out the waiting orders. Doing one twice does no harm."""
        while waiting := await self._writer.call(orders.waiting):
            order = waiting[0]
            try:
                await self._carry_out(order)
            except StoreError:
                raise
            except Exception:
                # The command reports that the thing is still there.
                _log.exception("A %s could not be deleted.", order.kind)
            await self._writer.call(orders.remove, order)

    async def _carry_out(self, order: Order) -> None:
        match order.kind:
            case "player":
                await self._players.forget([int(order.target)], _ADDRESS)
            case "deck":
                await self._delete_deck(order.target)
            case "table":
                async with self._cache.locked([order.target]):
                    await self._writer.call(orders.delete_table, order.target)
                    self._cache.forget(order.target)
                await self._writer.tidy()
