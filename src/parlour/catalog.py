"""The registry of games, and loading and saving any of them."""

import errno
import warnings
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING

from parlour.core import files, record_json
from parlour.core.errors import BadFile, BadInput
from parlour.core.fields import parse_object
from parlour.core.files import StrPath
from parlour.core.protocols import Game, Json
from parlour.core.record import Record
from parlour.core.record_json import SizeCheck
from parlour.core.spec import GameSpec, SheetFormat
from parlour.core.text import lookup, no_game

if TYPE_CHECKING:
    from parlour.core.schema import GameSchemas


@cache
def _import_spec(package: str) -> GameSpec:
    found: GameSpec = import_module(f"parlour.{package}.spec").SPEC
    return found


class _Registry(Mapping[str, GameSpec]):
    """Imports a game on demand, so that a console loads only its own."""

    def __init__(self, *packages: str) -> None:
        self._packages = packages

    def __getitem__(self, name: str) -> GameSpec:
        if name not in self._packages:
            raise KeyError(name)
        return _import_spec(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._packages)

    def __len__(self) -> int:
        return len(self._packages)


GAMES = _Registry("pairs", "qwirkle")
MAX_RECORD_BYTES = 16 * files.MEGABYTE


def spec(name: str) -> GameSpec:
    """Return the game called `name`, or raise BadInput."""
    return lookup(GAMES, name, no_game)


def schemas(name: str) -> "GameSchemas":
    """Return a game's models. They need Pydantic, so they load only now."""
    module = import_module(f"parlour.{spec(name).name}.schema")
    found: GameSchemas = module.SCHEMAS
    return found


def load(path: StrPath) -> Game:
    """Return the game or score sheet in a file, or raise BadFile."""
    saved = read(path)
    for warning in saved.warnings:
        warnings.warn(str(warning), stacklevel=2)
    return saved.game


def save(game: Game, path: StrPath) -> None:
    """Write a game or a score sheet; on OSError an older file is intact."""
    write(Record(game), path)


def read(path: StrPath, **options: object) -> Record:
    """Read a record, or a game's own save with the `options` that it lacks."""
    return parse(files.read_bytes(path, MAX_RECORD_BYTES), None, **options)


def parse(
    content: bytes, check: SizeCheck | None = None, **options: object
) -> Record:
    """Do what `read` does, given the content of the file."""
    files.check_size(len(content), MAX_RECORD_BYTES)
    try:
        text = files.decode(content)
    except BadFile:
        raise BadFile("This file is no saved game. It is not text.") from None
    try:
        data = parse_object(text)
    except BadInput as error:
        not_a_record = record_json.unreadable(text, error)
    else:
        return from_json(data, check)
    for game_spec in GAMES.values():
        own = game_spec.save_format
        if own and own.claims(text):
            files.check_size(len(content), own.max_bytes)
            saved = own.read(text, **options)
            if check:
                check(saved.game, 0)
            return saved
    raise not_a_record


def write(saved: Record, path: StrPath) -> None:
    """Write a record atomically, unless it would be too big to read back."""
    data = to_json(saved)
    text = record_json.to_text(data)
    too_long = len(data["moves"]) > record_json.MAX_MOVES
    if too_long or len(text.encode()) > MAX_RECORD_BYTES:
        raise OSError(errno.EFBIG, "The game is too long for a record")
    files.write_text(path, text)


def to_json(saved: Record) -> Json:
    """Return a record as JSON data."""
    if own := sheet_format(saved.game):
        return own.to_json(saved.game)
    return record_json.to_json(saved, spec(saved.game.name))


def from_json(data: Json, check: SizeCheck | None = None) -> Record:
    """Return the record that JSON data holds, or raise BadFile."""
    if data.get("format") == record_json.SHEET_FORMAT:
        named = GAMES.get(str(data.get("game")).strip().lower())
        if named and named.sheet_format:
            return named.sheet_format.from_json(data)
        raise BadFile("This score sheet names no game that has them.")
    return record_json.from_json(data, GAMES, check)


def sheet_format(game: Game) -> SheetFormat | None:
    """Return how `game` is kept if it is a score sheet, and else None."""
    own = spec(game.name).sheet_format
    return own if own and isinstance(game, own.kind) else None


def replay(game: Game) -> Iterator[Game]:
    """Yield `game` as it was at the start and after each of its moves."""
    if own := sheet_format(game):
        yield from own.replay(game)
        return
    game_spec = spec(game.name)
    past = game_spec.load_start(
        game.names, game.rules, game_spec.dump_start(game)
    )
    yield past
    for step in game.history:
        past = game_spec.replay(past, str(step.move), step.shuffle)
        yield past


def replay_to(game: Game, moves: int) -> Game:
    """Return `game` as it was after that many of its moves."""
    return next(islice(replay(game), moves, None))
