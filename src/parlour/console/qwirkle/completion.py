"""What Tab offers: commands, held tiles, directions and file names."""

import re

from parlour.console import typing_aids
from parlour.console.context import Extras
from parlour.console.qwirkle.commands import DIRECTIONS, offered
from parlour.qwirkle import Game


def complete(typed: str, game: Game, extras: Extras) -> list[str]:
    """Return the lines that `typed` could be the start of."""
    command, rest = typing_aids.split(typed)
    if not rest and not typed[-1:].isspace():
        known = offered(game, extras)
        more = ("place", "replace", "save")
        return typing_aids.completions(
            typed[: len(typed) - len(command)],
            command,
            (word + " " * (word in more) for word in known),
        )
    if command == "save":
        return typing_aids.complete_file(typed)
    if command not in ("place", "replace", "hint"):
        return []
    *done, begun = re.split(r"[\s,]+", rest.upper())
    before = typed[: len(typed) - len(begun)]
    if done[-1:] == ["AT"]:
        return []
    if done[-2:-1] == ["AT"] and not before.rstrip().endswith(","):
        return typing_aids.completions(before, begun, DIRECTIONS)
    held = [str(tile) for tile in game.position.hands[game.turn]]
    for word, previous in zip(done, ["", *done], strict=False):
        if word in held and previous != "AT":
            held.remove(word)
    ending = " " if command == "place" else ""
    options = [tile + ending for tile in dict.fromkeys(held)]
    if command == "place" and done and not before.rstrip().endswith(","):
        options = ["at ", *options] if begun else ["at "]
    return typing_aids.completions(before, begun, options)
