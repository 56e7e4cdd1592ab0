"""The line save: the course's text format for a game under base rules."""

import re
import string
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from parlour.core.chance import make_shuffle_key
from parlour.core.errors import BadFile, BadInput, IllegalMove
from parlour.core.files import MEGABYTE
from parlour.core.linked_list import LinkedList
from parlour.core.record import Record
from parlour.core.record_json import resembles
from parlour.core.seats import check_name
from parlour.core.text import letters, quote
from parlour.core.words import ENGLISH, Language, Message, Plural
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.game import Game, begin
from parlour.qwirkle.rules import BASE, SEATS
from parlour.qwirkle.start import (
    Position,
    Shape,
    Tiles,
    build_board,
    check_hand,
    check_unused,
    fit_shape,
    oddities,
)
from parlour.qwirkle.tiles import Tile, parse_tile

MAX_BYTES = MEGABYTE
_LINES_A_PLAYER = 3
_SCORE = re.compile(r"\+?[0-9]+")
_SCORE_DIGITS = 15
_SHAPE = re.compile(
    r"([0-9]{1,9})\s*[,x\N{MULTIPLICATION SIGN}]\s*([0-9]{1,9})[\s,]*",
    re.IGNORECASE,
)
_PLACED = re.compile(r"(\w+)\s*@\s*([A-Za-z])\s*([0-9]{1,9})")
# A name can look like anything, even like JSON, but a score follows it.
_NAME_AND_SCORE = re.compile(r"\s*+[^\n]*+\n[ \t]*+[0-9]++[ \t]*+\n")
_TILE_LIST = re.compile(r"\b[ROYGBP][1-6] *[,;@]", re.IGNORECASE)


def claims(text: str) -> bool:
    """Say whether `text` is meant as a line save, which has no heading."""
    if begins_as_one(text):
        return True
    return not resembles(text) and bool(_TILE_LIST.search(text))


def begins_as_one(text: str) -> bool:
    """Say whether `text` starts as a line save does: a name, then a score."""
    return bool(_NAME_AND_SCORE.match(text))


def can_hold(record: Record) -> bool:
    """Say whether a line save can hold `record`: base rules, people only."""
    return record.game.rules == BASE.name and not any(record.bots)


def to_text(game: Game) -> str:
    """Return the line save of a game under base rules."""
    now, lines = game.position, []
    for name, score, hand in zip(
        game.names, now.scores, now.hands, strict=True
    ):
        lines += [name, str(score), ",".join(map(str, hand))]
    lines += [
        ",".join(map(str, now.shape)),
        ", ".join(f"{now.board[c]}@{_label(c)}" for c in sorted(now.board)),
        ",".join(map(str, now.bag)),
        game.names[now.turn],
    ]
    return "\n".join(lines) + "\n"


def from_text(text: str, finish_bonus: bool = True) -> Record:
    """Read a line save; BadFile names the line and the cause of a fault."""
    lines = _Lines(text)
    names: list[str] = []
    scores, hands, hand_lines = [], [], []
    while len(names) < SEATS[0] or (
        len(names) < SEATS[-1] and lines.player_follows()
    ):
        n = len(names) + 1
        # Translators: a {part} of a file, in "Line 1 ({part}): ...".
        with lines.next(Message("the name of player {n}", n=n)) as line:
            names.append(_read_name(line, names))
        with lines.next(Message("the score of player {n}", n=n)) as line:
            scores.append(_read_score(line))
        with lines.next(Message("the hand of player {n}", n=n)) as line:
            hands.append(_read_tiles(line))
            check_hand(len(hands[-1]), bag_size=0)
        hand_lines.append(lines.number)
    # Translators: a part of a file: the height and the width.
    with lines.next(Message("the board's shape")) as line:
        shape = _read_shape(line)
    # Translators: a part of a file: the tiles that have been played.
    with lines.next(Message("the board")) as line:
        board = _read_board(line)
    # Translators: a part of a file: the tiles still to be drawn.
    with lines.next(Message("the bag")) as line:
        bag = _read_tiles(line)
    for number, hand in zip(hand_lines, hands, strict=True):
        # Translators: a part of a file: one player's tiles.
        with _blame(number, Message("a hand")):
            check_hand(len(hand), len(bag))
    # Translators: a part of a file: whose turn it is.
    with lines.next(Message("the player to move")) as line:
        turn = _find_player(line, names)
    shape = fit_shape(shape, board)
    position = Position(board, tuple(hands), bag, tuple(scores), turn, shape)
    warnings = oddities(BASE, position)
    if lines.remain():
        warnings.append(
            Message(
                "Everything after line {line} was ignored.", line=lines.number
            )
        )
    game = begin(names, BASE.name, position, make_shuffle_key(0), finish_bonus)
    return Record(game, warnings=tuple(warnings))


