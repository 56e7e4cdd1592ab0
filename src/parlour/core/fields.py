"""Checked reading of JSON that came from outside."""

import json
from typing import Any, TypeVar

from parlour.core.errors import BadInput
from parlour.core.protocols import Json
from parlour.core.words import Message

T = TypeVar("T")
# The largest whole number that every JSON reader holds exactly.
MAX_NUMBER = 2**53 - 1
_REQUIRED: Any = object()


def parse_object(text: str) -> Json:
    """Return the JSON object in `text`, or raise BadInput."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        fault = Message(
            "The JSON is broken at line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
    except (ValueError, RecursionError):
        fault = Message("The JSON is too deep, or a number too long.")
    else:
        if isinstance(data, dict):
            return data
        fault = Message("The JSON must be an object.")
    raise BadInput(fault)


def field(data: Json, name: str, kind: type[T], default: T = _REQUIRED) -> T:
    """Return the field `name`, which must be a `kind`."""
    if data.get(name) is None:
        if default is _REQUIRED:
            raise BadInput(missing(name))
        return default
    value = _exactly(data[name], kind)
    if value is None:
        raise BadInput(wrong_field(name, kind))
    return value


def item(value: object, name: str, kind: type[T]) -> T:
    """Return one item of the field `name`, which must be a `kind`."""
    checked = _exactly(value, kind)
    if checked is None:
        raise BadInput(wrong_item(name, kind))
    return checked


def items(
    data: Json, name: str, kind: type[T], default: list[T] = _REQUIRED
) -> list[T]:
    """Return the field `name`, which must be a list of `kind`."""
    listed = field(data, name, list, default)
    return [item(value, name, kind) for value in listed]


def without_point(value: object) -> object:
    """Return 3 for 3.0, as some languages write every number with a point."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def missing(name: str) -> Message:
    """Say that a field is absent."""
    return Message("The field '{name}' is missing.", name=name)


def wrong_field(name: str, kind: type) -> Message:
    """Say that a field is not a `kind`."""
    return {
        bool: Message("The field '{name}' must be true or false.", name=name),
        int: Message(
            "The field '{name}' must be a whole number from 0 up.", name=name
        ),
        str: Message("The field '{name}' must be text.", name=name),
        list: Message("The field '{name}' must be a list.", name=name),
        dict: Message("The field '{name}' must be an object.", name=name),
    }[kind]


def wrong_item(name: str, kind: type) -> Message:
    """Say that an item of a field is not a `kind`."""
    return {
        bool: Message(
            "Each item of '{name}' must be true or false.", name=name
        ),
        int: Message(
            "Each item of '{name}' must be a whole number from 0 up.", name=name
        ),
        str: Message("Each item of '{name}' must be text.", name=name),
        list: Message("Each item of '{name}' must be a list.", name=name),
        dict: Message("Each item of '{name}' must be an object.", name=name),
    }[kind]


def _exactly(value: object, kind: type[T]) -> T | None:
    """Return `value` if it is exactly a `kind`; numbers count from 0."""
    value = without_point(value)
    if isinstance(value, int) and not 0 <= value <= MAX_NUMBER:
        return None
    return value if type(value) is kind else None
