"""The flags that both consoles share, and wiring a console to them."""

import contextlib
import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import TYPE_CHECKING

from parlour import __version__, catalog
from parlour.cli.ansi import enable_ansi
from parlour.console.context import Context, Extras
from parlour.console.screen import Screen
from parlour.core.protocols import Game
from parlour.core.spec import DEFAULT_TIMEOUT, LEVELS, NUMBERED_LEVELS
from parlour.core.text import printable
from parlour.core.words import Listed

if TYPE_CHECKING:
    from parlour.console.computers import Computer

_SWITCHES = (
    ("colour", "draw in colour"),
    ("editing", "line editing, history and Tab completion"),
    ("tips", "'help', tips and suggestions"),
    ("hints", "allow 'hint', for practice"),
    ("undo", "allow 'undo', for practice"),
    ("autosave", "save after each move, for --resume"),
    ("high-scores", "keep the scores (never when piped)"),
    ("review", "offer a review at the end"),
)
# These add nothing to the output until someone types them.
_COMMANDS = ("tips", "hints", "undo")


def new_parser(
    program: str, description: str, switches: Mapping[str, str]
) -> ArgumentParser:
    """Return a parser of the shared flags, and of a game's own `switches`."""
    parser = ArgumentParser(
        program,
        usage="%(prog)s [OPTIONS] [FILE]",
        description=description,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--version", action="version", version=f"Parlour {__version__}")
    start = parser.add_mutually_exclusive_group().add_argument
    start("file", nargs="?", metavar="FILE", help="a saved game to open")
    start("--resume", action="store_true", help="carry on the game left last")
    start("--new", action="store_true", help="start with the fewest questions")
    add(
        "--bot",
        action="append",
        default=[],
        metavar="BOT",
        help=f"seat a computer: {NUMBERED_LEVELS[0]} (weakest) to "
        f"{NUMBERED_LEVELS[-1]}, or {Listed(LEVELS, 'or')}; or your own, as "
        "py:FILE:NAME or cmd:COMMAND; repeatable",
    )
    add(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="the limit for a move of your own bot (default: %(default)g)",
    )
    add = parser.add_argument_group("on by default at a terminal").add_argument
    add("--plain", action="store_true", help="turn all of these off")
    for name, meaning in (*switches.items(), *_SWITCHES):
        add(f"--{name}", action=BooleanOptionalAction, help=meaning)
    return parser


@contextlib.contextmanager
def wire(game: str, flags: Namespace) -> Iterator[Context]:
    """Yield a console's context, and keep its bots' processes meanwhile."""
    ansi = enable_ansi()
    extras = _extras(flags, ansi)
    editor = None
    if extras.editing:
        from parlour.console.editor import Editor

        editor = Editor()
    screen = Screen(
        sys.stdin, sys.stdout, sys.stderr, editor, ansi, extras.tips
    )
    with contextlib.ExitStack() as stack:
        bots = [_start(game, text, flags.timeout, stack) for text in flags.bot]
        yield Context(
            screen,
            extras,
            _show_review,
            tuple(bots),
            flags.timeout,
            flags.resume,
            flags.file,
        )


def _start(
    game: str, text: str, timeout: float, stack: contextlib.ExitStack
) -> "Computer":
    # Imported late, since a game between people starts sooner without them.
    from parlour.arena.entrants import Level, enter, move_timeout, short_name
    from parlour.console.computers import Computer

    timeout = move_timeout(timeout)
    entrant = enter(catalog.spec(game), text)
    if isinstance(entrant, Level):
        # A record has the level in lower case, however it was typed.
        spelt = entrant.level + "".join(text.partition(":")[1:])
        return Computer(printable(spelt), short_name(text), entrant)
    from parlour.arena.trials import started
    from parlour.cli.signals import ending_cleanly

    stack.enter_context(ending_cleanly())
    process = stack.enter_context(started(entrant, timeout))
    return Computer(printable(text), short_name(text), process)


def _extras(flags: Namespace, ansi: bool) -> Extras:
    terminal = sys.stdin.isatty() and sys.stdout.isatty()
    names = [field.name for field in fields(Extras) if field.name in flags]
    on = dict.fromkeys(names, terminal and not flags.plain)
    # No specification covers these games, so nothing calls a command invalid.
    if flags.rules != "base" or flags.bot:
        on |= dict.fromkeys(_COMMANDS, not flags.plain)
    on["colour"] &= ansi and not os.environ.get("NO_COLOR")
    on["autosave"] |= flags.resume
    given = vars(flags)
    on |= {name: given[name] for name in names if given[name] is not None}
    on["editing"] &= terminal and ansi
    on["high_scores"] &= terminal
    return Extras(**on)


def _show_review(game: Game) -> None:
    from parlour.cli.review import show_review

    show_review(game)
