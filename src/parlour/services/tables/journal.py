"""A table as the list of changes that the store keeps, and back again."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from parlour import catalog
from parlour.core.protocols import Json
from parlour.core.record import Record, step_to_json
from parlour.services.tables.setup import Setup
from parlour.services.tables.table import Notice, Seat, Table, compact
from parlour.storage.errors import damaged_table
from parlour.storage.store import Change

# The version that each (seat, request_id) led to.
Answered = dict[tuple[int, str], int]


def seating(table: Table) -> Change:
    """Return the change that holds all of `table` but its moves."""
    deal: Json | None = None
    if table.game is not None:
        deal = catalog.to_json(Record(table.game)) | {"moves": []}
    data = {
        "setup": asdict(table.setup),
        "host_key": table.host_key,
        "seats": [seat._asdict() for seat in table.seats],
        "notices": [notice._asdict() for notice in table.notices],
        "rematch": table.rematch,
        "record": deal,
    }
    return _change(table, data)


def last_move(table: Table, request_id: str | None) -> Change:
    """Return the change that holds the move which led to `table`."""
    step = step_to_json(table.started().history[-1])
    return _change(table, {"step": step, "request_id": request_id})


def rebuild(code: str, changes: Sequence[str]) -> tuple[Table, Answered]:
    """Replay a table's changes, oldest first, checking every move."""
    try:
        return _rebuild(code, [json.loads(change) for change in changes])
    except (ValueError, LookupError, TypeError, AttributeError):
        # The cause could quote a hidden tile, so it goes no further.
        raise damaged_table(code) from None


def _rebuild(code: str, changes: list[Json]) -> tuple[Table, Answered]:
    latest = [change for change in changes if "step" not in change][-1]
    steps = [change["step"] for change in changes if "step" in change]
    deal = latest["record"]
    table = Table(
        code=code,
        setup=Setup(**latest["setup"]),
        host_key=latest["host_key"],
        seats=tuple(Seat(**seat) for seat in latest["seats"]),
        version=len(changes),
        game=catalog.from_json(deal | {"moves": steps}).game if deal else None,
        moves=len(steps),
        notices=tuple(Notice(**notice) for notice in latest["notices"]),
        rematch=latest["rematch"],
    )
    return table, {
        (change["step"]["seat"], change["request_id"]): version
        for version, change in enumerate(changes, 1)
        if change.get("request_id") is not None
    }


def _change(table: Table, data: Json) -> Change:
    text = compact(data)
    bot_to_move = table.bot_to_move is not None
    return Change(table.code, table.version, table.status, bot_to_move, text)
