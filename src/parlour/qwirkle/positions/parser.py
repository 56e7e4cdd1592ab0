"""Reading the text of a position, and keeping all that makes sense."""

import re
import unicodedata
from collections.abc import Iterable

from parlour.core.errors import BadInput
from parlour.core.text import lookup, no_rule_set, quote
from parlour.core.words import Listed, Message, Plural
from parlour.qwirkle.board import Cell
from parlour.qwirkle.notation import not_placed, parse_placed
from parlour.qwirkle.positions.draft import BadPosition, Draft
from parlour.qwirkle.positions.grid import Line, cells_of
from parlour.qwirkle.rules import BASE_SIZE, RULE_SETS
from parlour.qwirkle.tiles import Tile, parse_tile

MAX_CHARACTERS = 100_000
_MOST_TILES = BASE_SIZE**2
_KEYS = ("hand", "scores", "others", "rules", "board")
# A spreadsheet may keep the key in a cell of its own, and so with no colon.
_KEYED = re.compile(
    rf"[\s,;]*({'|'.join(_KEYS)}|score)\b\s*[:=]?(.*)", re.IGNORECASE
)
_UNKNOWN_KEY = re.compile(r"[\s,;]*([^\W\d]{3,})\s*:")
# A comment, a chat's code fence, or the line where Excel names its separator.
_IGNORED = re.compile(r"\s*(#.*|```.*|sep=.?)", re.IGNORECASE)
_ITEM = re.compile(r"[^\s,;]+")
_NUMBER = re.compile(r"([0-9]{1,6})(\.0*)?")
# No cell needs a spreadsheet's quotes, and copying adds marks that none sees.
_DROPPED = re.compile('["\ufeff\u200b-\u200f]')


def read_draft(text: str) -> Draft:
    """Return what `text` says, with its faults; too long a text raises."""
    if not isinstance(text, str):
        raise BadInput("Give the position as text.")
    if len(text) > MAX_CHARACTERS:
        raise BadPosition(
            Plural(
                "A position is at most {count:,} character.",
                "A position is at most {count:,} characters.",
                count=MAX_CHARACTERS,
            )
        )
    plain = _DROPPED.sub("", unicodedata.normalize("NFKC", text))
    draft, grid, keys = Draft(), [], set[str]()
    for line in map(Line._make, enumerate(plain.splitlines(), 1)):
        try:
            if keyed := _KEYED.fullmatch(line.text):
                key = next(k for k in _KEYS if k.startswith(keyed[1].lower()))
                if key in keys:
                    raise BadInput("'{key}' is given twice.", key=key)
                keys.add(key)
                _read_field(draft, key, _ITEM.findall(keyed[2]), line.number)
                draft.given.add(key)
            elif unknown := _UNKNOWN_KEY.match(line.text):
                raise BadInput(
                    "{word} is none of {choices}.",
                    word=quote(unknown[1]),
                    choices=Listed(_KEYS, "or"),
                )
            elif not _IGNORED.fullmatch(line.text):
                grid.append(line)
        except BadInput as error:
            draft.faults.append(_on_line(line.number, error))
    try:
        _read_grid(draft, grid)
    except BadPosition as fault:
        draft.faults.append(fault)
    return draft


def read_hand(hand: str | Iterable[object]) -> tuple[Tile, ...]:
    """Return the tiles of a list, or of text with spaces or commas."""
    codes = _ITEM.findall(hand) if isinstance(hand, str) else map(str, hand)
    return tuple(map(parse_tile, codes))


def _on_line(line: int, error: BadInput) -> BadPosition:
    return BadPosition("Line {line}: {cause}", line=line, cause=error.message)


def _read_field(draft: Draft, key: str, words: list[str], line: int) -> None:
    if key == "hand":
        for word in words[:_MOST_TILES]:
            try:
                draft.hand += (parse_tile(word),)
            except BadInput as error:
                draft.faults.append(
                    BadPosition("In the hand: {cause}", cause=error.message)
                )
    elif key == "board":
        for word in words:
            code, _, place = word.partition("@")
            try:
                cell, _ = parse_placed(f"R1@{place}")
            except BadInput:
                _check_room(draft)
                draft.faults.append(_on_line(line, not_placed(word)))
            else:
                _put(draft, cell, code)
    elif not words:
        return
    elif key == "rules":
        draft.rules = lookup(RULE_SETS, " ".join(words).lower(), no_rule_set)
    elif key == "scores":
        draft.scores = _numbers(words)
    else:
        draft.others = _numbers(words)


def _numbers(words: list[str]) -> tuple[int, ...]:
    numbers = []
    for word in words:
        if not (number := _NUMBER.fullmatch(word)):
            raise BadInput(
                "{word} is no whole number up to 999999.", word=quote(word)
            )
        numbers.append(int(number[1]))
    return tuple(numbers)


def _read_grid(draft: Draft, lines: list[Line]) -> None:
    has_list = bool(draft.board)
    for cell, word, number in cells_of(lines):
        if has_list:
            raise BadPosition(
                "Line {number}: give a grid or a 'board:' line, not both.",
                number=number,
            )
        draft.given.add("board")
        draft.lines[cell] = number
        _put(draft, cell, word)


def _check_room(draft: Draft) -> None:
    if len(draft.board) + len(draft.faults) >= _MOST_TILES:
        raise BadPosition("The board holds more tiles than the game has.")


def _put(draft: Draft, cell: Cell, code: str) -> None:
    _check_room(draft)
    try:
        tile = parse_tile(code)
        if cell in draft.board:
            raise BadInput(
                "{tile_code} is on the same cell as {other_code}.",
                tile_code=tile,
                other_code=draft.board[cell],
            )
    except BadInput as error:
        message = Message(
            "At {place}: {cause}", place=draft.where(cell), cause=error.message
        )
        draft.faults.append(BadPosition(message, cell))
        if cell not in draft.board:
            draft.unread[cell] = code
    else:
        draft.board[cell] = tile
