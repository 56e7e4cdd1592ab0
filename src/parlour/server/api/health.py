"""`/healthz`, which tells a monitor whether the server can keep a move."""

from http import HTTPStatus
from typing import Literal

from fastapi import APIRouter, Request

from parlour.core.schema import Model
from parlour.server.api.access import services_of
from parlour.server.errors import documented

router = APIRouter()


class Health(Model):
    """That the server is answering, and that its store works."""

    status: Literal["ok"]


@router.get("/healthz", responses=documented(HTTPStatus.SERVICE_UNAVAILABLE))
async def check_health(request: Request) -> Health:
    """Say that the server works, or answer 503 while its store fails."""
    await services_of(request).health.check()
    return Health(status="ok")
