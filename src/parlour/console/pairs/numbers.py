"""Reading whole numbers, however many digits they have."""

from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.pairs.deal import COURSE_MODULUS

# Far past any limit of the game, and far short of what `int` refuses.
_MOST_DIGITS = 100
# A multiple of the course's modulus, so reducing never changes its deal.
_SEED_MODULUS = COURSE_MODULUS * 10**_MOST_DIGITS


def _is_number(text: str) -> bool:
    """Tell digits from anything else.

    :param text: what was typed.
    :return: whether it is one or more of 0 to 9.
    """
    return text.isascii() and text.isdigit()


def read_number(text: str) -> int:
    """Read a count or a coordinate.

    :param text: what was typed.
    :return: the number, cut short if it is absurdly large; BadInput is
        raised for anything but digits.
    """
    if not _is_number(text):
        raise BadInput(f"{quote(text)} is not a whole number above 0.")
    return int(text.lstrip("0")[:_MOST_DIGITS] or "0")


def read_seed(text: str) -> int:
    """Read a seed of any length.

    :param text: what was typed.
    :return: the seed, or 0 for anything but digits.
    """
    seed = 0
    if _is_number(text):
        for start in range(0, len(text), _MOST_DIGITS):
            digits = text[start : start + _MOST_DIGITS]
            seed = (seed * 10 ** len(digits) + int(digits)) % _SEED_MODULUS
    return seed
