"""What Pydantic finds wrong with a request, as a message for people."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from parlour.core import fields
from parlour.core.errors import Explained
from parlour.core.text import quote
from parlour.core.words import Listed, Message

# What a field should have been, by Pydantic's type of error.
_KINDS: Mapping[str, type] = MappingProxyType(
    {
        "int_type": int,
        "int_parsing": int,
        "greater_than_equal": int,
        "bool_type": bool,
        "bool_parsing": bool,
        "string_type": str,
        "list_type": list,
        "model_type": dict,
        "model_attributes_type": dict,
    }
)


def first_fault(errors: Sequence[Mapping[str, Any]], data: object) -> Message:
    """Return the message for the first thing that is wrong with `data`.

    Each choice of a union has its own error, and the choice that was meant is
    the one that got furthest into the value.
    """
    placed = [{**error, "loc": _place(error, data)} for error in errors]
    first = placed[0]["loc"]
    within = (each for each in placed if each["loc"][: len(first)] == first)
    return sentence(max(within, key=lambda each: len(each["loc"])))


def _place(error: Mapping[str, Any], data: Any) -> list[str | int]:
    """Return an error's place, less Pydantic's labels for a union's choices."""
    place = []
    for part in error["loc"]:
        is_key = isinstance(data, dict) and part in data
        if is_key or (isinstance(data, list) and isinstance(part, int)):
            place.append(part)
            data = data[part]
    return [*place, error["loc"][-1]] if error["type"] == "missing" else place


def sentence(error: Mapping[str, Any]) -> Message:
    """Return the message for one item of a validation error's `errors()`."""
    # A fault in the whole of a body has no place.
    place, context = ("body", *error["loc"]), error.get("ctx", {})
    names = [part for part in place if isinstance(part, str)]
    field = names[-1]
    name = quote(field)
    match error["type"]:
        case "value_error" if isinstance(context["error"], Explained):
            # One of our own validators raised it.
            return context["error"].message
        case "missing":
            return fields.missing(field)
        case fault if fault in _KINDS and isinstance(place[-1], int):
            # In a list of lists, this names the inner list: `pairs[0]`.
            outer = place[len(place) - place[::-1].index(field) : -1]
            field += "".join(f"[{index}]" for index in outer)
            return fields.wrong_item(field, _KINDS[fault])
        case fault if fault in _KINDS:
            return fields.wrong_field(field, _KINDS[fault])
        case "extra_forbidden" if "options" in names[:-1]:
            return Message(
                "The field {name} is no option of this game.", name=name
            )
        case "extra_forbidden":
            return Message("This request takes no field {name}.", name=name)
        case "too_long" | "less_than_equal":
            most = context.get("max_length") or context["le"]
            return Message(
                "The limit on {name} is {most:,}.", name=name, most=most
            )
        case "literal_error":
            # Pydantic gives the choices only as English: "'a', 'b' or 'c'".
            choices = Listed(re.split(", | or ", context["expected"]), "or")
            return Message(
                "The field {name} must be {choices}.",
                name=name,
                choices=choices,
            )
        case "string_unicode":
            return Message("The field {name} must be valid Unicode.", name=name)
    return Message("The field {name} cannot be used.", name=name)
