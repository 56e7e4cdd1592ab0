"""The kinds of bot, and how each is named: in a match, a game or a pipe.

Reading a name runs nothing, so it is safe on text from a saved file.
"""

import os
import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Self

from parlour.core.errors import BadInput
from parlour.core.protocols import Bot
from parlour.core.seats import check_name
from parlour.core.spec import DEFAULT_TIMEOUT, GameSpec, check_budget
from parlour.core.text import printable, quote
from parlour.core.words import Listed

# A level, `cmd:COMMAND`, `py:FILE:NAME`, a bot, or something that makes one.
Contender = str | Bot | Callable[[], Bot]
MAX_TIMEOUT = 86_400
# A name comes first, since any text at all may end a command.
_OUTSIDE = re.compile(r"(?:name=(.*?),)?(cmd|py):(.*)", re.DOTALL)
# The options that say how long a built-in bot thinks.
BUDGETS = ("think_ms", "rollouts")
# A comma parts two options only if a key follows, so a file's name may hold
# others. Where a key does follow, a doubled comma is one that belongs to it.
_OPTION = re.compile(r"(?:,,|,(?!\s*[\w-]+\s*=)|[^,])+")


@dataclass(frozen=True)
class Level:
    """A built-in bot."""

    name: str
    level: str
    # The keywords that make it, besides a seed.
    settings: dict[str, Any]

    @classmethod
    def plain(cls, level: str) -> Self:
        """Return a level with no options."""
        return cls(level, level, {})

    def make(self, spec: GameSpec, seed: int | None) -> Bot:
        """Return the bot for one game."""
        return spec.bot(self.level, seed=seed, **self.settings)


@dataclass(frozen=True)
class Command:
    """A program that speaks the bot protocol."""

    name: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class PythonBot:
    """A bot in a file or a module, which gets a process of its own."""

    name: str
    # FILE:NAME or MODULE:NAME.
    place: str
    # The reason and the traceback, if loading it hung or ended its process.
    fault: tuple[str, str] | None = None


@dataclass(frozen=True)
class PythonObject:
    """A bot, or a maker of bots, that runs in the process that holds it."""

    name: str
    source: Any

    def make(self) -> Bot:
        """Return the bot for one game."""
        found = self.source
        is_bot = hasattr(found, "choose") and not isinstance(found, type)
        bot: Bot = found if is_bot else found()
        return bot


Outsider = Command | PythonBot
Entrant = Level | Outsider | PythonObject


def enter_all(
    spec: GameSpec,
    bots: Sequence[Contender],
    think_ms: float | None,
    rollouts: int | None,
) -> tuple[Entrant, ...]:
    """Return `bots` as entrants with distinct names, or raise BadInput."""
    entrants = [
        enter(spec, bot, think_ms, rollouts)
        if isinstance(bot, str)
        else enter_object(bot, repr(bot))
        for bot in bots
    ]
    wanted = [entrant.name for entrant in entrants]
    taken = set(wanted)
    for place, name in enumerate(wanted):
        if name in wanted[:place]:
            numbered = (f"{name}#{number}" for number in count(2))
            free = next(each for each in numbered if each not in taken)
            taken.add(free)
            entrants[place] = replace(entrants[place], name=free)
    return tuple(entrants)


def enter(
    spec: GameSpec,
    text: str,
    think_ms: float | None = None,
    rollouts: int | None = None,
) -> Level | Outsider:
    """Return the bot that `text` names, or raise BadInput.

    The budget is for a built-in bot that has none of its own.
    """
    name = printable(text)
    if outside := _OUTSIDE.fullmatch(text):
        chosen, kind, rest = outside.groups()
        if chosen is not None:
            name = check_name(chosen.strip())
        if kind == "cmd":
            return Command(name, _split(rest))
        return PythonBot(name, _check_place(rest))
    level, _, options = text.partition(":")
    level = level.lower()
    try:
        spec.bot(level)
    except BadInput as error:
        raise BadInput(
            f"{error} Enter your own bot as cmd:COMMAND or py:FILE:NAME."
        ) from None
    try:
        settings = read_options(options, spec.bot_options)
        if settings.keys().isdisjoint(BUDGETS):
            settings |= {"think_ms": think_ms, "rollouts": rollouts}
        entrant = Level(settings.pop("name", name), level, settings)
        check_budget(settings.get("think_ms"), settings.get("rollouts"))
        entrant.make(spec, None)
    except BadInput as error:
        raise BadInput(f"In '{name}': {error}") from None
    return entrant


def enter_object(bot: object, called: str) -> PythonObject:
    """Return a bot or a maker of bots as an entrant, or raise BadInput."""
    if not (hasattr(bot, "choose") or callable(bot)):
        raise BadInput(
            f"{quote(called)} is no bot: it needs a method choose(view)."
        )
    return PythonObject(getattr(bot, "__name__", type(bot).__name__), bot)


def short_name(text: str) -> str:
    """Return a name for people, given text that `enter` has accepted."""
    if outside := _OUTSIDE.fullmatch(text):
        chosen, kind, rest = outside.groups()
        if chosen:
            return chosen.strip()
        return "Program" if kind == "cmd" else rest.rpartition(":")[2]
    level, _, options = text.partition(":")
    usual = f"Level {level}" if level.isdigit() else level.title()
    return dict(_split_options(options)).get("name", usual)


def move_timeout(timeout: float | None, think_ms: float | None = None) -> float:
    """Return a bot's seconds for a move: `timeout` checked, or the usual."""
    if timeout is None:
        return DEFAULT_TIMEOUT + (think_ms or 0) / 1000
    if not 0 < timeout <= MAX_TIMEOUT:
        raise BadInput(
            f"The timeout must be above 0 and up to {MAX_TIMEOUT:,} seconds."
        )
    return timeout


def read_options(text: str, own: Sequence[str]) -> dict[str, Any]:
    """Return the options in `text`, by keyword, or raise BadInput.

    `own` lists the options that only this game has.
    """
    known = (*BUDGETS, *own, "name")
    options: dict[str, Any] = {}
    for written, value in _split_options(text):
        key = written.replace("-", "_")
        if key not in known:
            choices = Listed((each.replace("_", "-") for each in known), "or")
            raise BadInput(
                f"There is no option {quote(written)}; choose {choices}."
            )
        if key in options:
            raise BadInput(f"The option {quote(written)} is given twice.")
        if not value:
            raise BadInput(f"Give the option a value, as {written}=VALUE.")
        options[key] = _read_value(key, value)
    return options


def _split_options(text: str) -> Iterator[tuple[str, str]]:
    """Yield each option's key as it is written, and its value."""
    for option in _OPTION.findall(text):
        key, _, value = (part.strip() for part in option.partition("="))
        yield key, value.replace(",,", ",")


def _read_value(key: str, value: str) -> Any:
    if key == "name":
        return check_name(value)
    if key not in BUDGETS:
        # A shell leaves a tilde alone in the middle of a word.
        return os.path.expanduser(value)  # noqa: PTH111
    is_whole = key == "rollouts"
    try:
        return int(value) if is_whole else float(value)
    except ValueError:
        kind = "whole number" if is_whole else "number"
        raise BadInput(f"{quote(value)} is not a {kind}.") from None


def _check_place(place: str) -> str:
    source, _, name = place.rpartition(":")
    if not source or "\0" in source or not name.isidentifier():
        raise BadInput(
            "Write a Python bot as py:FILE:NAME or py:MODULE:NAME. A name of "
            "your choice goes first, as in name=new,py:FILE:NAME."
        )
    return place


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
