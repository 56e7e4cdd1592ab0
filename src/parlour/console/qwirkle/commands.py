"""The commands of a turn: reading a typed move, and what Tab offers."""

import re
from collections.abc import Sequence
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
DIRECTIONS = MappingProxyType(
    {"right": (0, 1), "left": (0, -1), "down": (1, 0), "up": (-1, 0)}
)
LONGEST_MOVE = 100
_COMMA_OR_SPACE = re.compile(r" ?, ?| ")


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
    text = " ".join(rest.split(maxsplit=LONGEST_MOVE))
    if len(text) > 2 * LONGEST_MOVE:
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
        case [*tiles, "at", start, way] if tiles[1:] and way in DIRECTIONS:
            row = _read_tiles(" ".join(tiles))
            return _lay(row, labels.cell(start), DIRECTIONS[way], game)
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
