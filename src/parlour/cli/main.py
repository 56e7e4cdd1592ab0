"""The entry points, and the one place where a failure ends the process."""

import atexit
import contextlib
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec
from types import MappingProxyType
from typing import NoReturn, TextIO

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.text import printable

# A game with a console has a module of its own name in this package. It reads
# its own arguments, with argparse. Other commands are run by Typer, which
# loads Pydantic and so alone takes longer than a game may to start.
_GAMES = tuple(
    name for name in catalog.GAMES if find_spec(f"parlour.cli.{name}")
)
# Each is a function of that name in a module of this package. The summaries
# stand here so that `parlour --help` imports none of them.
COMMANDS = MappingProxyType(
    {
        **{
            name: (name, f"Play {name.title()} in this terminal.")
            for name in _GAMES
        },
        "serve": ("serve", "Host games for browsers and phones."),
        "prepare": ("prepare", "Compile the bots' engine ahead of play."),
        "review": ("review", "Go over a saved game with the expert."),
        "analyse": ("analyse", "Show the best moves in a Qwirkle position."),
        "scores": ("scores", "Show the high scores."),
        "arena": ("arena", "Play bots against each other."),
        "bot": ("bot", "Run a bot over the line protocol."),
        "train": ("train", "Learn the Qwirkle bots' weights by self-play."),
        "invite": ("invite", "Print a link that makes one new player."),
        "players": ("players", "List, link or delete the server's players."),
        "decks": ("decks", "List or delete the server's decks."),
        "tables": ("tables", "List or delete the server's tables."),
        "backup": ("store", "Copy the server's store, even while it runs."),
        "prune": ("store", "Remove old finished tables from the store."),
    }
)
FAILED = 1
# What a shell reports for a program that SIGINT ended.
INTERRUPTED = 130


def parlour() -> NoReturn:
    """Run the `parlour` command."""
    _run(lambda: _dispatch(sys.argv[1:]))


def pairs() -> NoReturn:
    """Run the `pairs` command."""
    _run(lambda: _invoke("pairs", sys.argv[1:], "pairs"))


def qwirkle() -> NoReturn:
    """Run the `qwirkle` command."""
    _run(lambda: _invoke("qwirkle", sys.argv[1:], "qwirkle"))


def _dispatch(arguments: Sequence[str]) -> None:
    if not arguments:
        from parlour.cli.choice import choose_game

        arguments = choose_game()
        if not arguments:
            return
    name, *rest = arguments
    if name in COMMANDS:
        _invoke(name, rest, f"parlour {name}")
    else:
        from parlour.cli import typer_commands

        summaries = {name: summary for name, (_, summary) in COMMANDS.items()}
        typer_commands.overview(summaries).main(arguments, "parlour")


def _invoke(name: str, arguments: Sequence[str], program: str) -> None:
    function = getattr(import_module(f"parlour.cli.{COMMANDS[name][0]}"), name)
    if name in _GAMES:
        # Python's last search for garbage is a tenth of a short game's time.
        atexit.register(gc.freeze)
        function(arguments, program)
    else:
        from parlour.cli import typer_commands

        typer_commands.command(function).main(arguments, program)


def _run(action: Callable[[], None]) -> NoReturn:
    status: str | int | None = 0
    try:
        _prepare_streams()
        try:
            action()
        except SystemExit as stop:
            status = stop.code
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        # The reader has all that it wanted, as with `| head`.
        status = FAILED
    except (BadInput, OSError) as error:
        status = FAILED
        with contextlib.suppress(OSError):
            print(_sentence(error), file=sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        _drain(stream)
    sys.exit(status)


def _sentence(error: Exception) -> str:
    text = str(error)
    if isinstance(error, OSError) and error.strerror:
        place = f": {error.filename}" if error.filename else ""
        text = f"{error.strerror.rstrip('.')}{place}."
    return "\n".join(map(printable, text.split("\n")))


def _prepare_streams() -> None:
    # Python leaves None where the caller closed a stream.
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BytesIO())
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        raise OSError("Standard output is closed.")
    for stream, errors in (
        (sys.stdin, "surrogateescape"),
        (sys.stdout, "replace"),
        (sys.stderr, "backslashreplace"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            # Only a terminal has an encoding that the locale can speak for.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors=errors)


def _drain(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:
        # Otherwise Python tries again as it exits, and reports that too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
