"""The switches that both consoles share, and wiring a console to them."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from parlour import catalog
from parlour.console.context import Context, Extras
from parlour.console.screen import Screen
from parlour.core.protocols import Game

# They add nothing to the output until someone types them.
_COMMANDS = ("tips", "hints", "undo")


def switch(name: str, meaning: str) -> Any:
    """Return an option that is on at a terminal unless it is turned off."""
    return typer.Option(
        f"--{name}/--no-{name}", help=meaning, show_default=False
    )


Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="LEVEL",
        help="Seat a computer: easy, medium, hard or expert. Repeatable.",
    ),
]
Resume = Annotated[
    bool, typer.Option("--resume", help="Carry on with the game left last.")
]
Plain = Annotated[
    bool,
    typer.Option(
        "--plain",
        help="Turn off the switches below, which are on at a terminal.",
    ),
]
Colour = Annotated[bool | None, switch("colour", "Draw in colour.")]
Editing = Annotated[
    bool | None, switch("editing", "Line editing, history and Tab.")
]
Tips = Annotated[bool | None, switch("tips", "'help', tips and suggestions.")]
Hints = Annotated[bool | None, switch("hints", "Allow asking for a hint.")]
Undo = Annotated[bool | None, switch("undo", "Allow 'undo', for practice.")]
Autosave = Annotated[bool | None, switch("autosave", "Save after each move.")]
HighScores = Annotated[
    bool | None, switch("high-scores", "Keep the scores; never when piped.")
]
Review = Annotated[bool | None, switch("review", "Offer a review at the end.")]


def wire(
    game: str,
    bots: Sequence[str],
    *,
    specified: bool,
    plain: bool,
    resume: bool,
    **switches: bool | None,
) -> Context:
    """Return a console's context on the standard streams.

    A switch that is None takes its default. `specified` says that the flags
    ask for a game that the course's dialogue covers.
    """
    levels = tuple(level.lower() for level in bots)
    for level in levels:
        catalog.entry(game).bot(level)
    terminal, escapes = sys.stdin.isatty() and sys.stdout.isatty(), _escapes()
    defaults = dict.fromkeys(switches, terminal and not plain)
    defaults |= dict.fromkeys(
        _COMMANDS, not plain and (terminal or not specified)
    )
    defaults["colour"] &= escapes and not os.environ.get("NO_COLOR")
    defaults["autosave"] |= resume
    chosen = defaults | {k: on for k, on in switches.items() if on is not None}
    chosen["editing"] &= terminal and escapes
    chosen["high_scores"] &= terminal
    editor = None
    if chosen["editing"]:
        from parlour.console.editor import Editor

        editor = Editor()
    screen = Screen(sys.stdin, sys.stdout, sys.stderr, editor, escapes)
    return Context(screen, Extras(**chosen), _show_review, levels)


def _escapes() -> bool:
    """Say whether the terminal obeys ANSI codes."""
    if os.name == "nt":
        # The old console window prints them instead.
        return bool({"WT_SESSION", "TERM", "TERM_PROGRAM"} & set(os.environ))
    return os.environ.get("TERM") not in ("dumb", "unknown")


def _show_review(game: Game) -> None:
    from parlour.cli.review import show_review

    show_review(game)
