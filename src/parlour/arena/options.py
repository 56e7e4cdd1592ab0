"""An entrant's options, as in `expert:rollouts=500,name=quick`."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from parlour.core.errors import BadInput
from parlour.core.seats import check_name
from parlour.core.text import quote
from parlour.core.words import Listed

# The options that say how long a built-in bot thinks.
BUDGETS = ("think_ms", "rollouts")
# A comma parts two options only if a key follows, so a file's name may hold
# others. Where a key does follow, a doubled comma is one that belongs to it.
_OPTION = re.compile(r"(?:,,|,(?!\s*[\w-]+\s*=)|[^,])+")


def read_options(text: str, own: Sequence[str]) -> dict[str, Any]:
    """Return the options in `text`, by keyword, or raise BadInput.

    `own` lists the options that only this game has.
    """
    known = (*BUDGETS, *own, "name")
    options: dict[str, Any] = {}
    for written, value in split_options(text):
        key = written.replace("-", "_")
        if key not in known:
            choices = Listed((each.replace("_", "-") for each in known), "or")
            raise BadInput(
                f"There is no option {quote(written)}; choose {choices}."
            )
        if key in options:
            raise BadInput(f"The option {quote(written)} is given twice.")
        if not value:
            raise BadInput(f"Give the option a value, as {written}=VALUE.")
        options[key] = _read_value(key, value)
    return options


def split_options(text: str) -> Iterator[tuple[str, str]]:
    """Yield each option's key as it is written, and its value."""
    for option in _OPTION.findall(text):
        key, _, value = (part.strip() for part in option.partition("="))
        yield key, value.replace(",,", ",")


def _read_value(key: str, value: str) -> Any:
    if key == "name":
        return check_name(value)
    if key not in BUDGETS:
        # A shell leaves a tilde alone in the middle of a word.
        return os.path.expanduser(value)  # noqa: PTH111
    is_whole = key == "rollouts"
    try:
        return int(value) if is_whole else float(value)
    except ValueError:
        kind = "whole number" if is_whole else "number"
        raise BadInput(f"{quote(value)} is not a {kind}.") from None
