"""Short messages at a table. They make no version, so no move goes stale."""

import time

from parlour.services import limits, tokens
from parlour.services.errors import Conflict, Forbidden
from parlour.services.journals.service import JournalService
from parlour.services.tables.journal import TableJournal
from parlour.services.tables.table import Table
from parlour.storage import messages, opponents
from parlour.storage.messages import StoredMessage
from parlour.storage.writer import Writer


class MessageService:
    """Lets only a table's seats read and write its messages.

    The table is held meanwhile, so that none is read or written during an
    erasure.
    """

    def __init__(self, writer: Writer, journals: JournalService) -> None:
        self._writer = writer
        self._journals = journals

    async def read(
        self, journal: TableJournal, token_hash: str
    ) -> list[StoredMessage]:
        """Return a table's messages, less those of anyone who is blocked."""
        call = self._writer.call
        async with self._journals.holding(journal) as table:
            reader = table.seats[_seat_of(table, token_hash)].player
            blocked = await call(opponents.blocked_by, reader) if reader else []
            muted = {table.token_hash_of(each.id) for each in blocked}
            stored = await call(messages.of_table, table.code)
            return [each for each in stored if each.token_hash not in muted]

    async def write(
        self,
        journal: TableJournal,
        token_hash: str,
        text: str,
        request_id: str | None,
    ) -> None:
        """Store a message, once a request, and let the seats know of it."""
        async with self._journals.holding(journal) as table:
            name = str(table.seats[_seat_of(table, token_hash)].name)
            if table.setup.is_reported:
                raise Forbidden(
                    "no_messages", "A reported table has no messages."
                )
            request = request_id and tokens.hash_token(token_hash + request_id)
            number = journal.last_message + 1
            message = StoredMessage(
                number, token_hash, request, name, text, time.time()
            )
            most = limits.MAX_MESSAGES_KEPT
            if await self._writer.call(messages.add, table.code, message, most):
                journal.announce_message(number)


def _seat_of(table: Table, token_hash: str) -> int:
    table.check_token(token_hash)
    seat = table.seat_of(token_hash)
    if seat is None:
        raise Conflict("no_seat", "You have no seat at this table.")
    return seat
