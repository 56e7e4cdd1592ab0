"""The web application: the API, the socket and the page, behind the door."""

import mimetypes
from functools import partial

from starlette.applications import Starlette
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocketClose

from parlour.table import STATIC
from parlour.table.door import Door, refuse
from parlour.table.errors import REFUSALS
from parlour.table.live import serve_socket
from parlour.table.review_routes import review_routes
from parlour.table.routes import table_routes

_TYPES = (
    ("text/javascript", ".js"),
    ("text/css", ".css"),
    ("image/svg+xml", ".svg"),
)


def build_app(door: Door) -> ASGIApp:
    """Return the ASGI application that serves the tables behind `door`."""
    # Windows takes these from its registry, where they are often wrong.
    for kind, suffix in _TYPES:
        mimetypes.add_type(kind, suffix)
    files = StaticFiles(directory=STATIC)
    app = Starlette(
        routes=[
            *table_routes(door),
            *review_routes(door.hall.reviews),
            WebSocketRoute(
                "/api/tables/{code}/live", partial(serve_socket, door)
            ),
            # The file server fails an assertion if a socket reaches it.
            WebSocketRoute("/{anything:path}", WebSocketClose()),
            Route("/healthz", _health),
            Route("/", _page),
            Mount("/static", GZipMiddleware(files)),
        ],
        exception_handlers=dict.fromkeys(REFUSALS, refuse),
        lifespan=lambda _: door.hall.running(),
    )
    app.router.redirect_slashes = False
    return door.guarding(app)


async def _health(_: Request) -> Response:
    return JSONResponse({"status": "ok"})


async def _page(_: Request) -> Response:
    return FileResponse(STATIC / "index.html", media_type="text/html")
