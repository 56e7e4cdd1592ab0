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

from parlour.core.files import PAGE_FOLDER
from parlour.server.api.reviews import review_routes
from parlour.server.api.socket import serve_socket
from parlour.server.api.tables import table_routes
from parlour.server.guard import Guard, refuse
from parlour.services.errors import REFUSALS

_TYPES = (
    ("text/javascript", ".js"),
    ("text/css", ".css"),
    ("image/svg+xml", ".svg"),
)


def build_app(guard: Guard) -> ASGIApp:
    """Return the ASGI application that serves the tables behind `door`."""
    # Windows takes these from its registry, where they are often wrong.
    for kind, suffix in _TYPES:
        mimetypes.add_type(kind, suffix)
    files = StaticFiles(directory=PAGE_FOLDER)
    app = Starlette(
        routes=[
            *table_routes(guard),
            *review_routes(guard.service.reviews),
            WebSocketRoute(
                "/api/tables/{code}/live", partial(serve_socket, guard)
            ),
            # The file server fails an assertion if a socket reaches it.
            WebSocketRoute("/{anything:path}", WebSocketClose()),
            Route("/healthz", _health),
            Route("/", _page),
            Mount("/static", GZipMiddleware(files)),
        ],
        exception_handlers=dict.fromkeys(REFUSALS, refuse),
        lifespan=lambda _: guard.service.running(),
    )
    app.router.redirect_slashes = False
    return guard.guarding(app)


async def _health(_: Request) -> Response:
    return JSONResponse({"status": "ok"})


async def _page(_: Request) -> Response:
    return FileResponse(PAGE_FOLDER / "index.html", media_type="text/html")
