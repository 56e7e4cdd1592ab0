"""Reading requests' bodies: within limits, and as JSON whatever their label."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Iterator
from difflib import get_close_matches
from http import HTTPMethod, HTTPStatus
from typing import Annotated, Any, TypeVar, get_args

from fastapi import APIRouter, Body, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    GetPydanticSchema,
    StrictStr,
    ValidationError,
)
from pydantic_core import CoreSchema, core_schema
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect

from parlour.core.errors import BadInput
from parlour.core.fields import parse_object
from parlour.core.names import is_visible
from parlour.core.protocols import Json
from parlour.core.text import Unknown, is_printable, lookup, quote
from parlour.core.words import Message, Plural, Sentences
from parlour.server import limits
from parlour.server.errors import HttpRefusal, documented
from parlour.server.validation import first_fault, sentence
from parlour.services.limits import MAX_NAME

M = TypeVar("M", bound=BaseModel)
_BODY_REFUSALS = documented(
    HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.REQUEST_ENTITY_TOO_LARGE
)


async def read_bytes(
    request: Request, most: int, expected: Message | None = None
) -> bytes:
    """Return a request's body, or refuse it as too slow or too large.

    A file that is too large is often the wrong kind of file, and is refused
    unread. So that refusal begins by saying what was `expected`.
    """
    check_declared_size(request, most, expected)
    body = bytearray()
    now = asyncio.get_running_loop().time
    deadline = now() + limits.PATIENCE_SECONDS
    try:
        async with asyncio.timeout_at(deadline) as timeout:
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body), most, expected)
                # Bytes earn time, but a quick start earns no long pause.
                deadline = min(
                    deadline + len(chunk) / limits.SLOWEST_BYTES_A_SECOND,
                    now() + limits.PATIENCE_SECONDS,
                )
                timeout.reschedule(deadline)
    except (TimeoutError, ClientDisconnect):
        raise HttpRefusal(
            HTTPStatus.REQUEST_TIMEOUT,
            "too_slow",
            Message(
                "That took too long to send: it stopped for {seconds} s, or "
                "came at under {pace:,} bytes a second.",
                seconds=limits.PATIENCE_SECONDS,
                pace=limits.SLOWEST_BYTES_A_SECOND,
            ),
        ) from None
    return bytes(body)


def check_declared_size(
    request: Request, most: int, expected: Message | None
) -> None:
    """Refuse a request whose head says that its body is too large."""
    # Unlike int, float takes any number of digits.
    declared = float(request.headers.get("content-length", 0))
    _check_size(declared, most, expected)


def _check_size(size: float, most: int, expected: Message | None) -> None:
    if size <= most:
        return
    why: Message = Plural(
        "That is too large to send: the limit is {count:,} byte.",
        "That is too large to send: the limit is {count:,} bytes.",
        count=most,
    )
    if expected is not None:
        limit = Plural(
            "Your file is over the limit of {count:,} byte.",
            "Your file is over the limit of {count:,} bytes.",
            count=most,
        )
        why = Sentences(expected, limit)
    raise HttpRefusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", why)


class _LimitedRequest(Request):
    def __init__(self, request: Request, most: int, needs_body: bool) -> None:
        super().__init__(request.scope, request.receive)
        self._most = most
        self._needs_body = needs_body

    async def body(self) -> bytes:
        content = await read_bytes(self, self._most)
        # FastAPI takes no bytes for a missing field, but they are bad JSON.
        return b" " if self._needs_body and not content else content


class BodyRoute(APIRoute):
    """A route whose body reaches its model as bytes, for FromJson to parse.

    FastAPI would parse only what is labelled as JSON, and would do so before
    the table's code and the token had been checked. It would also ignore a
    misspelled query parameter.
    """

    most_bytes = limits.MAX_BODY_BYTES

    def __init__(
        self, path: str, endpoint: Callable[..., Any], **options: Any
    ) -> None:
        hints = endpoint.__annotations__.values()
        marks = (mark for hint in hints for mark in get_args(hint))
        takes_json = any(mark in (_FROM_BYTES, _AS_BYTES) for mark in marks)
        takes_file = "requestBody" in (options["openapi_extra"] or {})
        if takes_json or takes_file:
            options["responses"] = options["responses"] | _BODY_REFUSALS
        super().__init__(path, endpoint, **options)

    def get_route_handler(
        self,
    ) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        """Return FastAPI's own handler, given a request with no label."""
        handler = super().get_route_handler()
        parameters = frozenset(_query_names(self.dependant))

        async def handle(request: Request) -> Response:
            _check_query(request, parameters)
            if self.body_field is not None:
                del MutableHeaders(scope=request.scope)["content-type"]
                needs_body = self.body_field.field_info.is_required()
                request = _LimitedRequest(request, self.most_bytes, needs_body)
            return await handler(request)

        return handle


