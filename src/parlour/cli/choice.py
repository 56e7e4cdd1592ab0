"""The short list that `parlour` offers when it is given no command."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from parlour.console import saves
from parlour.console.screen import PlayerLeft, Screen
from parlour.core.errors import BadInput
from parlour.core.files import data_folder
from parlour.core.text import quote

_BROWSER = "browser"
# Each game as most people know it.
_PAIRS = "pairs --new --rules classic --deal fair"
_QWIRKLE = "qwirkle --new --rules official"
_NEW_GAMES = (
    ("Pairs, the memory game, against the computer", f"{_PAIRS} --bot medium"),
    ("Qwirkle against the computer", f"{_QWIRKLE} --bot medium"),
    ("Either game in the browser", _BROWSER),
    ("Pairs, alone or with friends", _PAIRS),
    ("Qwirkle with friends", f"{_QWIRKLE} --pass-and-play"),
    ("Pairs by the course's rules: name both cards at once", "pairs"),
    ("Qwirkle by the course's rules: one tile a turn", "qwirkle"),
)
_CARRYING_ON = ("pairs --autosave", "qwirkle --autosave --pass-and-play")
_OWN_BOT = "To carry on with {} against your own bot, quit and run:"
_HELP = (
    "Type the number of a line above, and press Enter.",
    "Pairs is the memory game. In Qwirkle you lay tiles in lines of one colour",
    "or one shape. In either, 'help' explains each question and the rules.",
)


class _Choice(NamedTuple):
    title: str
    arguments: list[str]


def choose_game() -> list[str]:
    """Return the chosen command's arguments; none if there is no more to do."""
    screen = Screen(sys.stdin, sys.stdout, sys.stderr)
    choices = [_Choice(title, line.split()) for title, line in _NEW_GAMES]
    left, advice = _unfinished(screen)
    choices += left
    screen.say(
        "What would you like to play?",
        "",
        *(f"{n}. {choice.title}" for n, choice in enumerate(choices, 1)),
        "",
        *advice,
    )
    prompt = f"1 to {len(choices)}, or q to quit: "
    others = f"'{screen.command('parlour')} --help' lists the other commands."
    try:
        read = partial(_read, choices)
        arguments = screen.insist(prompt, read, guidance=(*_HELP, others))
    except PlayerLeft:
        arguments = []
    screen.say("")
    if arguments == [_BROWSER]:
        from parlour.cli.serve import serve_and_open

        serve_and_open()
        return []
    return arguments


def _unfinished(screen: Screen) -> tuple[list[_Choice], list[str]]:
    """Return a choice for the latest game of each kind that needs no flag.

    A saved game never starts someone's own bot, so if the game that was left
    last has one, there are also lines that give its command.
    """
    choices, advice = [], []
    for game, *flags in map(str.split, _CARRYING_ON):
        left = saves.unfinished(screen, data_folder(), game)
        for number, each in enumerate(left):
            if not (bots := saves.missing_bots(each.record)):
                title = f"Carry on with {game.title()}\n   {each.describe()}"
                choices.append(_Choice(title, [game, *flags, str(each.path)]))
                break
            if number == 0:
                command = saves.resume_command(
                    screen,
                    each.record,
                    ["--resume"],
                    bots,
                    hides_hands="--pass-and-play" in flags,
                )
                advice += [_OWN_BOT.format(game.title()), f"   {command}", ""]
    return choices, advice


def _read(choices: Sequence[_Choice], line: str) -> list[str]:
    if line.lower() in ("q", "quit"):
        return []
    for number, (_, arguments) in enumerate(choices, 1):
        if line.lower() in (str(number), arguments[0]):
            return arguments
    raise BadInput(f"{quote(line)} is not on the list.")
