"""The commands of a turn: reading, completing and correcting a typed one."""

import contextlib
import re
from collections.abc import Sequence
from itertools import zip_longest
from types import MappingProxyType

from parlour.console import typing_aids
from parlour.console.context import Extras
from parlour.console.qwirkle.labels import Labels
from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.qwirkle import Game
from parlour.qwirkle.board import Cell
from parlour.qwirkle.notation import Move, Pass, Place, Replace
from parlour.qwirkle.tiles import Tile, parse_tile

# Each command, and the extra that it needs, if any.
COMMANDS = MappingProxyType(
    {
        "place": None,
        "replace": None,
        "pass": None,
        "save": None,
        "quit": None,
        "help": "tips",
        "hint": "hints",
        "tiles": "hints",
        "undo": "undo",
    }
)
_DIRECTIONS = MappingProxyType(
    {"right": (0, 1), "left": (0, -1), "down": (1, 0), "up": (-1, 0)}
)
_LONGEST_MOVE = 100
_COMMA_OR_SPACE = re.compile(r" ?, ?| ")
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


def offered(game: Game, extras: Extras) -> list[str]:
    """Return the commands that are of use in this game."""
    return [
        command
        for command, extra in COMMANDS.items()
        if (not extra or getattr(extras, extra))
        and (command != "pass" or game.rule_set.shuffles_back)
    ]


def read_move(command: str, rest: str, game: Game) -> Move:
    """Return the move that was typed, unjudged; or raise BadInput."""
    text = " ".join(rest.split(maxsplit=_LONGEST_MOVE))
    if len(text) > 2 * _LONGEST_MOVE:
        raise BadInput("That is too long to be a move.")
    if command == "place":
        return _read_place(text, game)
    if command == "replace":
        if not text:
            raise BadInput("Say which tile, as in 'replace G1'.")
        return Replace(_read_tiles(text))
    if command == "pass" and not text:
        return Pass()
    if command in COMMANDS:
        raise BadInput(f"Nothing may follow '{command}'.")
    if not command:
        raise BadInput("The line is empty.")
    raise BadInput(f"{quote(command)} is not a command.")


def _read_tiles(text: str) -> tuple[Tile, ...]:
    return tuple(map(parse_tile, _COMMA_OR_SPACE.split(text)))


def _read_place(text: str, game: Game) -> Place:
    labels = Labels.of(game)
    match text.lower().split():
        case [*tiles, "at", start, way] if tiles[1:] and way in _DIRECTIONS:
            row = _read_tiles(" ".join(tiles))
            return _lay(row, labels.cell(start), _DIRECTIONS[way], game)
    placed = []
    for part in text.split(","):
        match part.split():
            case [tile, at, label] if at.lower() == "at":
                laid = parse_tile(tile)
                placed.append((labels.cell(label), laid))
            case _:
                several = game.rule_set.tiles_a_turn > 1
                more = ", G1 at C5' or 'place G5 G1 at C4 right" * several
                raise BadInput(f"Write it like 'place G5 at C4{more}'.")
    return Place(tuple(placed))


def _lay(
    tiles: Sequence[Tile], cell: Cell, way: tuple[int, int], game: Game
) -> Place:
    """Lay `tiles` on from `cell`, stepping over tiles that are down."""
    placed = []
    for tile in tiles:
        placed.append((cell, tile))
        cell = cell.step(way, 1)
        while cell in game.position.board:
            cell = cell.step(way, 1)
    return Place(tuple(placed))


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
        return typing_aids.completions(before, begun, _DIRECTIONS)
    held = [str(tile) for tile in game.position.hands[game.turn]]
    for word, previous in zip(done, ["", *done], strict=False):
        if word in held and previous != "AT":
            held.remove(word)
    ending = " " if command == "place" else ""
    options = [tile + ending for tile in dict.fromkeys(held)]
    if command == "place" and done and not before.rstrip().endswith(","):
        options = ["at ", *options] if begun else ["at "]
    return typing_aids.completions(before, begun, options)


def suggestion(line: str, game: Game, extras: Extras) -> str | None:
    """Return what a line that could not be read was probably meant to be."""
    first, rest = typing_aids.split(re.sub("[,@]", " ", line[:_LONGEST_MOVE]))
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
    if parts[-1:] and parts[-1] in _DIRECTIONS:
        return [f"{' '.join(parts[:-2])} at {' '.join(parts[-2:])}"]
    pairs = zip_longest(parts[::2], parts[1::2], fillvalue="")
    each = ", ".join(f"{tile} at {cell}" for tile, cell in pairs)
    in_a_row = f"{' '.join(parts[:-1])} at {''.join(parts[-1:])} right"
    # A tile can pass for a cell, so a single `at` decides which is likelier.
    single = rest.lower().split().count("at") == 1
    return [in_a_row, each] if single else [each, in_a_row]
