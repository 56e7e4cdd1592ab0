"""Working out the command that a line with a slip was meant to be."""

import contextlib
import re
from itertools import zip_longest
from types import MappingProxyType

from parlour.console import typing_aids
from parlour.console.context import Extras
from parlour.console.qwirkle.commands import (
    DIRECTIONS,
    LONGEST_MOVE,
    offered,
    read_move,
)
from parlour.console.qwirkle.labels import Labels
from parlour.core.errors import BadInput
from parlour.qwirkle import Game

_OTHER_WORDS = MappingProxyType(
    {
        "?": "help",
        "exit": "quit",
        "exchange": "replace",
        "swap": "replace",
        "trade": "replace",
        "play": "place",
        "put": "place",
        "bag": "tiles",
    }
)


def suggestion(line: str, game: Game, extras: Extras) -> str | None:
    """Return what a line that could not be read was probably meant to be."""
    first, rest = typing_aids.split(re.sub("[,@]", " ", line[:LONGEST_MOVE]))
    known = offered(game, extras)
    command = _OTHER_WORDS.get(first) or typing_aids.nearest(first, known)
    # A tile and a cell alone can only mean `place`.
    verb, rest = (command, rest) if command else ("place", f"{first} {rest}")
    for attempt in _rewordings(verb, rest):
        with contextlib.suppress(BadInput):
            return Labels.of(game).spell(read_move(verb, attempt, game))
    return command if command in known and command != first else None


def _rewordings(command: str, rest: str) -> list[str]:
    # A zero is easily typed for the letter O.
    parts = [
        re.sub("^0", "O", part)
        for part in rest.lower().split()
        if part not in ("at", "on", "to", "in")
    ]
    if command != "place":
        return [" ".join(parts)]
    if parts[-1:] and parts[-1] in DIRECTIONS:
        return [f"{' '.join(parts[:-2])} at {' '.join(parts[-2:])}"]
    pairs = zip_longest(parts[::2], parts[1::2], fillvalue="")
    each = ", ".join(f"{tile} at {cell}" for tile, cell in pairs)
    in_a_row = f"{' '.join(parts[:-1])} at {''.join(parts[-1:])} right"
    # A tile can pass for a cell, so a single `at` decides which is likelier.
    single = rest.lower().split().count("at") == 1
    return [in_a_row, each] if single else [each, in_a_row]
