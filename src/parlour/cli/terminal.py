"""The flags that both consoles share, and wiring a console to them."""

import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Mapping
from dataclasses import fields

from parlour import __version__, catalog
from parlour.cli.ansi import enable_ansi
from parlour.console.context import Context, Extras
from parlour.console.screen import Screen
from parlour.core.protocols import Game
from parlour.core.spec import LEVELS, NUMBERED_LEVELS
from parlour.core.text import listed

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
    add(
        "--bot",
        action="append",
        default=[],
        type=str.lower,
        metavar="LEVEL",
        help=f"seat a computer: {NUMBERED_LEVELS[0]} (weakest) to "
        f"{NUMBERED_LEVELS[-1]}, or {listed(LEVELS, 'or')}; repeatable",
    )
    add = parser.add_argument_group("on by default at a terminal").add_argument
    add("--plain", action="store_true", help="turn all of these off")
    for name, meaning in (*switches.items(), *_SWITCHES):
        add(f"--{name}", action=BooleanOptionalAction, help=meaning)
    return parser


def wire(game: str, flags: Namespace) -> Context:
    """Return a console's context, on the standard streams."""
    for level in flags.bot:
        catalog.spec(game).bot(level)
    ansi = enable_ansi()
    extras = _extras(flags, ansi)
    editor = None
    if extras.editing:
        from parlour.console.editor import Editor

        editor = Editor()
    screen = Screen(
        sys.stdin, sys.stdout, sys.stderr, editor, ansi, extras.tips
    )
    return Context(screen, extras, _show_review, tuple(flags.bot))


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
