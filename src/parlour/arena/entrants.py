"""The kinds of bot that can enter a match, and how each is named."""

import os
import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from parlour.arena.loading import load
from parlour.arena.options import BUDGETS, read_options
from parlour.core.errors import BadInput
from parlour.core.protocols import Bot
from parlour.core.seats import check_name
from parlour.core.spec import GameSpec, check_budget
from parlour.core.text import printable, quote

# A level, `cmd:COMMAND`, `py:FILE:NAME`, a bot, or something that makes one.
Contender = str | Bot | Callable[[], Bot]
# A name comes first, since any text at all may end a command.
_NAMED = re.compile(r"name=(.*?),((?:cmd|py):.*)", re.DOTALL)


@dataclass(frozen=True)
class Level:
    """A built-in bot."""

    name: str
    level: str
    # The keywords that make it, besides a seed.
    settings: dict[str, Any]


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
            found = load(found)
        is_bot = hasattr(found, "choose") and not isinstance(found, type)
        return found if is_bot else found()


Entrant = Level | Command | PythonBot


def enter_all(
    spec: GameSpec,
    bots: Sequence[Contender],
    think_ms: float | None,
    rollouts: int | None,
) -> tuple[Entrant, ...]:
    """Return `bots` as entrants with distinct names, or raise BadInput.

    The budget is for the built-in bots that have none of their own.
    """
    budget = {"think_ms": think_ms, "rollouts": rollouts}
    entrants = [_enter(spec, bot, budget) for bot in bots]
    wanted = [entrant.name for entrant in entrants]
    taken = set(wanted)
    for place, name in enumerate(wanted):
        if name in wanted[:place]:
            numbered = (f"{name}#{number}" for number in count(2))
            free = next(each for each in numbered if each not in taken)
            taken.add(free)
            entrants[place] = replace(entrants[place], name=free)
    return tuple(entrants)


def _enter(spec: GameSpec, bot: Contender, budget: dict[str, Any]) -> Entrant:
    if not isinstance(bot, str):
        _check_python(bot, quote(repr(bot)))
        return PythonBot(getattr(bot, "__name__", type(bot).__name__), bot)
    name = printable(bot)
    if named := _NAMED.fullmatch(bot):
        name, bot = check_name(named[1].strip()), named[2]
    kind, _, rest = bot.partition(":")
    if kind == "cmd":
        return Command(name, _split(rest))
    if kind == "py":
        _check_python(load(rest), quote(rest))
        return PythonBot(name, rest)
    try:
        spec.bot(kind)
    except BadInput as error:
        raise BadInput(
            f"{error} Enter your own bot as cmd:COMMAND or py:FILE:NAME."
        ) from None
    try:
        settings = read_options(rest, spec.bot_options)
        if settings.keys().isdisjoint(BUDGETS):
            settings |= budget
        level = Level(settings.pop("name", name), kind, settings)
        check_budget(settings.get("think_ms"), settings.get("rollouts"))
        spec.bot(kind, **settings)
    except BadInput as error:
        raise BadInput(f"In '{name}': {error}") from None
    return level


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
