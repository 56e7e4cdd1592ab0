"""Arranging a screen, more tightly as the board outgrows a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from parlour.console.context import Extras
from parlour.console.qwirkle.board import Grid, paint
from parlour.qwirkle import Game

# A window's columns and lines.
Size = tuple[int, int]
_GAP = "  "
# A whole hand fits, and so does 'place G5 at C4'.
_NARROWEST_PANEL = 17
_STYLE = re.compile(r"\x1b\[[0-9;]*m")
# A phrase ends at a comma, a full stop or a gap between columns.
_PHRASE_END = re.compile(r"(?<=[,.])(?= )|(?<=\S)(?=  )")
_WORD = re.compile(r" *[^ ]+")
_INDENT = "  "


class _Text(NamedTuple):
    """The words that go with a board, in the order that they are read."""

    news: Sequence[str]
    # The scores and the hand, in short lines and again in long ones.
    panel: Sequence[str]
    status: Sequence[str]
    notes: Sequence[str]


def scores(game: Game) -> list[str]:
    """Return the specified line for each player's score."""
    return [
        f"Score for {name}: {score}"
        for name, score in zip(game.names, game.scores, strict=True)
    ]


def turn_screen(
    game: Game,
    extras: Extras,
    size: Size | None,
    news: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> list[str]:
    """Return what the player to move sees above the prompt.

    `news` is what has happened, and `notes` what the player is told.
    """
    grid, now = Grid.of(game, extras), game.position
    whose = f"{game.names[game.turn]}, it's your turn"
    hand = ",".join(paint(tile, extras) for tile in now.hands[game.turn])
    bag = [f"Tiles in the bag: {len(now.bag)}"] if extras.marks else []
    above = [*news, "", whose, *scores(game), *bag]
    below = ["", "Your hand is", hand, "", *notes]
    totals = _totals(game, extras)
    text = _Text(
        news,
        panel=[*totals, "", whose, "Your hand is", hand],
        status=[", ".join(totals), f"{whose}. Your hand is {hand}"],
        notes=notes,
    )
    return _arrange(grid, above, below, text, size)


def last_screen(
    game: Game, extras: Extras, size: Size | None, result: Sequence[str]
) -> list[str]:
    """Return the board of a game that is over, and the `result`."""
    text = _Text(news=[], panel=result, status=result, notes=[])
    return _arrange(Grid.of(game, extras), [""], ["", *result], text, size)


def _arrange(
    grid: Grid,
    above: Sequence[str],
    below: Sequence[str],
    text: _Text,
    size: Size | None,
) -> list[str]:
    """Return the roomiest screen that fits, leaving a line for the prompt."""
    narrow = replace(grid, bars=False)
    grids = [narrow] if size and grid.width > size[0] else [grid, narrow]
    board = [*grids[0].heading(), grids[0].rule(), *grids[0].body()]
    if size is None:
        return [*above, *board, *below]
    columns, lines = size[0], size[1] - 1
    roomy = [*wrap(above, columns), *board, *wrap(below, columns)]
    if len(roomy) <= lines:
        return roomy
    for each in [*grids, *(each.without_spare_rows() for each in grids)]:
        board = [*each.heading(), *each.body()]
        for screen in _screens(board, each.width, text, (columns, lines)):
            if len(screen) <= lines:
                return screen
    return _scrolling(grids, text, (columns, lines))


def _scrolling(grids: Sequence[Grid], text: _Text, size: Size) -> list[str]:
    """Return the screen that loses least off the top of the window."""
    # The top takes the column numbers and the news with it.
    text = text._replace(news=[], notes=[*text.news, *text.notes])
    screens: list[list[str]] = []
    for grid in grids:
        board = [*grid.heading(), *grid.body(), *grid.heading()]
        screens += _screens(board, grid.width, text, size)
    return min(screens, key=len)


def _screens(
    board: list[str], board_width: int, text: _Text, size: Size
) -> Iterator[list[str]]:
    """Yield the ways to put text round a board, the easiest to read first."""
    columns, lines = size
    room = columns - board_width - len(_GAP)
    news, notes = wrap(text.news, columns), wrap(text.notes, columns)
    if max(map(width, text.panel)) <= room:
        yield [*news, *_beside(board, board_width, text.panel), *notes]
    yield [*news, *board, *wrap(text.status, columns), *notes]
    if room < _NARROWEST_PANEL:
        return
    parts = [part for part in (text.news, text.panel, text.notes) if part]
    panel = wrap([line for part in parts for line in ("", *part)][1:], room)
    if len(panel) > lines:
        panel = [line for line in panel if line]
    if len(panel) <= lines and max(map(width, panel)) <= room:
        yield _beside(board, board_width, panel)


def _beside(
    board: list[str], board_width: int, panel: Sequence[str]
) -> list[str]:
    # The panel ends where the board does, so the hand is near the prompt.
    left = [""] * (len(panel) - len(board)) + board
    right = [""] * (len(board) - len(panel)) + list(panel)
    return [
        line + " " * (board_width - width(line)) + _GAP + words
        if words
        else line
        for line, words in zip(left, right, strict=True)
    ]


def _totals(game: Game, extras: Extras) -> list[str]:
    """Return each score in brief, and with marks its gain and the bag."""
    last_round = islice(game.log, len(game.names) if extras.marks else 0)
    gains = {turn.step.seat: f" (+{turn.step.points})" for turn in last_round}
    # 'Level 7 62' would read as one number.
    colon = ":" if any(name[-1].isdigit() for name in game.names) else ""
    totals = [
        f"{name}{colon} {game.scores[seat]}{gains.get(seat, '')}"
        for seat, name in enumerate(game.names)
    ]
    if extras.marks:
        totals.append(f"Bag {len(game.position.bag)}")
    return totals


def width(text: str) -> int:
    """Return how many of a terminal's columns `text` takes."""
    # Only a terminal gets here, so a piped game is spared the import.
    from rich.cells import cell_len

    return cell_len(_STYLE.sub("", text))


def wrap(lines: Iterable[str], room: int) -> list[str]:
    """Break the lines that are wider than `room`; no word is ever split."""
    wrapped = []
    for line in lines:
        wrapped.append("")
        for piece in _pieces(line, room - len(_INDENT)):
            if wrapped[-1] and width(wrapped[-1] + piece) > room:
                wrapped.append(_INDENT + piece.lstrip())
            else:
                wrapped[-1] += piece
    return wrapped


def _pieces(line: str, room: int) -> Iterator[str]:
    """Yield each phrase whole if it fits, and else word by word."""
    for phrase in _PHRASE_END.split(line):
        if width(phrase.lstrip()) <= room:
            yield phrase
        else:
            yield from _WORD.findall(phrase)
