"""The HTTP calls under /api/tables."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus

import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from parlour import catalog
from parlour.core import record
from parlour.core.errors import BadInput
from parlour.core.fields import field
from parlour.core.protocols import Json
from parlour.server.guard import Guard, read_body, read_key, read_token
from parlour.services import limits
from parlour.services import tokens as keys
from parlour.services.tables.live import LiveTable
from parlour.services.tables.setup import (
    read_label,
    read_level,
    read_seats,
    read_setup,
)
from parlour.services.tables.table import Table, open_table

_JSON = "application/json"


@dataclass(frozen=True)
class Call:
    """A request to a table that exists, with no token or with a right one."""

    request: Request
    guard: Guard
    room: LiveTable
    key: str | None

    def seat(self) -> int | None:
        """Return the caller's seat; refuse a caller who has no token."""
        self.room.table.check_key(self.key)
        return self.room.table.seat_of(self.key)

    def state(self, table: Table) -> Response:
        """Return the answer that shows `table` to the caller."""
        return Response(table.text(self.key), media_type=_JSON)


Handler = Callable[[Call], Awaitable[Json | Response]]


def table_routes(guard: Guard) -> list[Route]:
    """Return every HTTP route of the API."""

    async def create(request: Request) -> Response:
        body, token = await read_body(request), keys.new_token()
        name = None if body.get("name") is None else _read_name(body)
        setup, bots = read_setup(body), read_seats(body)
        key = keys.digest(token)
        table = open_table(keys.new_code(), setup, bots, name, key)
        await guard.service.open(table)
        return JSONResponse(_ticket(table, token))

    def route(method: str, path: str, handler: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            key = read_key(request)
            room = await guard.room(request, key)
            answer = await handler(Call(request, guard, room, key))
            return JSONResponse(answer) if isinstance(answer, dict) else answer

        return Route(f"/api/tables/{{code}}{path}", endpoint, methods=[method])

    return [
        route("POST", "/moves", _move),
        route("GET", "", _look),
        route("GET", "/guide", _guide),
        route("GET", "/pulse", _pulse),
        route("POST", "/check", _check),
        route("POST", "/hint", _hint),
        route("GET", "/invite", _invite),
        route("GET", "/link", _own_link),
        route("POST", "/seats", _join),
        route("POST", "/seats/{seat}/link", _reissue),
        route("POST", "/seats/{seat}/bot", _hand_to_bot),
        route("POST", "/start", _start),
        route("POST", "/rematch", _rematch),
        route("GET", "/record", _record),
        route("POST", "/review", _review),
        Route("/api/tables", create, methods=["POST"]),
    ]


async def _look(call: Call) -> Response:
    return call.state(call.room.table)


async def _move(call: Call) -> Response:
    call.room.table.check_key(call.key)
    body = await read_body(call.request)
    move, version = field(body, "move", str), field(body, "version", int)
    request_id = field(body, "request_id", str)
    if len(request_id) > limits.MAX_REQUEST_ID:
        raise BadInput(
            f"The limit on a request_id is {limits.MAX_REQUEST_ID} characters."
        )
    service = call.guard.service
    table = await service.move(call.room, call.key, move, version, request_id)
    return call.state(table)


async def _guide(call: Call) -> Response:
    return Response(call.room.table.guide(call.seat()), media_type=_JSON)


async def _pulse(call: Call) -> Json:
    if call.key is not None:
        call.room.note_poll(call.key)
    return call.room.pulse()


async def _check(call: Call) -> Response:
    move = field(await read_body(call.request), "move", str)
    # Only whether it is legal: even its points could give a card away.
    call.room.table.play(call.seat(), move)
    return Response(status_code=HTTPStatus.NO_CONTENT)


async def _hint(call: Call) -> Json:
    table = call.room.table
    move = await call.guard.service.hint(table, call.seat())
    return {"version": table.version, "move": move}


async def _invite(call: Call) -> Json:
    return await _link(call)


async def _own_link(call: Call) -> Json:
    call.room.table.check_key(call.key)
    return await _link(call, read_token(call.request))


async def _join(call: Call) -> Json:
    name, token = _read_name(await read_body(call.request)), keys.new_token()
    table = await call.guard.service.reseat(
        call.room, lambda table: table.join(name, keys.digest(token))
    )
    return _ticket(table, token)


async def _reissue(call: Call) -> Json:
    token = keys.new_token()
    table = await _as_host(
        call, lambda table: table.reissue(_read_seat(call), keys.digest(token))
    )
    return _ticket(table, token) | await _link(call, token)


async def _hand_to_bot(call: Call) -> Response:
    level = read_level(await read_body(call.request))
    table = await _as_host(
        call, lambda table: table.hand_to_bot(_read_seat(call), level)
    )
    return call.state(table)


async def _start(call: Call) -> Response:
    return call.state(await _as_host(call, Table.start))


async def _rematch(call: Call) -> Json:
    call.room.table.check_key(call.key)
    return {"code": await call.guard.service.rematch(call.room)}


async def _record(call: Call) -> Response:
    table = call.room.table
    name = f"{table.setup.game}-{table.code}.json"
    return Response(
        record.to_text(catalog.to_json(table.record())),
        media_type=_JSON,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


async def _review(call: Call) -> Json:
    return {"id": await call.guard.service.reviews.of_table(call.room.table)}


async def _as_host(call: Call, how: Callable[[Table], Table]) -> Table:
    call.room.table.check_host(call.key)
    return await call.guard.service.reseat(call.room, how)


def _read_name(body: Json) -> str:
    return read_label(field(body, "name", str), "name")


def _read_seat(call: Call) -> int:
    seats = [str(seat) for seat in range(limits.MAX_SEATS)]
    if call.request.path_params["seat"] not in seats:
        raise BadInput("There is no such seat.")
    return int(call.request.path_params["seat"])


def _ticket(table: Table, token: str) -> Json:
    seat = table.seat_of(keys.digest(token))
    name = None if seat is None else table.seats[seat].name
    return {"code": table.code, "seat": seat, "name": name, "token": token}


async def _link(call: Call, token: str | None = None) -> Json:
    site, code = call.guard.site, call.room.table.code
    # A browser never sends what follows the #, so no log can hold a token.
    fragment = f"{code}/{token}" if token else code
    link = f"{site.link_base(call.request.headers['host'])}#{fragment}"
    rows = await asyncio.to_thread(_draw_qr, link)
    return {"link": link, "qr": rows, "shared": site.shared_url is not None}


def _draw_qr(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
