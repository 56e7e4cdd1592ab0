"""The registry of games, and loading and saving any of them."""

import errno
import re
import warnings
from collections.abc import Iterator, Mapping
from importlib import import_module

from parlour.core import files, record
from parlour.core.errors import BadFile, BadInput
from parlour.core.fields import parse_object
from parlour.core.files import StrPath
from parlour.core.protocols import Game, Json
from parlour.core.record import Record
from parlour.core.spec import GameSpec
from parlour.core.text import lookup


class _Registry(Mapping[str, GameSpec]):
    """Imports a game on demand, so that a console loads only its own."""

    def __init__(self, *packages: str) -> None:
        self._packages = packages

    def __getitem__(self, name: str) -> GameSpec:
        if name not in self._packages:
            raise KeyError(name)
        found: GameSpec = import_module(f"parlour.{name}.spec").SPEC
        return found

    def __iter__(self) -> Iterator[str]:
        return iter(self._packages)

    def __len__(self) -> int:
        return len(self._packages)


GAMES = _Registry("pairs", "qwirkle")
MAX_RECORD_BYTES = 16 * files.MEGABYTE
# A name in a line save can look like anything, but a score follows it.
_LINE_SAVE_START = re.compile(r"\s*+[^\n]*+\n[ \t]*+[0-9]++[ \t]*+\n")


def spec(name: str) -> GameSpec:
    """Return the game called `name`, or raise BadInput."""
    return lookup(GAMES, name, "game")


def load(path: StrPath) -> Game:
    """Return the game in a record or a line save, or raise BadFile."""
    saved = read(path)
    for warning in saved.warnings:
        warnings.warn(warning, stacklevel=2)
    return saved.game


def save(game: Game, path: StrPath) -> None:
    """Write `game` as a record; on OSError an older file is intact."""
    write(Record(game), path)


def read(path: StrPath, finish_bonus: bool = True) -> Record:
    """Read either format; `finish_bonus` is for a line save, which lacks it."""
    return parse(files.read_bytes(path, MAX_RECORD_BYTES), finish_bonus)


def parse(content: bytes, finish_bonus: bool = True) -> Record:
    """Do what `read` does, given the content of the file."""
    from parlour.qwirkle import savefile

    files.check_size(len(content), MAX_RECORD_BYTES)
    try:
        text = files.decode(content)
    except BadFile:
        files.check_size(len(content), savefile.MAX_BYTES)
        raise
    is_json = text.lstrip().startswith("{") or f'"{record.FORMAT}"' in text
    if not is_json or _LINE_SAVE_START.match(text):
        files.check_size(len(content), savefile.MAX_BYTES)
        return savefile.from_text(text, finish_bonus)
    try:
        return from_json(parse_object(text))
    except BadInput as error:
        raise BadFile(str(error)) from None


def write(saved: Record, path: StrPath) -> None:
    """Write a record atomically, unless it would be too big to read back."""
    data = to_json(saved)
    text = record.to_text(data)
    too_long = len(data["moves"]) > record.MAX_MOVES
    if too_long or len(text.encode()) > MAX_RECORD_BYTES:
        raise OSError(errno.EFBIG, "The game is too long for a record")
    files.write_text(path, text)


def to_json(saved: Record) -> Json:
    """Return a record as JSON data."""
    return record.to_json(saved, spec(saved.game.name))


def from_json(data: Json) -> Record:
    """Return the record that JSON data holds, or raise BadFile."""
    return record.from_json(data, GAMES)


def replay(game: Game) -> Iterator[Game]:
    """Yield `game` as it was at the start and after each of its moves."""
    game_spec = spec(game.name)
    past = game_spec.load_start(
        game.names, game.rules, game_spec.dump_start(game)
    )
    yield past
    for step in game.history:
        past = game_spec.replay(past, str(step.move), step.shuffle)
        yield past
