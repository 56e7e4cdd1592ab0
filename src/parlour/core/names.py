"""How a name looks to a reader, whatever characters spell it.

Only new names are held to this. Saved games keep the names that they have.
"""

import functools
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

# Unicode's Default_Ignorable_Code_Point, which `unicodedata` does not give. It
# includes the room that is kept for more. Last comes the empty Braille cell,
# which is a symbol to Unicode, but draws nothing.
_UNDRAWN = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff\u2800]"
)
# Letters, numbers, punctuation and symbols.
_DRAWN_CATEGORIES = ("L", "N", "P", "S")
_UNASSIGNED = "Cn"
# Where Unicode adds characters: its first four planes, less the noncharacters.
_MAY_BE_ASSIGNED = re.compile(
    "[\0-\ufdcf\ufdf0-\ufffd\U00010000-\U0001fffd\U00020000-\U0002fffd"
    "\U00030000-\U0003fffd]"
)
# Which case a name was put in, and its shape there.
_Look = tuple[int, str]


def is_visible(text: str) -> bool:
    """Say whether any of `text` would show on a screen."""
    return any(map(_is_drawn, _UNDRAWN.sub("", text)))


def look_alike(one: str, other: str) -> bool:
    """Say whether a reader could take two names for the same, in any case."""
    return bool(_looks(one) & _looks(other))


def numbered(names: Sequence[str], longest: int) -> list[str]:
    """Return `names`, with a number after each that is like an earlier one.

    A name is cut if its number would make it over `longest` characters.
    """
    given = {look for name in names for look in _looks(name)}
    taken: set[_Look] = set()
    # Each name's count goes on from where it was, so a long list is quick.
    numbers = defaultdict[_Look, Iterator[int]](lambda: itertools.count(2))
    distinct = []
    for name in names:
        shown, looks = name, _looks(name)
        if looks & taken:
            for number in numbers[min(looks & taken)]:
                ending = f" {number}"
                shown = name[: longest - len(ending)].rstrip() + ending
                looks = _looks(shown)
                if not (looks & taken or looks & given):
                    break
        taken |= looks
        distinct.append(shown)
    return distinct


def _is_drawn(character: str) -> bool:
    category = unicodedata.category(character)
    if category == _UNASSIGNED:
        # A phone has letters and emoji that are newer than this Python, and
        # shows a box for a character that it lacks too.
        return bool(_MAY_BE_ASSIGNED.match(character))
    return category.startswith(_DRAWN_CATEGORIES)


def _looks(name: str) -> set[_Look]:
    """Return a name's shapes: as it is written, and in each case.

    Case cannot be dropped once shapes are merged, since `I` has the shape of
    `l`, and Ian would then be Lan.
    """
    drawn = unicodedata.normalize("NFKD", _UNDRAWN.sub("", name))
    plain, twins = " ".join(drawn.split()), _twins()
    # One character's twin can be several, which have twins of their own.
    return {
        (case, text.translate(twins).translate(twins))
        for case, text in enumerate([plain, plain.casefold(), plain.upper()])
    }


@functools.cache
def _twins() -> Mapping[int, str]:
    """Map all the characters of one shape to one text, in ASCII if it can."""
    # Imported late, since it reads a large file.
    from confusable_homoglyphs import confusables

    # Unicode lists each shape's characters under one of them, and each of the
    # others has only that one. So the longest lists must be written last.
    groups = (
        [_UNDRAWN.sub("", each) for each in (key, *(t["c"] for t in listed))]
        for key, listed in confusables.confusables_data.items()
    )
    twins: dict[int, str] = {}
    for group in sorted(groups, key=len):
        twin = min(
            group, key=lambda text: (not text.isascii(), len(text), text)
        )
        twins |= {ord(each): twin for each in group if len(each) == 1}
    return MappingProxyType(twins)
