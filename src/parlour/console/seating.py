"""Seating people and computers at a console, under names of their own."""

from collections.abc import Sequence

from parlour.console.screen import Screen
from parlour.core.errors import BadInput
from parlour.core.seats import distinct_name
from parlour.core.spec import NUMBERED_LEVELS
from parlour.core.text import counted


def check_visible(screen: Screen, name: str) -> None:
    """Raise BadInput for a name typed at a terminal that shows as nothing."""
    if not screen.is_interactive:
        return
    # Imported late, since a piped game starts sooner without it.
    from parlour.core.names import is_visible

    if not is_visible(name):
        raise BadInput("A name needs a character that can be seen.")


def with_computers(people: Sequence[str], levels: Sequence[str]) -> list[str]:
    """Return the people's names, then a name of its own for each computer."""
    names = list(people)
    for level in levels:
        if level in NUMBERED_LEVELS:
            names.append(_numbered_name(level, names))
        else:
            names.append(distinct_name(level.title(), names))
    return names


def _numbered_name(level: str, taken: Sequence[str]) -> str:
    # A second number needs brackets: 'Level 1 2' would read as level 12.
    name = f"Level {level}"
    copies = sum(each.partition(" (")[0] == name for each in taken)
    return f"{name} ({copies + 1})" if copies else name


def check_fit(computers: int, seats: int) -> None:
    """Raise BadInput unless there is a seat for each computer."""
    if computers > seats:
        raise BadInput(
            f"{computers} computers do not fit {counted(seats, 'seat')}."
        )
