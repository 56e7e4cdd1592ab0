"""Arranging a turn's screen, more tightly as the board outgrows a terminal."""

import re
from dataclasses import replace
from itertools import islice, zip_longest

from parlour.console.context import Extras
from parlour.console.qwirkle.board import Grid, paint
from parlour.qwirkle import Game

Size = tuple[int, int]
_STYLE = re.compile(r"\x1b\[[0-9;]*m")
_GAP = "  "


def scores(game: Game) -> list[str]:
    """Return the specified line for each player's score."""
    return [
        f"Score for {name}: {score}"
        for name, score in zip(game.names, game.scores, strict=True)
    ]


def turn_screen(game: Game, extras: Extras, size: Size | None) -> list[str]:
    """Return what the player to move sees above the prompt."""
    size = size if extras.fit else None
    grid, now = _grid(game, extras, size), game.position
    whose = f"{game.names[game.turn]}, it's your turn"
    hand = ",".join(paint(tile, extras) for tile in now.hands[game.turn])
    bag = [f"Tiles in the bag: {len(now.bag)}"] if extras.marks else []
    above, below = [whose, *scores(game), *bag], ["", "Your hand is", hand]
    board = [*grid.heading(), grid.rule(), *grid.body()]
    roomy = ["", *above, *board, *below, ""]
    # The last round's moves, a QWIRKLE!!! and the prompt need lines too.
    news = len(game.names) + 1
    if size is None or len(roomy) + news < size[1]:
        return roomy
    width, height = size
    latest = _latest_points(game) if extras.marks else {}
    gains = [latest.get(seat, "") for seat in range(len(game.names))]
    totals = [
        f"{name} {score}{gain}"
        for name, score, gain in zip(
            game.names, game.scores, gains, strict=True
        )
    ]
    bag = [f"Bag {len(now.bag)}"] if extras.marks else []
    panel = [*totals, *bag, "", whose, *below[1:]]
    room = width - grid.width - len(_GAP)
    if max(map(_width, panel)) <= room:
        tight = _beside(_within(grid, height - 1), grid.width, panel)
    else:
        status = [", ".join(totals + bag), f"{whose}. Your hand is {hand}"]
        tight = _within(grid, height - 1 - len(status)) + status
    return ["", *tight] if len(tight) + news + 1 < height else tight


def last_board(game: Game, extras: Extras, size: Size | None) -> list[str]:
    """Return the board of a game that is over."""
    grid = _grid(game, extras, size)
    return ["", *grid.heading(), grid.rule(), *grid.body()]


def _grid(game: Game, extras: Extras, size: Size | None) -> Grid:
    grid = Grid.of(game, extras)
    return replace(grid, bars=False) if size and grid.width > size[0] else grid


def _within(grid: Grid, height: int) -> list[str]:
    heading, body = grid.heading(), grid.body()
    if len(heading) + len(body) <= height:
        return heading + body
    # The top will scroll out of sight, and the column numbers with it.
    return heading + body + heading


def _beside(board: list[str], width: int, panel: list[str]) -> list[str]:
    # The panel ends where the board does, so the hand is near the prompt.
    panel = [""] * (len(board) - len(panel)) + panel
    return [
        line + " " * (width - _width(line)) + _GAP + words if words else line
        for line, words in zip_longest(board, panel, fillvalue="")
    ]


def _latest_points(game: Game) -> dict[int, str]:
    last_round = islice(game.log, len(game.names))
    return {turn.step.seat: f" (+{turn.step.points})" for turn in last_round}


def _width(text: str) -> int:
    # Only a terminal gets here, so a piped game is spared the import.
    from rich.cells import cell_len

    return cell_len(_STYLE.sub("", text))
