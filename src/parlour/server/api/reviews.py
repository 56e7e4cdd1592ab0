"""The HTTP calls under /api/reviews."""

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from parlour.core.fields import items
from parlour.server.guard import read_body, read_bytes
from parlour.services import limits
from parlour.services.reviews.service import ReviewService


def review_routes(reviews: ReviewService) -> list[Route]:
    """Return the routes that upload, show and retry reviewed games."""

    async def upload(request: Request) -> Response:
        content = await read_bytes(request, limits.MAX_UPLOAD_BYTES, "a file")
        return JSONResponse({"id": await reviews.of_file(content)})

    async def show(request: Request) -> Response:
        return JSONResponse(await reviews.show(request.path_params["name"]))

    async def guide(request: Request) -> Response:
        found = await reviews.guide(**request.path_params)
        return JSONResponse({"guide": found})

    async def attempt(request: Request) -> Response:
        moves = items(await read_body(request), "moves", str)
        answer = await reviews.attempt(**request.path_params, moves=moves)
        return JSONResponse(answer)

    turn = "/api/reviews/{name}/turns/{number}"
    return [
        Route("/api/reviews", upload, methods=["POST"]),
        Route(
            "/api/reviews/{name}", show, middleware=[Middleware(GZipMiddleware)]
        ),
        Route(f"{turn}/guide", guide),
        Route(f"{turn}/try", attempt, methods=["POST"]),
    ]
