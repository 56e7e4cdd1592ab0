"""The kinds of bot that can enter a match, and how each is named."""

import importlib.util
import os
import pkgutil
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from parlour.core.errors import BadInput
from parlour.core.protocols import Bot
from parlour.core.spec import GameSpec
from parlour.core.text import printable, quote

# A level, `cmd:COMMAND`, `py:FILE:NAME`, a bot, or something that makes one.
Contender = str | Bot | Callable[[], Bot]
_LONGEST_ERROR = 200


@dataclass(frozen=True)
class Level:
    """A built-in bot."""

    name: str


@dataclass(frozen=True)
class Command:
    """A program that speaks the bot protocol."""

    name: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class PythonBot:
    """A bot that runs inside the arena's own processes."""

    name: str
    # A bot, a maker of bots, or where each worker can load one of those.
    source: Any

    def make(self) -> Any:
        """Return the bot for one game."""
        found = self.source
        if isinstance(found, str):
            found = _load(found)
        is_bot = hasattr(found, "choose") and not isinstance(found, type)
        return found if is_bot else found()


Entrant = Level | Command | PythonBot


def enter(spec: GameSpec, bot: Contender) -> Entrant:
    """Return `bot` as an entrant, or raise BadInput."""
    if not isinstance(bot, str):
        _check_python(bot, quote(repr(bot)))
        return PythonBot(getattr(bot, "__name__", type(bot).__name__), bot)
    kind, _, rest = bot.partition(":")
    if kind == "cmd":
        return Command(printable(bot), _split(rest))
    if kind == "py":
        _check_python(_load(rest), quote(rest))
        return PythonBot(printable(bot), rest)
    try:
        spec.bot(bot)
    except BadInput as error:
        raise BadInput(
            f"{error} Enter your own bot as cmd:COMMAND or py:FILE:NAME."
        ) from None
    return Level(bot)


def describe(error: BaseException) -> str:
    """Return an error from someone else's code as one short line."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    return printable(text[:_LONGEST_ERROR])


def _check_python(bot: object, what: str) -> None:
    if not (hasattr(bot, "choose") or callable(bot)):
        raise BadInput(f"{what} is no bot: it needs a method choose(view).")


def _split(command: str) -> tuple[str, ...]:
    # On Windows a backslash belongs to a path.
    text = command.replace("\\", "\\\\") if os.name == "nt" else command
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise BadInput(f"The command {quote(command)}: {error}.") from None
    if not words or "\0" in command:
        raise BadInput("Write a command after 'cmd:'.")
    return (os.path.expanduser(words[0]), *words[1:])  # noqa: PTH111


@cache
def _load(place: str) -> Any:
    source, _, name = place.rpartition(":")
    if not source or not name.isidentifier():
        raise BadInput("Write a Python bot as py:FILE:NAME or py:MODULE:NAME.")
    try:
        if source.endswith(".py"):
            return getattr(_import_file(Path(source).resolve()), name)
        return pkgutil.resolve_name(place)
    except (Exception, SystemExit) as error:
        raise BadInput(
            f"The bot {quote(place)} cannot be loaded: {describe(error)}"
        ) from None


def _import_file(path: Path) -> Any:
    # Named by its path, so that old/bot.py can meet new/bot.py.
    spec: Any = importlib.util.spec_from_file_location(str(path), path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    spec.loader.exec_module(module)
    return module
