"""Seating computers beside the people at a console."""

from collections.abc import Sequence

from parlour.core.errors import BadInput
from parlour.core.seats import distinct_name
from parlour.core.text import counted


def with_computers(people: Sequence[str], levels: Sequence[str]) -> list[str]:
    """Return the people's names, then a name of its own for each computer."""
    names = list(people)
    for level in levels:
        names.append(distinct_name(level.title(), names))
    return names


def check_fit(computers: int, seats: int) -> None:
    """Raise BadInput unless there is a seat for each computer."""
    if computers > seats:
        raise BadInput(
            f"{computers} computers do not fit {counted(seats, 'seat')}."
        )
