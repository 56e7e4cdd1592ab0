"""Seating people and computers at a console, under names of their own."""

from collections.abc import Callable, Iterable, Sequence

from parlour.console.screen import Screen
from parlour.core.errors import BadInput
from parlour.core.seats import distinct_name
from parlour.core.words import Plural

_WHO = "Who is playing? Type names, with spaces between: "
_WHO_HELP = (
    "Type one word for each person, in the order of play. Leave out computers.",
    "Once the game starts, 'help' gives the rules. 'quit' leaves.",
)


def check_visible(screen: Screen, name: str) -> None:
    """Raise BadInput for a name typed at a terminal that shows as nothing."""
    if not screen.is_interactive:
        return
    # Imported late, since a piped game starts sooner without it.
    from parlour.core.names import is_visible

    if not is_visible(name):
        raise BadInput("A name needs a character that can be seen.")


def ask_people(
    screen: Screen, allowed: range, read_name: Callable[[list[str], str], str]
) -> list[str]:
    """Ask for all the names at once, which also says how many play.

    `read_name` takes the names so far and the next, and may raise BadInput.
    """
    most = allowed[-1]

    def read(line: str) -> list[str]:
        typed = line.split(maxsplit=most)
        if len(typed) < allowed[0]:
            raise BadInput(
                Plural(
                    "Type at least {count:,} name.",
                    "Type at least {count:,} names.",
                    count=allowed[0],
                )
            )
        if len(typed) > most:
            raise BadInput(
                Plural(
                    "There is room for {count:,} name.",
                    "There is room for {count:,} names.",
                    count=most,
                )
            )
        names: list[str] = []
        for name in typed:
            names.append(read_name(names, name))
        return names

    return screen.insist(_WHO, read, guidance=_WHO_HELP) if most else []


def with_computers(people: Sequence[str], wanted: Iterable[str]) -> list[str]:
    """Return the people's names, then a name of its own for each computer."""
    names = list(people)
    for name in wanted:
        if name[-1].isdigit():
            names.append(_numbered_name(name, names))
        else:
            names.append(distinct_name(name, names))
    return names


def _numbered_name(name: str, taken: Sequence[str]) -> str:
    # A second number needs brackets: 'Level 1 2' would read as level 12.
    copies = sum(each.partition(" (")[0] == name for each in taken)
    return f"{name} ({copies + 1})" if copies else name


def check_fit(computers: int, seats: int) -> None:
    """Raise BadInput unless there is a seat for each computer."""
    if computers > seats:
        raise BadInput(
            Plural(
                "{computers} computers do not fit {count:,} seat.",
                "{computers} computers do not fit {count:,} seats.",
                count=seats,
                computers=computers,
            )
        )
