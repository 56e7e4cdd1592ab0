"""Helpers for text that came from users or is shown to them."""

import string
import unicodedata
from collections.abc import Callable, Mapping
from typing import TypeVar

from parlour.core.errors import BadInput
from parlour.core.words import Listed, Message

T = TypeVar("T")
# Says that a quoted name is none of the choices.
Unknown = Callable[[str, Listed], Message]
_QUOTE_LENGTH = 32
_CONTROL_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
# These reorder the text around them, and so can disguise it.
_DIRECTION_OVERRIDES = frozenset(
    map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
)


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in _CONTROL_CATEGORIES
        or character in _DIRECTION_OVERRIDES
    )


def is_printable(text: str) -> bool:
    """Say whether a terminal would only show `text`, and not obey it."""
    return text.isprintable() or not any(map(_is_control, text))


def printable(text: str) -> str:
    """Return `text` with its control characters spelt out as escapes."""
    return "".join(ascii(c)[1:-1] if _is_control(c) else c for c in text)


def quote(text: str) -> str:
    """Return `text` in quotes, short and safe enough for a message."""
    more = "..." if len(text) > _QUOTE_LENGTH else ""
    return f"'{printable(text[:_QUOTE_LENGTH])}{more}'"


def percent(chance: float) -> str:
    """Return '42%'; only a certainty is ever '0%' or '100%'."""
    rounded = f"{chance:.0%}"
    if chance in (0, 1):
        return rounded
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded)


def letters(index: int) -> str:
    """Return A for 0, Z for 25, then AA, AB and so on."""
    alphabet = string.ascii_uppercase
    before, last = divmod(index, len(alphabet))
    return (letters(before - 1) if before else "") + alphabet[last]


def lookup(options: Mapping[str, T], name: str, unknown: Unknown) -> T:
    """Return the option called `name`, or raise an error that lists them."""
    if not isinstance(name, str) or name not in options:
        raise BadInput(unknown(quote(str(name)), Listed(options, "or")))
    return options[name]


def no_game(name: str, choices: Listed) -> Message:
    """Say, for `lookup`, that a name is not a game's."""
    return Message(
        "There is no game called {name}; choose {choices}.",
        name=name,
        choices=choices,
    )


def no_rule_set(name: str, choices: Listed) -> Message:
    """Say, for `lookup`, that a name is not a rule set's."""
    return Message(
        "There is no rule set called {name}; choose {choices}.",
        name=name,
        choices=choices,
    )
