"""Checked reading of JSON that came from outside."""

import json
from typing import Any, TypeVar

from parlour.core.errors import BadInput
from parlour.core.protocols import Json

T = TypeVar("T")
# The largest whole number that every JSON reader holds exactly.
MAX_NUMBER = 2**53 - 1
_KINDS = (
    (bool, "true or false"),
    (int, "a whole number from 0 up"),
    (str, "text"),
    (list, "a list"),
    (dict, "an object"),
)
_REQUIRED: Any = object()


def parse_object(text: str) -> Json:
    """Return the JSON object in `text`, or raise BadInput."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"The JSON is broken at line {error.lineno}, "
            f"column {error.colno}: {error.msg}."
        ) from None
    except (ValueError, RecursionError):
        raise BadInput("The JSON is too deep, or a number too long.") from None
    return checked(data, dict, "The JSON")


def checked(value: object, kind: type[T], what: str) -> T:
    """Return `value` if it is exactly a `kind`; numbers count from 0."""
    if isinstance(value, float) and value.is_integer():
        # Some languages write every number with a point.
        value = int(value)
    out_of_range = isinstance(value, int) and not 0 <= value <= MAX_NUMBER
    if type(value) is not kind or out_of_range:
        raise BadInput(f"{what} must be {dict(_KINDS)[kind]}.")
    return value


def field(data: Json, name: str, kind: type[T], default: T = _REQUIRED) -> T:
    """Return the field `name`, which must be a `kind`."""
    if data.get(name) is not None:
        return checked(data[name], kind, f"The field '{name}'")
    if default is _REQUIRED:
        raise BadInput(f"The field '{name}' is missing.")
    return default


def items(data: Json, name: str, kind: type[T]) -> list[T]:
    """Return the field `name`, which must be a list of `kind`."""
    what = f"Each item of '{name}'"
    return [checked(item, kind, what) for item in field(data, name, list)]
