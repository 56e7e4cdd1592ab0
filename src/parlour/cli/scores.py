"""The `parlour scores` command."""

from itertools import groupby

from parlour.console import highscores
from parlour.core.files import data_folder
from parlour.core.text import printable

# The name comes last, since its width on a screen cannot be told by `len`.
_ROW = "{!s:>3}  {!s:>5}  {!s:>5}  {!s:>7}  {!s:<10}  {}"


def scores() -> None:
    """Show the ten best scores under each rule set of each game."""
    entries = highscores.best(data_folder())
    lines = []
    for (game, rules), table in groupby(entries, lambda e: (e.game, e.rules)):
        lines += [
            "",
            f"{str(game).title()}, {rules} rules",
            _ROW.format("", "Score", "Moves", "Players", "Date", "Name"),
            *(
                _ROW.format(e.place, e.score, e.moves, e.players, e.day, e.name)
                for e in table
            ),
        ]
    empty = "No high scores yet: finish a game at a terminal."
    print("\n".join(map(printable, lines[1:] or [empty])))
