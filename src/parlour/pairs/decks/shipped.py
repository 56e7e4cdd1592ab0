"""The decks that come with Parlour, for children."""

import string
from types import MappingProxyType

from parlour.core.words import Message
from parlour.pairs.decks.deck import DRAWING, Deck, Picture

_UP_TO_TEN = range(1, 11)
_TIMES = "\N{MULTIPLICATION SIGN}"
# The names of the page's own pictures.
_DRAWINGS = (
    "apple, sun, fish, tree, house, moon, boat, cat, flower, umbrella, car, "
    "key, balloon, mushroom, rocket, ice cream, crown, ladybird, cherries, "
    "cloud, owl, heart, duck, rainbow"
)
_ENGLISH = ("en", "en")

# The titles are for readers. A shipped deck is known by its key alone.
TITLES = MappingProxyType(
    {
        "sums": Message("Sums to 20"),
        "times-tables": Message("Times tables"),
        "letters": Message("Capital and small letters"),
        "first-words": Message("Pictures and their words"),
    }
)
SHIPPED = MappingProxyType(
    {
        "sums": Deck(
            str(TITLES["sums"]),
            tuple(
                (f"{a} + {b}", str(a + b))
                for a in _UP_TO_TEN
                for b in _UP_TO_TEN
            ),
        ),
        "times-tables": Deck(
            str(TITLES["times-tables"]),
            tuple(
                (f"{a} {_TIMES} {b}", str(a * b))
                for a in _UP_TO_TEN[1:]
                for b in _UP_TO_TEN[1:]
            ),
        ),
        "letters": Deck(
            str(TITLES["letters"]),
            tuple((c.upper(), c) for c in string.ascii_lowercase),
            _ENGLISH,
        ),
        "first-words": Deck(
            str(TITLES["first-words"]),
            tuple(
                (Picture(DRAWING + name, name), name)
                for name in _DRAWINGS.split(", ")
            ),
            _ENGLISH,
        ),
    }
)
