"""The routes that only the site has: saving everything, and opening it."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from parlour.browser import everything
from parlour.server.api.access import services_of
from parlour.server.api.bodies import read_bytes

router = APIRouter(prefix="/api/everything")


@router.get("/contents")
async def get_contents(request: Request) -> Response:
    """Say what this device holds."""
    found = await services_of(request).writer.call(everything.contents)
    return JSONResponse(found._asdict())


@router.post("/save")
async def save_everything(request: Request) -> Response:
    """Return the file. The body is the page's values, as JSON."""
    values = (await request.body()).decode()
    file = await services_of(request).writer.call(everything.pack, values)
    return Response(file, media_type="application/octet-stream")


@router.post("/check")
async def check_file(request: Request) -> Response:
    """Say what the file in the body holds, and give the page's values."""
    file = await read_bytes(request, everything.MAX_BYTES)
    found, values = everything.look_into(file)
    return JSONResponse({"contents": found._asdict(), "values": values})


@router.post("/open")
async def open_file(request: Request) -> None:
    """Put the file in the store's place. The app must then start again."""
    file = await read_bytes(request, everything.MAX_BYTES)
    await services_of(request).writer.call(everything.replace, file)
