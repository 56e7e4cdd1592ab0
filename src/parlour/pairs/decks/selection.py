"""Some of a deck's rows, which stay the same pairs when the deck changes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from parlour.pairs.decks.choices import THOUSANDS, parse_rows
from parlour.pairs.decks.deck import Deck


def rows_in(deck: Deck, rows: str) -> list[int]:
    """List the chosen rows that a deck has.

    :param deck: the deck.
    :param rows: such as "1-20,25", counted from 1; or empty for none.
    :return: their numbers; BadInput is raised if `rows` cannot be read.
    """
    end = len(deck.pairs) + 1
    spans = parse_rows(rows or None) or ()
    return [n for span in spans for n in range(span.start, min(span.stop, end))]


def select(deck: Deck, rows: str | None) -> Deck:
    """Take some rows of a deck.

    :param deck: the deck.
    :param rows: as `rows_in` takes them; None for all.
    :return: a deck of those rows, which may be empty.
    """
    if rows is None:
        return deck
    pairs = tuple(deck.pairs[number - 1] for number in rows_in(deck, rows))
    return replace(deck, pairs=pairs)


def write_rows(numbers: Iterable[int]) -> str:
    """Spell a choice of rows.

    :param numbers: the rows, in any order.
    :return: such as "1-20,25", or "1-20, 125" where a bare comma could be
        taken to mark thousands.
    """
    ordered = enumerate(sorted(set(numbers)))
    parts = []
    for _, run in groupby(ordered, lambda each: each[1] - each[0]):
        first, *others = (number for _, number in run)
        parts.append(f"{first}-{others[-1]}" if others else str(first))
    text = ",".join(parts)
    return ", ".join(parts) if THOUSANDS.search(text) else text


def follow(old: Deck, new: Deck, chosen: Mapping[str, str]) -> dict[str, str]:
    """Find chosen rows again in a deck that was changed.

    :param old: the deck that the rows were chosen from.
    :param new: the deck as it is now.
    :param chosen: some choices of rows, each under a name.
    :return: each choice's rows in `new`, less those that were deleted.
    """
    moves = _moves(old, new)
    return {
        name: write_rows(moves[n] for n in rows_in(old, rows) if n in moves)
        for name, rows in chosen.items()
    }


def _moves(old: Deck, new: Deck) -> dict[int, int]:
    """Say where each row went.

    :param old: a deck.
    :param new: that deck after a change.
    :return: for each old row that is left, its number now. A row that was
        corrected is known by the side that it kept, or else by its place
        after the row before it.
    """
    lost = dict(enumerate(old.pairs, 1))
    unclaimed = dict(enumerate(new.pairs, 1))
    moves: dict[int, int] = {}
    for sides in (itemgetter(0, 1), itemgetter(0), itemgetter(1)):
        places: dict[object, list[int]] = {}
        for number in reversed(unclaimed):
            places.setdefault(sides(unclaimed[number]), []).append(number)
        for number, pair in list(lost.items()):
            if free := places.get(sides(pair)):
                moves[number] = free.pop()
                del lost[number], unclaimed[moves[number]]
    for number in lost:
        place = 1 if number == 1 else moves.get(number - 1, -1) + 1
        if unclaimed.pop(place, None):
            moves[number] = place
    return moves
