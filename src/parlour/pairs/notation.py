"""The Pairs move, and its text: `flip 3` or `flip 3 7`."""

import re
from dataclasses import dataclass

from parlour.core.errors import IllegalMove
from parlour.core.text import quote

_FLIP = re.compile(
    r"flip\s+(-?[0-9]{1,9})(?:\s+(-?[0-9]{1,9}))?", re.IGNORECASE | re.ASCII
)


@dataclass(frozen=True, slots=True)
class Flip:
    """Turns up the cards with these numbers, counted from 0 row by row."""

    cards: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(["flip", *map(str, self.cards)])


def parse_move(move: object) -> Flip:
    """Read a move.

    :param move: a Flip, or its notation.
    :return: the Flip; IllegalMove is raised for anything else.
    """
    text = str(move).strip()
    if not (match := _FLIP.fullmatch(text)):
        raise IllegalMove(
            "bad_notation",
            "{text} is not a move; write 'flip 3' or 'flip 3 7'.",
            text=quote(text),
        )
    return Flip(tuple(int(card) for card in match.groups() if card))