@contextmanager
def _blame(number: int, what: Message) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        # Translators: the part is such as "the bag"; the cause is a sentence.
        raise BadFile(
            "Line {number} ({part}): {cause}",
            number=number,
            part=what,
            cause=error.message,
        ) from None


class _Lines:
    """A file's lines, handed out in order."""

    def __init__(self, text: str) -> None:
        self._lines = [line.strip() for line in text.rstrip().split("\n")]
        # The number, from 1, of the line that was read last.
        self.number = next((n for n, line in enumerate(self._lines) if line), 0)

    @contextmanager
    def next(self, what: Message) -> Iterator[str]:
        self.number += 1
        with _blame(self.number, what):
            if self.number > len(self._lines) or not self._lines[-1]:
                raise BadInput("The file ends before this line.")
            yield self._lines[self.number - 1]

    def remain(self) -> bool:
        return self.number < len(self._lines)

    def player_follows(self) -> bool:
        # Nothing states the number of players, and a name can look like
        # anything. A score gives a player away; so does a later shape, which
        # lets a bad score be reported as one.
        ahead = self._lines[self.number : self.number + 3 * _LINES_A_PLAYER]
        if len(ahead) > 1 and _SCORE.fullmatch(ahead[1]):
            return True
        starts = [bool(_SHAPE.fullmatch(s)) for s in ahead[::_LINES_A_PLAYER]]
        return any(starts) and not starts[0]


def _label(cell: tuple[int, int]) -> str:
    return f"{letters(cell[0])}{cell[1]}"


def _items(line: str) -> list[str]:
    return [item.strip() for item in line.split(",") if item.strip()]


def _read_name(line: str, taken: Sequence[str]) -> str:
    check_unused(line, taken)
    return check_name(line)


def _read_score(line: str) -> int:
    if not _SCORE.fullmatch(line):
        raise BadInput(
            "{text} is not a whole number from 0 up.", text=quote(line)
        )
    if len(line) > _SCORE_DIGITS:
        raise BadInput(
            Plural(
                "A score has at most {count} digit.",
                "A score has at most {count} digits.",
                count=_SCORE_DIGITS,
            )
        )
    return int(line)


def _read_tiles(line: str) -> Tiles:
    return LinkedList.of(map(parse_tile, _items(line)))


def _read_shape(line: str) -> Shape:
    if not (match := _SHAPE.fullmatch(line)):
        raise BadInput(
            "{text} is not a height and width, like 6,6.", text=quote(line)
        )
    return int(match[1]), int(match[2])


def _read_placed(item: str) -> tuple[Cell, Tile]:
    if not (match := _PLACED.fullmatch(item)):
        raise BadInput(
            "{item} is not a tile on a cell, like B4@C2.", item=quote(item)
        )
    row = string.ascii_uppercase.index(match[2].upper())
    return Cell(row, int(match[3])), parse_tile(match[1])


class _AfterComma(Message):
    """An error's sentence, which in English loses its capital letter."""

    def __init__(self, error: BadInput) -> None:
        self._error = error

    def say(self, language: Language) -> str:
        said = self._error.say(language)
        return said[0].lower() + said[1:] if language == ENGLISH else said


def _read_board(line: str) -> Board:
    try:
        return build_board(BASE, map(_read_placed, _items(line)))
    except IllegalMove as error:
        assert isinstance(error.cell, tuple)
        raise BadInput(
            "At {place}, {cause}",
            place=_label(error.cell),
            cause=_AfterComma(error),
        ) from None


def _find_player(line: str, names: Sequence[str]) -> int:
    if line in names:
        return names.index(line)
    loose = [unicodedata.normalize("NFC", n).casefold() for n in (line, *names)]
    if loose[1:].count(loose[0]) != 1:
        raise BadInput("{text} is not one of the players.", text=quote(line))
    return loose[1:].index(loose[0])
