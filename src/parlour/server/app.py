"""The web application: the API, the socket and the page, behind the guard."""

from http import HTTPStatus

from fastapi import FastAPI
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Lifespan
from starlette.websockets import WebSocketClose

from parlour import __version__
from parlour.core.files import PAGE_FOLDER
from parlour.core.protocols import Json
from parlour.server.api import (
    absences,
    alerts,
    device,
    health,
    lessons,
    membership,
    messages,
    moves,
    opponents,
    players,
    puzzles,
    reviews,
    seats,
    socket,
    tables,
)
from parlour.server.api.gate import Gate
from parlour.server.api.pairs import (
    assignments,
    classes,
    deck_files,
    decks,
    pupils,
)
from parlour.server.api.qwirkle import positions, sheet_turns, sheets
from parlour.server.errors import REFUSALS, documented, refuse
from parlour.server.guard import Guard
from parlour.server.page_files import TOP_PATHS, PageFiles, read_edition
from parlour.services.wiring import Services

_DESCRIPTION = (
    "Tables of Pairs and Qwirkle, players, reviews, puzzles, decks, classes, "
    "score sheets and positions. The manual's page on HTTP explains them, and "
    "the sockets at /api/tables/{code}/live and /api/sheets/{code}/live, which "
    "send each state and Pulse."
)


def build_app(services: Services, guard: Guard) -> ASGIApp:
    """Return the ASGI application that serves `services` behind `guard`."""
    app = build_api(lambda _: services.running())
    connect(app, services, guard)
    edition = read_edition(PAGE_FOLDER)
    page = PageFiles(edition)
    # Most requests are for files, so those are tried before any route.
    app.routes.insert(0, Route("/static/{path:path}", page.send_static))
    app.routes.append(WebSocketRoute("/{anything:path}", WebSocketClose()))
    for path in TOP_PATHS:
        app.add_route(path, page.send_top, include_in_schema=False)
    if services.membership.is_private:
        app.add_middleware(Gate, routes=app.routes)
    # Written now, it cannot hold up the tables when it is first asked for.
    app.openapi()
    return guard.protect(app, edition.version)


def connect(api: FastAPI, services: Services, guard: Guard) -> None:
    """Give an API the services and the guard that its routes ask."""
    api.state.services = services
    api.state.guard = guard


def openapi() -> Json:
    """Return what the server gives at /openapi.json."""
    return build_api().openapi()


def build_api(lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """Return the API alone, with no services yet, no guard and no page."""
    app = FastAPI(
        title="Parlour",
        version=__version__,
        description=_DESCRIPTION,
        lifespan=lifespan,
        # The guard can refuse any request in these ways.
        responses=documented(
            HTTPStatus.BAD_REQUEST,
            HTTPStatus.FORBIDDEN,
            HTTPStatus.TOO_MANY_REQUESTS,
        ),
        exception_handlers=dict.fromkeys(REFUSALS, refuse),
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        # FastAPI's own pages load scripts from other sites.
        docs_url=None,
        redoc_url=None,
        # Requests hold tokens and hands, so no exporter may see them.
        telemetry={
            "tracing": False,
            "metrics": False,
            "logs": False,
            "auto_configure": False,
        },
    )
    # Routes are tried in order, so the busiest come first.
    busiest = moves, tables, seats, players, device, reviews, socket
    others = lessons, puzzles, sheets, sheet_turns, positions, deck_files, decks
    for_classes = pupils, classes, assignments
    for_slow_games = alerts, messages, absences, opponents
    for resource in busiest + for_slow_games + others + for_classes:
        app.include_router(resource.router)
    app.include_router(membership.router)
    app.include_router(health.router)
    return app
