"""The short list that `parlour` offers when it is given no command."""

import sys

from parlour.console.screen import PlayerLeft, Screen
from parlour.core.errors import BadInput
from parlour.core.text import quote

_BROWSER = "browser"
_CHOICES = (
    ("Pairs", "pairs"),
    ("Qwirkle", "qwirkle"),
    ("Either game in the browser", _BROWSER),
    (
        "Pairs against the computer, a card at a time",
        "pairs --rules classic --deal fair --bot medium",
    ),
    (
        "Qwirkle against the computer, by the boxed rules",
        "qwirkle --rules official --bot medium",
    ),
)
_HELP = (
    "Type the number of a line above, and press Enter.",
    "Pairs is the memory game. In Qwirkle you lay tiles in lines of one colour",
    "or one shape. In either, 'help' explains each question and the rules.",
    "'parlour --help' lists the other commands.",
)


def choose_game() -> list[str]:
    """Return the chosen command's arguments; none if there is no more to do."""
    screen = Screen(sys.stdin, sys.stdout, sys.stderr)
    screen.say(
        "What would you like to play?",
        "",
        *(f"{n}. {title}" for n, (title, _) in enumerate(_CHOICES, 1)),
        "",
    )
    prompt = f"1 to {len(_CHOICES)}, or q to quit: "
    try:
        command = screen.insist(prompt, _read, guidance=_HELP)
    except PlayerLeft:
        command = ""
    screen.say("")
    if command == _BROWSER:
        from parlour.cli.serve import serve_and_open

        serve_and_open()
        return []
    return command.split()


def _read(line: str) -> str:
    if line.lower() in ("q", "quit"):
        return ""
    for number, (_, command) in enumerate(_CHOICES, 1):
        if line.lower() in (str(number), command):
            return command
    raise BadInput(f"{quote(line)} is not on the list.")
