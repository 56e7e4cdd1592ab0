"""How a name looks to a reader, whatever characters spell it.

Only new names are held to this. Saved games keep the names that they have.
"""

import unicodedata

import regex
from confusable_homoglyphs import confusables

# The empty Braille cell is a symbol to Unicode, but it draws nothing.
_UNDRAWN = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]"
)
_DRAWN = regex.compile(r"[\p{Letter}\p{Number}\p{Punctuation}\p{Symbol}]")


def is_visible(text: str) -> bool:
    """Say whether any of `text` would show on a screen."""
    return bool(_DRAWN.search(_UNDRAWN.sub("", text)))


def look_alike(one: str, other: str) -> bool:
    """Say whether a reader could take two names for the same, in any case."""
    one, other = _plain(one), _plain(other)
    return (
        one.casefold() == other.casefold()
        or _as_ascii(one).casefold() == _as_ascii(other).casefold()
    )


def _plain(name: str) -> str:
    drawn = unicodedata.normalize("NFKC", _UNDRAWN.sub("", name))
    return " ".join(drawn.split())


def _as_ascii(name: str) -> str:
    """Swap each character for an ASCII one of the same shape, if any."""
    return "".join(c if c.isascii() else _ascii_twin(c) for c in name)


def _ascii_twin(character: str) -> str:
    found = confusables.is_confusable(character) or []
    twins = (twin["c"] for each in found for twin in each["homoglyphs"])
    return next((twin for twin in twins if twin.isascii()), character)