def api_router(prefix: str, *refusals: HTTPStatus) -> APIRouter:
    """Return a router whose routes refuse bad input, and in these ways too."""
    responses = documented(HTTPStatus.UNPROCESSABLE_ENTITY, *refusals)
    return APIRouter(prefix=prefix, route_class=BodyRoute, responses=responses)


def _query_names(dependant: Dependant) -> Iterator[str]:
    yield from (parameter.alias for parameter in dependant.query_params)
    for dependency in dependant.dependencies:
        yield from _query_names(dependency)


def _check_query(request: Request, parameters: Collection[str]) -> None:
    # Clients add parameters of their own to a GET, to get past a cache.
    is_get = request.method == HTTPMethod.GET
    for name in request.query_params:
        if name in parameters:
            continue
        if not is_get or get_close_matches(name.lower(), parameters):
            raise BadInput(
                "This request takes no query parameter {name}.",
                name=quote(name),
            )


def without_nulls(data: Json) -> Json:
    """Return an object's fields, less the null ones, which count as absent."""
    return {name: value for name, value in data.items() if value is not None}


def read_fields(model: type[M], data: Json) -> M:
    """Return a request as a `model`, which must know each field at any depth.

    An unknown field is refused before any other fault, since a misspelling is
    often why another field is missing.
    """
    try:
        return model.model_validate(data, extra="forbid")
    except ValidationError as faults:
        for fault in faults.errors():
            if fault["type"] == "extra_forbidden":
                raise BadInput(sentence(fault)) from None
    data = without_nulls(data)
    try:
        return model.model_validate(data, extra="forbid")
    except ValidationError as faults:
        raise BadInput(first_fault(faults.errors(), data)) from None


def parse_body(body: bytes) -> Json:
    """Return the JSON object in a body, or refuse the request."""
    try:
        return parse_object(body.decode("utf-8-sig"))
    except UnicodeDecodeError:
        why = Message("The body is not UTF-8.")
    except BadInput as error:
        why = error.message
    raise HttpRefusal(HTTPStatus.BAD_REQUEST, "bad_json", why)


def _from_bytes(model: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    return core_schema.no_info_before_validator_function(
        lambda body: read_fields(model, parse_body(body)), handler(model)
    )


def _as_bytes(model: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    return core_schema.no_info_wrap_validator_function(
        lambda body, _: body, handler(model)
    )


def _closed(schema: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
    """Return a body's JSON Schema, which allows no field that it lacks."""

    def close(part: Json) -> None:
        part = handler.resolve_ref_schema(part)
        if "properties" in part:
            part["additionalProperties"] = False
        for choice in part.get("oneOf", ()):
            close(choice)

    described = handler(schema)
    close(described)
    return described


_FROM_BYTES = GetPydanticSchema(_from_bytes, _closed)
# Marks a model as a route's body: `FromJson[Model]`.
FromJson = Annotated[M, _FROM_BYTES, Body()]
_AS_BYTES = GetPydanticSchema(_as_bytes, _closed)
# As FromJson, for a body that is too long to parse on the event loop. The
# route is given the bytes, and the model only describes them.
Unparsed = Annotated[M, _AS_BYTES, Body()]


def one_of(names: Collection[str], unknown: Unknown) -> tuple[object, ...]:
    """Return the annotations of a text field that holds one of `names`."""
    choices = {name: name for name in names}
    return (
        AfterValidator(lambda name: lookup(choices, name, unknown)),
        Field(json_schema_extra={"enum": [*names]}),
    )


def tidy_name(text: str) -> str:
    """Return a name with single spaces, or raise BadInput if it will not do."""
    name = " ".join(text.split())
    if not name:
        fault = Message("A name cannot be empty.")
    elif len(name) > MAX_NAME:
        fault = Plural(
            "The limit on a name is {count} character.",
            "The limit on a name is {count} characters.",
            count=MAX_NAME,
        )
    elif not is_printable(name):
        fault = Message(
            "The name {name} holds a control character.", name=quote(name)
        )
    elif not is_visible(name):
        fault = Message("A name needs a character that can be seen.")
    else:
        return name
    raise BadInput(fault)


_NAME_FIELD = Field(
    description=f"1 to {MAX_NAME} characters, once its spacing is tidied.",
    json_schema_extra={"minLength": 1},
)
Name = Annotated[StrictStr, AfterValidator(tidy_name), _NAME_FIELD]
