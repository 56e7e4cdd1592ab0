"""What Pydantic finds wrong with a request, as a sentence for people."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from parlour.core.text import quote

_WHOLE = "must be a whole number from 0 up"
_OBJECT = "must be an object"
_FLAG = "must be true or false"
# By Pydantic's type of error.
_FAULTS = MappingProxyType(
    {
        "missing": "is missing",
        "int_type": _WHOLE,
        "int_parsing": _WHOLE,
        "greater_than_equal": _WHOLE,
        "bool_type": _FLAG,
        "bool_parsing": _FLAG,
        "string_type": "must be text",
        "string_unicode": "must be valid Unicode",
        "list_type": "must be a list",
        "model_type": _OBJECT,
        "model_attributes_type": _OBJECT,
    }
)


def sentence(error: Mapping[str, Any]) -> str:
    """Return one item of a validation error's `errors()` in words."""
    place, context = error["loc"], error.get("ctx", {})
    names = [part for part in place if isinstance(part, str)]
    name = names[-1] if names else "body"
    match error["type"]:
        case "value_error":
            # One of our own validators has worded it.
            return str(context["error"])
        case "extra_forbidden" if "options" in names[:-1]:
            return f"The field {quote(name)} is no option of this game."
        case "extra_forbidden":
            return f"This request takes no field {quote(name)}."
        case "too_long":
            return f"The limit is {context['max_length']:,} {name}."
        case "less_than_equal":
            return f"The limit on {quote(name)} is {context['le']:,}."
    is_item = bool(place) and isinstance(place[-1], int)
    subject = "Each item of" if is_item else "The field"
    fault = _FAULTS.get(error["type"], "cannot be used")
    return f"{subject} {quote(name)} {fault}."
