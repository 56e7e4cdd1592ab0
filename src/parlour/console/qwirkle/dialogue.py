"""The whole Qwirkle dialogue: the menu, and starting or loading a game."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from parlour.console import saves, typing_aids
from parlour.console.context import Context
from parlour.console.qwirkle import credits
from parlour.console.qwirkle.turns import INVALID, PROMPT, Turns
from parlour.console.roster import ask_people, check_visible, with_computers
from parlour.console.screen import PlayerLeft, Screen
from parlour.console.session import Session
from parlour.core.errors import BadInput
from parlour.core.record import Record
from parlour.core.text import quote
from parlour.qwirkle import Game, new_game

MAX_NAME = 32
_MENU = (
    "Menu",
    "----",
    "1. New Game",
    "2. Load Game",
    "3. Credits (Show student information)",
    "4. Quit",
)
_CREDITS_RULE = "-" * 34
_CHOICES = ("new game", "load game", "credits", "quit")
_MENU_HELP = (
    "Type 1 to deal a new game, 2 to load a saved one, 3 for the credits or 4",
    "to leave. In a game, 'help' gives the rules and the commands.",
    "",
    "  {} --rules official   the boxed game: several tiles a turn",
    "  {} --bot medium       play the computer (easy, hard, expert)",
)
# The piped dialogue is fixed, so only a terminal gets these lines.
_MORE_MENU_HELP = (
    "  {} --bot 3            or by number, from 1 (weakest) to 12",
    "  {} FILE               open a saved game",
)
_END_OF_MENU_HELP = (
    "  {} --resume           carry on with the game that you left",
    "  {} --help             all the other switches",
    "",
)
_NAME_HELP = (
    f"Type what to call this player: one word of up to {MAX_NAME} letters.",
    "Once the game starts, 'help' gives the rules. 'quit' leaves.",
)
# Persian and Indic scripts need these inside a word.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_MOST_LISTED = 9
_LOAD_HELP = (
    "Type the name of a file that 'save' wrote, or the number of an unfinished",
    "game if any is listed. 'menu' goes back, and 'quit' leaves.",
)


@dataclass(frozen=True, kw_only=True)
class Options:
    """What the flags say about the game."""

    rules: str = "base"
    # Computers included.
    players: int = 2
    # Whether to deal with no menu, for as many as are named: from `players`
    # up to `most_players`.
    new: bool = False
    most_players: int = 2
    seed: int | None = None
    finish_bonus: bool = True
    credits: Sequence[str] = credits.OWN


def run(context: Context, options: Options) -> None:
    """Hold the dialogue, from the welcome to the goodbye."""
    screen = context.screen
    try:
        saved = _open(context, options)
        for warning in saved.record.warnings:
            screen.explain(f"Warning: {warning}")
        session = Session[Game](context, saved, options.seed)
        if not session.game.is_over:
            context.tip("Type 'help' for the rules and the commands.")
        with session:
            Turns(session).play()
    except PlayerLeft:
        pass
    screen.say("", "Goodbye")


def _open(context: Context, options: Options) -> saves.Saved:
    if saved := saves.open_requested(context, Game.name, options.finish_bonus):
        return saved
    if options.new:
        screen, computers = context.screen, len(context.bots)
        fewest, most = options.players, options.most_players
        allowed = range(fewest - computers, most - computers + 1)
        people = ask_people(screen, allowed, partial(_read_name, screen))
        return _deal(context, options, people)
    context.screen.say("Welcome to Qwirkle!", "-------------------")
    return _menu(context, options)


def _menu(context: Context, options: Options) -> saves.Saved:
    screen = context.screen
    while True:
        screen.say("", *_MENU, "")
        choice = "help"
        while choice == "help":
            choice = screen.insist(
                PROMPT,
                partial(_read_choice, context),
                INVALID,
                lambda begun: typing_aids.completions(
                    "", begun, ("help", "quit")
                ),
            )
        if choice == "1":
            return _new_game(context, options)
        if choice == "3":
            screen.say("", _CREDITS_RULE, *options.credits, _CREDITS_RULE)
        elif saved := _load_game(context, options.finish_bonus):
            return saved


def _read_choice(context: Context, line: str) -> str:
    choice = line.lower()
    if choice in ("4", "quit"):
        raise PlayerLeft
    if choice == "help":
        context.extras.require("tips", "help")
        more = _MORE_MENU_HELP if context.screen.is_interactive else ()
        lines = *_MENU_HELP, *more, *_END_OF_MENU_HELP
        command = context.screen.command(Game.name)
        context.screen.say(*(each.format(command) for each in lines))
    elif choice not in ("1", "2", "3"):
        meant = typing_aids.nearest(line, (*_CHOICES, "help"))
        if meant and context.extras.tips:
            if meant in _CHOICES:
                meant = str(_CHOICES.index(meant) + 1)
            raise BadInput(f"Did you mean '{meant}'?")
        raise BadInput(f"{quote(line)} is not on the menu; choose 1 to 4.")
    return choice


def _load_game(context: Context, finish_bonus: bool) -> saves.Saved | None:
    """Return the game that the player names, or None to go back."""

    def read(line: str) -> saves.Saved | None:
        if line.lower() == "quit":
            raise PlayerLeft
        if line.lower() == "menu":
            return None
        if not line:
            raise BadInput("Type the name of a file, or 'menu' to go back.")
        path = numbered.get(line) or typing_aids.expand_home(line)
        return saves.open_file(context, path, Game.name, finish_bonus)

    screen = context.screen
    screen.say("", "Enter the filename from which to load a game")
    numbered = _list_unfinished(context)
    saved = screen.insist(
        PROMPT, read, INVALID, typing_aids.file_names, _LOAD_HELP
    )
    if saved:
        screen.say("", "Qwirkle game successfully loaded")
    return saved


def _list_unfinished(context: Context) -> dict[str, str]:
    """Show the latest unfinished games; return their files by number."""
    screen = context.screen
    if not (screen.is_interactive and context.extras.autosave):
        return {}
    left = saves.unfinished(screen, context.folder(), Game.name)
    games = list(islice(left, _MOST_LISTED))
    if games:
        screen.say("or the number of an unfinished game:")
    numbered = {}
    for number, each in enumerate(games, 1):
        screen.say(f"{number}. {each.describe()}")
        numbered[str(number)] = str(each.path)
    return numbered


def _new_game(context: Context, options: Options) -> saves.Saved:
    screen = context.screen
    screen.say("", "Starting a New Game")
    people: list[str] = []
    for number in range(1, options.players - len(context.bots) + 1):
        screen.say("", f"Enter a name for player {number} (letters only)")
        read = partial(_read_name, screen, people)
        people.append(screen.insist(PROMPT, read, INVALID, None, _NAME_HELP))
    screen.say("", "Let's Play!")
    return _deal(context, options, people)


def _deal(
    context: Context, options: Options, people: Sequence[str]
) -> saves.Saved:
    names = with_computers(people, (each.name for each in context.bots))
    game = new_game(names, options.rules, options.seed, options.finish_bonus)
    return saves.Saved(Record(game))


def _read_name(screen: Screen, taken: Sequence[str], line: str) -> str:
    # An accent counts the same whether or not it is a character of its own.
    composed = partial(unicodedata.normalize, "NFC")
    if len(composed(line[: 4 * MAX_NAME])) > MAX_NAME:
        raise BadInput(f"A name has at most {MAX_NAME} letters.")
    check_visible(screen, line)
    if not line[:1].isalpha() or not all(map(_is_in_words, line)):
        raise BadInput(f"A name is letters only, which {quote(line)} is not.")
    if composed(line) in map(composed, taken):
        raise BadInput(f"Another player is already called {quote(line)}.")
    if screen.is_interactive:
        _check_distinct(line, taken)
    return line


def _check_distinct(name: str, taken: Sequence[str]) -> None:
    # Imported late, since a piped game starts sooner without it.
    from parlour.core.names import look_alike

    for other in taken:
        # 'A' and 'a' are two players to the course, and look different.
        if name.casefold() != other.casefold() and look_alike(name, other):
            raise BadInput(f"That looks just like {quote(other)}.")


def _is_in_words(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM" or character in _JOINERS
