"""Load Game: asking for a file, or for one of the games that were left."""

from itertools import islice

from parlour.console import saves, typing_aids
from parlour.console.context import Context
from parlour.console.qwirkle.turns import INVALID, PROMPT
from parlour.console.screen import PlayerLeft
from parlour.core.errors import BadInput
from parlour.qwirkle import Game

_MOST_LISTED = 9
_HELP = (
    "Type the name of a file that 'save' wrote, or the number of an unfinished",
    "game if any is listed. 'menu' goes back, and 'quit' leaves.",
)


def load_game(context: Context, finish_bonus: bool) -> saves.Saved | None:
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
    saved = screen.insist(PROMPT, read, INVALID, typing_aids.file_names, _HELP)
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
    for number, (_, path, description) in enumerate(games, 1):
        screen.say(f"{number}. {description}")
        numbered[str(number)] = str(path)
    return numbered
