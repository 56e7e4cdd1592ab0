"""Reading the players."""

from parlour.console.pairs.numbers import read_number
from parlour.console.roster import ask_people, check_visible
from parlour.console.screen import Screen
from parlour.core.errors import BadInput
from parlour.core.text import printable, quote
from parlour.core.words import Plural
from parlour.pairs.cards import SEATS

_COUNT_HELP = (
    "Type how many people are playing; 1 will do. Do not count computers,",
    "which join a game started as '{} --bot 3' (levels 1 to 12).",
)


def ask_count(screen: Screen, computers: int) -> int:
    """Ask how many people play, until the answer will do.

    :param screen: where to ask.
    :param computers: how many seats are already taken.
    :return: the number of people.
    """

    def read(line: str) -> int:
        """Check one answer.

        :param line: what was typed.
        :return: the number; BadInput is raised if it is out of range.
        """
        people = read_number(line)
        if people < SEATS[0]:
            raise BadInput("There must be at least one player.")
        if people + computers > SEATS[-1]:
            raise BadInput(f"The limit is {SEATS[-1]} players.")
        return people

    prompt = "Enter the amount of players (one or more): "
    guidance = [line.format(screen.command("pairs")) for line in _COUNT_HELP]
    return screen.insist(prompt, read, guidance=guidance)


def ask_all_names(screen: Screen, computers: int) -> list[str]:
    """Read the names from one line, without asking how many there are.

    :param screen: where to ask.
    :param computers: how many seats are already taken.
    :return: the names, with any control characters spelt out.
    """

    def read(_: list[str], name: str) -> str:
        """Check one name.

        :param _: the names before it, which it may repeat.
        :param name: what was typed.
        :return: the name; BadInput is raised if it cannot be seen.
        """
        check_visible(screen, printable(name))
        return printable(name)

    return ask_people(screen, range(SEATS[0], SEATS.stop - computers), read)


def ask_names(screen: Screen, people: int) -> list[str]:
    """Read names, which may be spread over several lines.

    :param screen: where to ask.
    :param people: how many names are needed.
    :return: the names, with any control characters spelt out.
    """
    names: list[str] = []
    prompt = f"List {people} players: "
    while len(names) < people:
        missing = people - len(names)
        if names and screen.is_interactive:
            prompt = f"List {missing} more: "
        wanted = Plural(
            "Type {count:,} name in the order of play.",
            "Type {count:,} names in the order of play.",
            count=missing,
        )
        guidance = [f"{wanted} A space ends a name."]
        try:
            typed = screen.ask(prompt, None, guidance).split(maxsplit=missing)
            for name in typed[:missing]:
                check_visible(screen, printable(name))
            names += typed
        except BadInput as error:
            screen.explain(str(error))
        if not screen.is_interactive:
            prompt = ""
    if names[people:]:
        screen.explain(f"{quote(names[people])} is left out: seats are full.")
    return [printable(name) for name in names[:people]]
